// Time travel and storage in an hour-long garden, beside running that hour. Times are the whole process's CPU.
// The target for the dearest seek is a tenth of the hour's time.
#include <benchmark/benchmark.h>

#include "proto/recording/replay.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/load.hpp"
#include "tests/server/host/hosted.hpp"

namespace undercroft {
namespace {

constexpr Tick hour = 72'000;

std::string built_in(std::string_view name) { return std::string(find_built_in(name).value()); }

Hosted& garden_host() {
  static Hosted host;
  static const bool grown = host.create("garden", built_in("garden")) && host.step("garden", hour);
  if (!grown) throw std::runtime_error("the garden did not grow");
  return host;
}

Simulation bare_garden(Tick ticks) {
  const auto blueprint = load_scenario(built_in("garden")).value();
  Simulation simulation = Simulation::start(blueprint, blueprint->scenario.seed).value();
  while (simulation.tick() < ticks) simulation.step();
  return simulation;
}

void hour_with_no_host(benchmark::State& state) {
  for (auto _ : state) benchmark::DoNotOptimize(bare_garden(hour));
}

void hour_of_a_stored_world(benchmark::State& state) {
  Hosted host;
  for (auto _ : state) must(host.step(must(host.create("", built_in("garden"))).id, hour));
}

void seek(benchmark::State& state) {
  Hosted& host = garden_host();
  for (auto _ : state) must(host.ask(&Host::state, "garden", StateQuery{.tick = state.range(0)}));
}

void fork_and_delete(benchmark::State& state) {
  Hosted& host = garden_host();
  const std::string body = R"({"tick":)" + std::to_string(state.range(0)) + "}";
  for (auto _ : state) {
    must(host.erase(must(host.begin(&Host::fork, Call{.world = "garden"}, body).get()).id));
  }
}

void series(benchmark::State& state) {
  Hosted& host = garden_host();
  for (auto _ : state) must(host.ask(&Host::series, "garden", SeriesQuery()));
}

void page_of_events(benchmark::State& state) {
  Hosted& host = garden_host();
  for (auto _ : state) must(host.ask(&Host::events, "garden", EventQuery{.from = hour - 100}));
}

void inspect_creature(benchmark::State& state) {
  Hosted& host = garden_host();
  const Json creatures = *parse_json(member(host.ask(&Host::state, "garden", StateQuery()), "creatures"));
  const CreatureQuery oldest{.id = *creatures.as<Json::Array>()->front().find("id")->as<i64>()};
  for (auto _ : state) must(host.ask(&Host::creature, "garden", oldest));
}

void download_recording(benchmark::State& state) {
  Hosted& host = garden_host();
  for (auto _ : state) state.counters["bytes"] = static_cast<double>(must(host.ask(&Host::recording, "garden")).size());
}

void save_keyframe(benchmark::State& state) {
  const Simulation simulation = bare_garden(3600);
  for (auto _ : state) state.counters["bytes"] = static_cast<double>(pack_keyframe(simulation, 0).size_bytes);
}

void create_and_delete_first_raid(benchmark::State& state) {
  Hosted host;
  for (auto _ : state) must(host.erase(must(host.create("", built_in("first-raid"))).id));
}

// To stop, start, and then open this many of the thousand.
void restart_with_1000_worlds(benchmark::State& state) {
  Hosted host;
  for (int world = 0; world < 1000; ++world) {
    must(host.step(must(host.create(std::to_string(world), built_in("first-raid"))).id, 200));
  }
  host.restart();
  for (auto _ : state) {
    host.restart();
    for (int world = 0; world < state.range(0); ++world) must(host.ask(&Host::summary, std::to_string(world)));
  }
}

void in_milliseconds(benchmark::internal::Benchmark* benchmark) {
  benchmark->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();
}

BENCHMARK(hour_with_no_host)->Apply(in_milliseconds);
BENCHMARK(hour_of_a_stored_world)->Apply(in_milliseconds);
// The tick before a keyframe is the dearest to reach.
BENCHMARK(seek)->Arg(3599)->Arg(36'000)->Arg(39'599)->Arg(hour - 1)->Apply(in_milliseconds);
BENCHMARK(fork_and_delete)->Arg(hour - 1)->Arg(hour)->Apply(in_milliseconds);
BENCHMARK(series)->Apply(in_milliseconds);
BENCHMARK(page_of_events)->Apply(in_milliseconds);
BENCHMARK(inspect_creature)->Apply(in_milliseconds);
BENCHMARK(download_recording)->Apply(in_milliseconds);
BENCHMARK(save_keyframe)->Apply(in_milliseconds);
BENCHMARK(create_and_delete_first_raid)->Apply(in_milliseconds);
BENCHMARK(restart_with_1000_worlds)->Arg(0)->Arg(1000)->Iterations(3)->Apply(in_milliseconds);

}  // namespace
}  // namespace undercroft
