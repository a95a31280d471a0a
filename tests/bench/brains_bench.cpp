// What each kind of brain costs, and what listening adds, beside creatures who only drift. The worlds are in brains/.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "tests/bench/timing.hpp"
#include "tests/text_of_file.hpp"

namespace undercroft {
namespace {

constexpr Tick stretch_ticks = 1000;

Simulation world_of(std::string_view name) {
  return started(text_of_file(fmt::format("tests/bench/brains/{}.json", name)));
}

double ns_per_action_in(std::string_view name) {
  Simulation world = world_of(name);
  return cost_of(world, stretch_ticks).ns_per_action;
}

void brain(benchmark::State& state, std::string_view name) {
  for ([[maybe_unused]] auto once : state) {
    const double ns = ns_per_action_in(name);
    state.counters["ns_per_action"] = ns;
    state.counters["ratio"] = ns / ns_per_action_in("plain");
  }
}

void listening(benchmark::State& state, Listening to) {
  for ([[maybe_unused]] auto once : state) {
    Simulation world = world_of("plain");
    world.listen(to);
    Changes changes;
    const double ns = cpu_ns([&] {
      for (Tick tick = 0; tick < 3 * stretch_ticks; ++tick) {
        world.step();
        world.take_changes(changes);
      }
    });
    state.counters["ratio"] = ns / static_cast<double>(world.actions()) / ns_per_action_in("plain");
  }
}

// The ticks until the last of 4,000 creatures has set off for one cell of a maze, and the dearest of those ticks.
void crowd_in_a_maze(benchmark::State& state) {
  constexpr i32 crowd = 4000;
  for ([[maybe_unused]] auto once : state) {
    Simulation world = started(fmt::format(R"({{"map": {{"generate": {{"kind": "maze", "width": 301, "height": 201}}}},
        "rules": {{"species": {{"walker": {{"decay_hp": 0, "brain": {{"states": {{"go": {{"do": "go_to", "cell": [299, 199]}}}}}}}}}}}},
        "creatures": [{{"species": "walker", "count": {}}}]}})",
                                           crowd));
    const auto is_waiting = [&](const CreatureView& walker) {
      return Cell{walker.x, walker.y} != Cell{299, 199} && world.inspect(walker.id)->path.empty();
    };
    double dearest_ns = 0;
    while (std::ranges::any_of(world.creatures(), is_waiting))
      dearest_ns = std::max(dearest_ns, cpu_ns([&] { world.step(); }));
    state.counters["ticks"] = static_cast<double>(world.tick());
    state.counters["dearest_tick_ms"] = dearest_ns / 1e6;
  }
}

BENCHMARK_CAPTURE(brain, patrols, "patrols")->Iterations(1);
BENCHMARK_CAPTURE(brain, roamers, "roamers")->Iterations(1);
BENCHMARK_CAPTURE(brain, followers, "followers")->Iterations(1);
BENCHMARK_CAPTURE(brain, chasers, "chasers")->Iterations(1);
BENCHMARK_CAPTURE(brain, sight, "sight")->Iterations(1);
BENCHMARK_CAPTURE(brain, skills, "skills")->Iterations(1);
BENCHMARK_CAPTURE(listening, events, Listening{.events = all_events})->Iterations(1);
BENCHMARK_CAPTURE(listening, changes, Listening{.changes = true})->Iterations(1);
BENCHMARK(crowd_in_a_maze)->Iterations(1);

}  // namespace
}  // namespace undercroft
