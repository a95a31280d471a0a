// What mechanics cost, each beside the same garden without them. The two take turns, so that both meet the same noise.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "core/base/check.hpp"
#include "proto/scenario/built_ins.hpp"
#include "tests/bench/timing.hpp"

namespace undercroft {
namespace {

constexpr i32 garden_width = 307;
constexpr i32 vault_y = 205;

// Ten times the built-in garden, above rows of bedrock. The traps are walled in there, so all play the same game.
Simulation garden_with(std::string_view rules, i32 traps = 0) {
  Simulation world = started(fmt::format(R"({{"rules": {0},
      "map": {{"generate": {{"kind": "maze", "width": {1}, "height": 240, "spacing_cells": 4, "loops_percent": 15,
                            "chambers_percent": 10}}, "nutrient": [1, 5], "fertile_percent": 70,
               "cells": [{{"x": 0, "y": {2}, "width": {1}, "height": 35, "terrain": "bedrock"}}]}},
      "creatures": [{{"species": "slime", "count": 4000, "hp": [8, 21], "nutrient": 1}},
                    {{"species": "beetle", "count": 400}}, {{"species": "lizardman", "count": 80}}]}})",
                                         rules, garden_width, vault_y));
  for (i32 i = 0; i < traps; ++i) {
    const i32 x = i % garden_width;
    const i32 y = vault_y + 1 + (i / garden_width);
    ensure(world.apply(SetCell{x, y, Terrain::floor}) && world.apply(Spawn{"trap", x, y}), "a trap is laid");
  }
  ensure(world.apply(Reseed{1}).has_value(), "the world is reseeded");
  run_for(world, 2400);
  return world;
}

struct Comparison {
  double plain_ns = 0;
  double other_ns = 0;
  double actions = 0;
  double reactions = 0;
};

Comparison compare_with_plain(Simulation other) {
  constexpr i32 rounds = 40;
  constexpr Tick ticks = 200;
  Simulation plain = garden_with("{}");
  const Metric& fired = *other.rules()->find_metric("events.reaction");
  const i64 actions = plain.actions();
  const i64 reactions = other.read(fired);
  Comparison result;
  for (i32 round = 0; round < rounds; ++round) {
    result.plain_ns += cpu_ns([&] { run_for(plain, ticks); });
    result.other_ns += cpu_ns([&] { run_for(other, ticks); });
  }
  ensure(plain.actions() == other.actions(), "both play the same game");
  result.actions = static_cast<double>(plain.actions() - actions);
  result.reactions = static_cast<double>(other.read(fired) - reactions);
  return result;
}

std::string traps_for(std::string_view group) {
  return fmt::format(R"({{"statuses": {{"slow": {{"ticks": 100, "percent": {{"step_ticks": 200}}}}}},
      "species": {{"trap": {{"side": "neutral", "decay_hp": 0, "vars": {{"charges": 3}}, "reactions": {{"spring": {{
        "on": {{"type": "move", "species": "{}"}}, "within": 0, "when": {{"var": {{"charges": {{"min": 1}}}}}},
        "then": [{{"op": "give", "who": "subject", "status": "slow"}}]}}}}}}}}}})",
                     group);
}

// The target is a ratio of 1.03 with no traps, and of 1.1 with 10,000.
void untrodden_traps(benchmark::State& state, std::string_view group, i32 traps) {
  for ([[maybe_unused]] auto once : state) {
    const Comparison result = compare_with_plain(garden_with(traps_for(group), traps));
    state.counters["plain_ns_per_action"] = result.plain_ns / result.actions;
    state.counters["ratio"] = result.other_ns / result.plain_ns;
  }
}

// The target is 2 ordinary actions.
void a_reaction_that_fires(benchmark::State& state, std::string_view trigger) {
  for ([[maybe_unused]] auto once : state) {
    const Comparison result =
        compare_with_plain(garden_with(fmt::format(R"({{"species": {{"slime": {{"vars": {{"steps": 0}},
        "reactions": {{"count": {{{}, "when": {{"var": {{"steps": {{"min": 0}}}}}},
                                "then": [{{"op": "add", "var": "steps", "amount": 1}}]}}}}}}}}}})",
                                                   trigger)));
    const double ns = (result.other_ns - result.plain_ns) / result.reactions;
    state.counters["ns_per_reaction"] = ns;
    state.counters["ordinary_actions"] = ns / (result.plain_ns / result.actions);
  }
}

// Not the same game: slimes look around before they root, and most monsters have statuses and reactions.
void garden_under_living(benchmark::State& state) {
  const auto ns_per_action = [](std::string_view ruleset) {
    const std::array settings{parse_setting(fmt::format("ruleset={}", ruleset)).value()};
    Simulation world = started(load_scenario(find_built_in("garden").value(), settings));
    run_for(world, 2400);
    return cost_of(world, 24'000).ns_per_action;
  };
  for ([[maybe_unused]] auto once : state) {
    const double living = ns_per_action("living");
    state.counters["ns_per_action"] = living;
    state.counters["ratio"] = living / ns_per_action("classic");
  }
}

BENCHMARK(garden_under_living)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(untrodden_traps, none, "side.hero", 0)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(untrodden_traps, for_heroes, "side.hero", 10'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(untrodden_traps, for_all_who_walk, "side.monster", 10'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(a_reaction_that_fires, on_a_step, R"("on": {"type": "move"})")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(a_reaction_that_fires, on_a_timer, R"("every": 20)")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace undercroft
