#include "server/cli/test_runs.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "server/batch/in_order.hpp"
#include "server/cli/run_summary.hpp"
#include "server/lab/words.hpp"

namespace undercroft {
namespace {

// A test whose command or reaction never took effect may pass without testing anything.
Mistakes warnings_about(const Simulation& simulation, const Refusals& refusals) {
  const Blueprint& blueprint = *simulation.blueprint();
  Mistakes warnings = find_misspelt_species(blueprint);
  const auto is_expected = [&](EventType type) {
    return std::ranges::any_of(blueprint.scenario.expect, [&](const Expectation& each) {
      return each.event ? each.event->type == type : same_name(each.metric, fmt::format("events.{}", name_of(type)));
    });
  };
  if (refusals.count() > 0 && !is_expected(EventType::refused)) {
    warnings.push_back({"/commands", fmt::format("{} refused, from tick {}; `undercroft run` says which and why",
                                                 refusals.count(), refusals.first_tick())});
  }
  if (const i64 cut = count_cut_chains(simulation); cut > 0 && !is_expected(EventType::cut)) {
    warnings.push_back({"/rules", fmt::format("a limit cut {} of reactions; `undercroft run --types cut` says which",
                                              lab::count_of_text(cut, "chain"))});
  }
  return warnings;
}

TestResult run_seed(const lab::Variant& variant, i32 nth) {
  TrialOptions options = nth_trial(variant.scenario().seed, nth);
  Refusals refusals;
  if (nth == 0 && !variant.scenario().commands.empty()) {
    options.events = bit_of(EventType::refused);
    options.observer = [&](const Simulation& /*simulation*/, std::span<const Event> events) {
      // A reaction's refusal has a cause, and is often meant.
      for (const Event& event : events) {
        if (event.cause.empty()) refusals.note({&event, 1});
      }
    };
  }
  Trial trial = variant.start(std::move(options));
  trial.advance();
  TestResult result{.seeds = {{trial.seed(), trial.findings()}}};
  if (nth > 0) return result;
  result.expect = variant.scenario().expect;
  result.warnings = warnings_about(trial.simulation(), refusals);
  result.clues = find_clues(variant.blueprint, result.seeds.front());
  return result;
}

// For one thread. It keeps its last file loaded.
class SeedRunner {
 public:
  explicit SeedRunner(const ScenarioOptions& changes) : changes_(&changes) {}

  TestResult run(const TestFile& file, i32 nth) {
    const auto started = std::chrono::steady_clock::now();
    try {
      if (!file.error.empty()) throw BadInput(file.error);
      if (loaded_ != &file) variant_ = changes_->subject(changes_->patched(file.input)).load();
      loaded_ = &file;
      TestResult result = run_seed(variant_, nth);
      result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
      return result;
    } catch (const BadInput& error) {
      return {.error = error.what(), .status = ExitStatus::bad_input};
    } catch (const std::exception& error) {
      return {.error = fmt::format("{}: {}", file.input.name, error.what()), .status = ExitStatus::broken};
    }
  }

 private:
  const ScenarioOptions* changes_;
  const TestFile* loaded_ = nullptr;
  lab::Variant variant_;
};

}  // namespace

void run_test_files(std::span<const TestFile> files, const ScenarioOptions& changes, i64 jobs,
                    const std::function<void(const TestFile&, TestResult&)>& take) {
  std::vector<i64> first_runs{0};
  for (const TestFile& file : files) first_runs.push_back(first_runs.back() + file.seeds);
  const auto locate = [&](i64 run) {
    const auto first = std::prev(std::ranges::upper_bound(first_runs, run));
    return std::pair{&files[static_cast<std::size_t>(first - first_runs.begin())], static_cast<i32>(run - *first)};
  };
  const auto work = [&, runner = SeedRunner(changes)](i64 run) mutable {
    const auto [file, nth] = locate(run);
    return runner.run(*file, nth);
  };
  TestResult whole;
  run_in_order(first_runs.back(), jobs, work, [&](i64 run, TestResult part) {
    const auto [file, nth] = locate(run);
    if (nth == 0 || (whole.error.empty() && !part.error.empty())) {
      whole = std::move(part);
    } else {
      std::ranges::move(part.seeds, std::back_inserter(whole.seeds));
      whole.seconds += part.seconds;
    }
    if (nth + 1 == file->seeds) take(*file, whole);
  });
}

}  // namespace undercroft
