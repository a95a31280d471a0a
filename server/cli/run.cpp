#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "proto/scenario/save.hpp"
#include "server/batch/output_file.hpp"
#include "server/batch/series.hpp"
#include "server/cli/input.hpp"
#include "server/cli/output.hpp"
#include "server/cli/overrides.hpp"
#include "server/cli/progress_line.hpp"
#include "server/cli/run_summary.hpp"
#include "server/cli/subcommands.hpp"
#include "server/host/history/recorder.hpp"

namespace undercroft {
namespace {

struct RunOptions {
  std::string scenario;
  std::optional<i64> seed;
  std::optional<i64> ticks;
  std::vector<std::string> settings;
  bool json = false;
  std::string events;
  std::string csv;
  std::string record;
  i64 every_ticks = ticks_per_second;

  [[nodiscard]] bool takes_stdout() const { return events == "-" || csv == "-" || record == "-"; }
};

// Writes the files that grow as the run goes.
class RunWriter {
 public:
  RunWriter(const RunOptions& options, const std::shared_ptr<const Blueprint>& blueprint)
      : every_ticks_(options.every_ticks), series_(*blueprint) {
    if (!options.events.empty()) events_.emplace(options.events, FileKind::events);
    if (!options.csv.empty()) csv_.emplace(options.csv, FileKind::metrics).write(series_.header());
    if (!options.record.empty()) {
      const Scenario& scenario = blueprint->scenario;
      recording_.emplace(options.record, FileKind::recording);
      recorder_.emplace(blueprint, options.seed.value_or(scenario.seed), options.ticks.value_or(scenario.ticks));
    }
  }

  void observe(const Simulation& simulation, std::span<const Event> events) {
    constexpr std::size_t chunk_bytes = 1U << 16U;
    for (const Event& event : events) {
      if (event.type == EventType::refused) refusals_.note(event);
      if (!events_) continue;
      write_value<Defaults::omitted>(lines_, event);
      lines_.end_line();
      if (lines_.size() >= chunk_bytes) write_lines();
    }
    if (csv_ && simulation.tick() % every_ticks_ == 0) csv_->write(series_.row(simulation));
    if (recorder_) recorder_->observe(simulation, events);
  }

  void finish(const Simulation& simulation) {
    if (events_) events_->finish(lines_.text());
    if (csv_) csv_->finish(simulation.tick() % every_ticks_ == 0 ? "" : series_.row(simulation));
    if (recorder_) recording_->finish(recorder_->finish(simulation));
  }

  [[nodiscard]] const Refusals& refusals() const { return refusals_; }

 private:
  void write_lines() {
    events_->write(lines_.text());
    lines_.clear();
  }

  Tick every_ticks_;
  std::optional<OutputFile> events_;
  JsonWriter lines_;
  std::optional<OutputFile> csv_;
  CsvSeries series_;
  std::optional<OutputFile> recording_;
  std::optional<hosting::Recorder> recorder_;
  Refusals refusals_;
};

// Whether `undercroft test` checks the expectation on this run's seed.
bool is_checked_on_seed(const Expectation& expectation, const Scenario& scenario, const RunOptions& options) {
  const i64 nth = (options.seed.value_or(scenario.seed) - scenario.seed) & limits::safe_integer;
  return nth < expectation.seeds.value_or(1);
}

bool needs_other_seeds(const Expectation& expectation) { return expectation.seeds.value_or(1) > 1; }

// One run can break what must hold on all of its seeds, but cannot judge a share of them. One that is cut short cannot
// judge what comes later.
bool can_judge(const Expectation& expectation, const Scenario& scenario, const RunOptions& options) {
  const Tick ticks = options.ticks.value_or(scenario.ticks);
  return (!needs_other_seeds(expectation) ||
          (percent_bounds(expectation).first == 100 && is_checked_on_seed(expectation, scenario, options))) &&
         (ticks >= scenario.ticks || last_tick_of(expectation) <= ticks ||
          (expectation.is_at(Moment::always) && expectation.from.value_or(0) <= ticks));
}

std::vector<Finding> conclusive_findings(Trial& trial, const Scenario& scenario) {
  std::vector<Finding> findings = trial.findings();
  std::erase_if(findings, [&](const Finding& finding) {
    return (trial.last_tick() < scenario.ticks && !finding.actual) ||
           (finding.holds && needs_other_seeds(scenario.expect[finding.index]));
  });
  return findings;
}

// Expectations speak of the scenario as it is written. A run that stops early is still a part of that.
bool fails_as_written(std::span<const Failure> failures, const Input& input, const Scenario& scenario,
                      const RunOptions& options) {
  const auto counts = [&](const Failure& each) {
    return is_checked_on_seed(scenario.expect[each.index], scenario, options);
  };
  if (options.ticks.value_or(0) > scenario.ticks || std::ranges::none_of(failures, counts)) return false;
  if (options.settings.empty()) return true;
  const Loaded written = load_scenario(input.text);
  return written && write_resolved_scenario((*written)->scenario) == write_resolved_scenario(scenario);
}

EventTypes events_to_observe(const Scenario& scenario, const RunOptions& options) {
  if (!options.events.empty()) return all_events;
  return (scenario.commands.empty() ? 0 : bit_of(EventType::refused)) | (options.record.empty() ? 0 : mark_types);
}

void run_to_end(Trial& trial) {
  ProgressLine progress;
  while (trial.advance(progress.next_time())) {
    const Simulation& simulation = trial.simulation();
    progress.show(
        fmt::format("tick {} of {}, {} alive", simulation.tick(), trial.last_tick(), simulation.population()));
  }
}

std::string expectations_in_words(const Scenario& scenario, std::size_t judged, std::span<const Failure> failures,
                                  std::string_view file) {
  std::string words;
  if (judged > 0) words += fmt::format("\n{} of {} expectations hold\n", judged - failures.size(), judged);
  for (const Failure& failure : failures) words += failure_in_words(failure, file);
  if (const std::size_t left = scenario.expect.size() - judged; left > 0) {
    words += fmt::format("\nExpectations left to `undercroft test`: {}\n", left);
  }
  return words;
}

ExitStatus run(const RunOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  Overrides().assign("--set", options.settings).ticks(options.ticks).seed(options.seed);
  require_distinct_files(
      std::array{options.scenario == "-" ? "" : options.scenario, options.events, options.csv, options.record});
  const Input input = read_scenario_input(options.scenario);
  const auto blueprint = value_or_reject(input, load_scenario(input.text, parse_settings(options.settings)));
  const Scenario& scenario = blueprint->scenario;
  print_warnings(find_misspelt_species(*blueprint), input.name);

  // The files are checked once the world has started, so that the scenario's mistakes are told first.
  std::optional<RunWriter> writer;
  const TrialOptions trial_options{
      .seed = options.seed,
      .ticks = options.ticks,
      .judges = [&](const Expectation& expectation) { return can_judge(expectation, scenario, options); },
      .observer =
          [&](const Simulation& simulation, std::span<const Event> events) {
            (writer ? *writer : writer.emplace(options, blueprint)).observe(simulation, events);
          },
      .events = events_to_observe(scenario, options)};
  Trial trial = value_or_reject(input, Trial::start(blueprint, trial_options));
  // Finding these floods the map, which on the largest would take longer than a short run.
  if (blueprint->width * blueprint->height <= 1024 * 1024) print_warnings(trial.simulation().warnings(), input.name);
  run_to_end(trial);
  writer->finish(trial.simulation());

  const std::array judged{SeedFindings{trial.seed(), conclusive_findings(trial, scenario)}};
  const std::vector<Failure> failures = find_failures(scenario, judged);
  std::FILE* const out = options.takes_stdout() ? stderr : stdout;
  if (options.json) {
    JsonWriter result;
    write_result(result, trial, failures);
    fmt::print(out, "{}\n", result.text());
    fmt::print(stderr, "{}", writer->refusals().in_words());
  } else {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
    fmt::print(out, "{}{}{}", summarise(trial, scenario.name.empty() ? input.name : scenario.name, elapsed.count()),
               writer->refusals().in_words(),
               expectations_in_words(scenario, judged.front().findings.size(), failures, input.name));
  }
  return fails_as_written(failures, input, scenario, options) ? ExitStatus::failed : ExitStatus::fine;
}

}  // namespace

Subcommand run_subcommand() {
  const auto options = std::make_shared<RunOptions>();
  return {"run",
          "Run a scenario once at full speed, and summarise it",
          {scenario_option(options->scenario),
           seed_option(options->seed),
           ticks_option(options->ticks),
           set_option(options->settings),
           {"--json", &options->json, "Print the seed, metrics and failed expectations as JSON"},
           {"--events", &options->events, "Write every event as a line of JSON; - is stdout", "FILE"},
           {"--csv", &options->csv, "Write the metrics over time; - is stdout", "FILE"},
           {"--record", &options->record, "Write a recording, to open in the viewer or to diff", "FILE"},
           count_option("--every", options->every_ticks, "Ticks between the rows of --csv", INT64_MAX)},
          [options] { return run(*options); }};
}

}  // namespace undercroft
