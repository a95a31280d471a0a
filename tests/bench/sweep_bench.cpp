// The whole `sweep` command on wolf-sheep-small, report included: its cost beside the bare runs, its speed on two jobs
// beside one, and its memory on many runs beside few. The targets are 1.1, 1.8 and 2 times.
#include <cstdio>
#include <memory>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "proto/scenario/built_ins.hpp"
#include "tests/bench/timing.hpp"

namespace undercroft {
namespace {

constexpr int many_runs = 10'000;
constexpr int repeats = 5;

struct Usage {
  double wall_seconds = 1e9;
  double cpu_seconds = 1e9;
  double peak_kib = 0;

  void keep_best_times(const Usage& other) {
    *this = {std::min(wall_seconds, other.wall_seconds), std::min(cpu_seconds, other.cpu_seconds),
             std::max(peak_kib, other.peak_kib)};
  }
};

Usage sweep(int runs, int jobs) {
  const std::string command =
      fmt::format(R"(out=$(mktemp -d); env time -f '%e %U %S %M' "${{UNDERCROFT_BIN:-build/release/undercroft}}" )"
                  R"(sweep wolf-sheep-small --seeds 1..{} --jobs {} --out "$out" 2>&1 >/dev/null; rm -r "$out")",
                  runs, jobs);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  Usage usage;
  double system_seconds = 0;
  if (!pipe || std::fscanf(pipe.get(), "%lf %lf %lf %lf", &usage.wall_seconds, &usage.cpu_seconds, &system_seconds,
                           &usage.peak_kib) != 4) {
    throw std::runtime_error("this failed: " + command);
  }
  usage.cpu_seconds += system_seconds;
  return usage;
}

double bare_seconds(int runs) {
  const Loaded blueprint = load_scenario(find_built_in("wolf-sheep-small").value());
  return 1e-9 * cpu_ns([&] {
           for (int seed = 1; seed <= runs; ++seed) {
             Simulation world = started(blueprint, seed);
             run_for(world, blueprint.value()->scenario.ticks);
           }
         });
}

// The cases take turns, so that a slow spell of the machine falls on all alike.
void sweeps(benchmark::State& state) {
  double bare = 1e9;
  Usage one_job;
  Usage two_jobs;
  Usage few_runs;
  for ([[maybe_unused]] auto repeat : state) {
    bare = std::min(bare, bare_seconds(many_runs));
    one_job.keep_best_times(sweep(many_runs, 1));
    two_jobs.keep_best_times(sweep(many_runs, 2));
    few_runs.keep_best_times(sweep(100, 2));
  }
  state.counters["bare_us_a_run"] = 1e6 * bare / many_runs;
  state.counters["cpu_over_bare"] = one_job.cpu_seconds / bare;
  state.counters["two_jobs_speedup"] = one_job.wall_seconds / two_jobs.wall_seconds;
  state.counters["peak_mib"] = two_jobs.peak_kib / 1024;
  state.counters["peak_over_100_runs"] = two_jobs.peak_kib / few_runs.peak_kib;
}
BENCHMARK(sweeps)->Iterations(repeats)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace undercroft
