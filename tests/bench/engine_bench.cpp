// How the engine's cost grows: with area, crowding, population and hopeless chases. Each case reports its own
// yardstick.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include "core/game/keyframe.hpp"
#include "proto/scenario/built_ins.hpp"
#include "tests/bench/timing.hpp"

namespace undercroft {
namespace {

// The built-in garden, with its creatures multiplied as its area is.
Simulation garden_of(i32 width, i32 height) {
  Scenario scenario = load_scenario(find_built_in("garden").value()).value()->scenario;
  Generator& generator = scenario.map.generate.value();
  for (Spawn& spawn : scenario.creatures) {
    spawn.count = static_cast<i32>(i64{spawn.count} * width * height / generator.width / generator.height);
  }
  generator.width = width;
  generator.height = height;
  return started(compile_scenario(std::move(scenario)));
}

constexpr Tick settling_ticks = 2400;

// The targets are 1.5 and 2.
void garden_by_area(benchmark::State& state) {
  for ([[maybe_unused]] auto once : state) {
    const auto ns_per_action = [](i32 width, i32 height, Tick ticks) {
      Simulation world = garden_of(width, height);
      run_for(world, settling_ticks);
      return cost_of(world, ticks).ns_per_action;
    };
    const double small = ns_per_action(97, 65, 24'000);
    state.counters["ns_per_action"] = small;
    state.counters["area_x10_ratio"] = ns_per_action(307, 205, 4000) / small;
    state.counters["area_x100_ratio"] = ns_per_action(970, 650, 1000) / small;
  }
}

double heap_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

// The targets are real time, under 256 bytes a creature and under 16 a cell.
void million_creatures(benchmark::State& state) {
  constexpr i32 side = 2150;
  for ([[maybe_unused]] auto once : state) {
    const double before = heap_bytes();
    const double ground = [&] {
      const Simulation empty =
          started(fmt::format(R"({{"map": {{"generate": {{"kind": "solid", "width": {0}, "height": {0}}}}}}})", side));
      return heap_bytes() - before;
    }();
    Simulation world = garden_of(side, side);
    while (world.population() < 1'000'000 && world.tick() < 4 * settling_ticks) run_for(world, 100);
    const Cost cost = cost_of(world, 100);
    state.counters["creatures"] = static_cast<double>(world.population());
    state.counters["times_real_time"] = 1e9 / ticks_per_second / cost.ns_per_tick;
    state.counters["ns_per_action"] = cost.ns_per_action;
    state.counters["bytes_per_cell"] = ground / side / side;
    state.counters["bytes_per_creature"] = (heap_bytes() - before - ground) / static_cast<double>(world.population());
    state.counters["hash_ms"] = cpu_ns([&] { benchmark::DoNotOptimize(world.hash()); }) / 1e6;
    state.counters["save_ms"] = cpu_ns([&] { benchmark::DoNotOptimize(world.save()); }) / 1e6;
  }
}

// The target is 1.5.
void ten_creatures_on_a_huge_map(benchmark::State& state) {
  const auto ns_per_tick = [](i32 width, i32 height) {
    Simulation world = started(
        fmt::format(R"({{"map": {{"generate": {{"kind": "maze", "width": {}, "height": {}}}, "nutrient": [0, 5]}},
        "rules": {{"species": {{"slime": {{"decay_hp": 0}}}}}}, "creatures": [{{"species": "slime", "count": 10}}]}})",
                    width, height));
    return cost_of(world, 2'000'000).ns_per_tick;
  };
  for ([[maybe_unused]] auto once : state) {
    const double small = ns_per_tick(40, 24);
    state.counters["small_ns_per_tick"] = small;
    state.counters["ratio"] = ns_per_tick(4096, 4096) / small;
  }
}

// Slimes, and beetles that are always hungry and look for prey and kin, while the only prey is walled in.
// The target is 2.
void crowd_on_one_cell(benchmark::State& state) {
  const auto ns_per_action = [](std::string_view map) {
    Simulation world = started(fmt::format(R"({{"map": {},
        "rules": {{"species": {{"slime": {{"decay_hp": 0}}, "pupa": {{"brain": null}},
          "beetle": {{"decay_hp": 0, "eats": ["pupa"], "breeding": {{"load": 0, "rest_ticks": 0, "needs_food": false}}}}}}}},
        "creatures": [{{"species": "slime", "count": 25000}}, {{"species": "beetle", "count": 25000, "hp": 9}},
                      {{"species": "pupa", "x": 0, "y": 0}}]}})",
                                           map));
    return cost_of(world, 400).ns_per_action;
  };
  for ([[maybe_unused]] auto once : state) {
    const double spread = ns_per_action(R"({"generate": {"kind": "maze", "width": 331, "height": 301}, "nutrient": 3,
        "cells": [{"x": 0, "y": 0, "terrain": "crawlway"}]})");
    state.counters["spread_ns_per_action"] = spread;
    state.counters["ratio"] = ns_per_action(R"({"rows": ["_###", "##.#", "####"], "nutrient": 3})") / spread;
  }
}

// 500 hunters around a target that runs up and down a corridor, which is walled in or not. The target for chasers is 3.
void sealed_off_target(benchmark::State& state, std::string_view behaviour) {
  const auto ns_per_tick = [&](std::string_view wall) {
    std::string hunters;
    for (i32 i = 0; i < 20; ++i) {
      hunters += fmt::format(R"(, {{"species": "hunter", "count": 25, "x": {}, "y": {}}})", 48 + (i % 5),
                             std::array{45, 46, 54, 55}[i / 5]);
    }
    Simulation world = started(fmt::format(R"({{"map": {{"generate": {{"kind": "open", "width": 101, "height": 101}},
          "cells": [{{"x": 46, "y": 49, "width": 9, "height": 3, "terrain": "{}"}}, {{"x": 47, "y": 50, "width": 7, "terrain": "floor"}}]}},
        "rules": {{"species": {{
          "bait": {{"side": "hero", "hp": 1000000000, "brain": {{"states": {{"pace": {{"do": "patrol"}}}}}}}},
          "hunter": {{"attack": 1, "hp": 1000000000, "decay_hp": 0, "brain": {{"states": {{"hunt": {{"do": "{}"}}}}}}}}}}}},
        "creatures": [{{"species": "bait", "x": 50, "y": 50, "route": [[47, 50], [53, 50]]}}{}]}})",
                                           wall, behaviour, hunters));
    return cost_of(world, 4000).ns_per_tick;
  };
  for ([[maybe_unused]] auto once : state) {
    const double reachable = ns_per_tick("floor");
    state.counters["reachable_us_per_tick"] = reachable / 1e3;
    state.counters["ratio"] = ns_per_tick("bedrock") / reachable;
  }
}

void party_in_a_large_maze(benchmark::State& state) {
  const auto raid = [&](i32 heroes, const std::string& name) {
    std::string party = R"("swordsman")";
    for (i32 i = 1; i < heroes; ++i) party += R"(, "swordsman")";
    Simulation world = started(fmt::format(
        R"({{"map": {{"generate": {{"kind": "maze", "width": 513, "height": 513}}}}, "waves": [{{"at": 0, "party": [{}]}}]}})",
        party));
    const double ns = cpu_ns([&] {
      while (world.outcome() == Outcome::undecided) world.step();
    });
    state.counters[name + "_ms"] = ns / 1e6;
    state.counters[name + "_ns_per_action"] = ns / static_cast<double>(world.actions());
  };
  for ([[maybe_unused]] auto once : state) {
    raid(1, "one");
    raid(64, "sixty_four");
  }
}

BENCHMARK(garden_by_area)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(ten_creatures_on_a_huge_map)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(crowd_on_one_cell)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(sealed_off_target, chase, "chase")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(sealed_off_target, follow, "follow")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(party_in_a_large_maze)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(million_creatures)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace undercroft
