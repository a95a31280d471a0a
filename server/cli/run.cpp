#include <algorithm>
#include <chrono>
#include <cstdio>

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "proto/scenario/expectations.hpp"
#include "proto/scenario/save.hpp"
#include "server/cli/failure_text.hpp"
#include "server/cli/output.hpp"
#include "server/cli/progress_line.hpp"
#include "server/cli/run_summary.hpp"
#include "server/cli/run_writer.hpp"
#include "server/cli/scenario_options.hpp"
#include "server/cli/subcommands.hpp"
#include "server/cli/until.hpp"
#include "server/cli/world_text.hpp"

namespace undercroft {
namespace {

struct RunOptions {
  std::string scenario;
  ScenarioOptions changes;
  RunFiles files;
  bool json = false;
  std::string until;
  bool map = false;
  std::string region;
  std::optional<i64> inspect;
};

// How a run relates to its scenario. Expectations speak of the scenario as it is written, of which a run on one of
// their seeds, or one that stops early, is still a part.
struct RunScope {
  const Scenario* scenario;
  i64 seed;
  Tick ticks;

  // Whether `undercroft test` checks the expectation on this seed.
  [[nodiscard]] bool is_checked(const Expectation& expectation) const {
    return ((seed - scenario->seed) & limits::safe_integer) < expectation.seeds.value_or(1);
  }

  // One run can break what must hold on all of its seeds, but cannot judge a share of them. One that is cut short
  // cannot judge what comes later.
  [[nodiscard]] bool can_judge(const Expectation& expectation) const {
    const auto [from, by] = window_of(expectation);
    return (expectation.seeds.value_or(1) == 1 ||
            (percent_bounds(expectation).first == 100 && is_checked(expectation))) &&
           (ticks >= scenario->ticks || by <= ticks || (expectation.is_at(Moment::always) && from <= ticks));
  }

  [[nodiscard]] std::vector<Finding> conclusive(std::vector<Finding> findings) const {
    std::erase_if(findings, [&](const Finding& finding) {
      const Expectation& expectation = scenario->expect[finding.index];
      return !can_judge(expectation) || (ticks < scenario->ticks && !finding.actual) ||
             (finding.holds && expectation.seeds.value_or(1) > 1);
    });
    return findings;
  }
};

bool fails_as_written(std::span<const Failure> failures, const Input& input, const RunScope& scope,
                      const ScenarioOptions& changes) {
  const Scenario& scenario = *scope.scenario;
  const auto counts = [&](const Failure& each) { return scope.is_checked(scenario.expect[each.index]); };
  if (scope.ticks > scenario.ticks || std::ranges::none_of(failures, counts)) return false;
  if (changes.settings.empty() && changes.keeper.empty()) return true;
  const Loaded written = load_scenario(input.text);
  return written && write_resolved_scenario((*written)->scenario) == write_resolved_scenario(scenario);
}

void run_to_end(Trial& trial) {
  ProgressLine progress;
  while (trial.advance(progress.next_time())) {
    const Simulation& simulation = trial.simulation();
    progress.show(
        fmt::format("tick {} of {}, {} alive", simulation.tick(), trial.last_tick(), simulation.population()));
  }
}

std::string expectations_in_words(const lab::Variant& variant, const SeedFindings& run,
                                  std::span<const Failure> failures) {
  const std::vector<Expectation>& expect = variant.scenario().expect;
  const std::size_t judged = run.findings.size();
  std::string words =
      judged == 0 ? "" : fmt::format("\n{} of {} expectations hold\n", judged - failures.size(), judged);
  for (const Finding& finding : run.findings) {
    const Expectation& expectation = expect[finding.index];
    if (!finding.holds || !expectation.is_at(Moment::ever) || expectation.event) continue;
    words += fmt::format("  first at tick {}: {}\n", finding.tick,
                         printable(expectation.note.empty() ? in_words(expectation) : expectation.note));
  }
  for (const FailureText& text : failure_texts(expect, failures, find_clues(variant.blueprint, run), variant.name)) {
    if (!text.follows_from_another) words += text.lines;
  }
  if (judged < expect.size())
    words += fmt::format("\nExpectations left to `undercroft test`: {}\n", expect.size() - judged);
  return words;
}

// The map and a creature, as far as they were asked for. The creature is by default the one that `--until` met.
std::string moment_in_words(const Simulation& simulation, const RunOptions& options, std::optional<Rect> region,
                            const Finding& met) {
  const CreatureId id = options.inspect.value_or(met.id);
  const std::optional<Inspection> alive = simulation.inspect(id);
  const bool shows_map = options.map || region;
  std::string words;
  if (shows_map) {
    const Cell centre = alive                 ? alive->creature.cell()
                        : met.cell != nowhere ? met.cell
                                              : simulation.status().king.value_or(Cell{});
    words += '\n' + map_text(simulation, region.value_or(region_around(simulation, centre)), id);
  }
  if (options.inspect || (shows_map && alive)) words += '\n' + creature_text(simulation, id);
  return words;
}

// `--seed` and `--ticks` are left to the trial, so that it knows how it differs from the scenario.
lab::Subject subject_of_run(const ScenarioOptions& changes, const Input& input) {
  changes.overrides().seed(changes.seed);
  return lab::Subject(input.name, input.text, with_ticks_for_times(changes.settings)).played_by(changes.keeper);
}

ExitStatus run(RunOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  RunFiles& files = options.files;
  if (!files.types.empty() && files.events.empty()) files.events = "-";
  options.changes.require_distinct(options.scenario, {files.events, files.csv, files.record});
  const Input input = options.changes.read(options.scenario);
  const lab::Subject subject = subject_of_run(options.changes, input);
  const lab::Variant variant = subject.load().played(options.changes.seed, options.changes.ticks);
  const Scenario& scenario = variant.scenario();
  RunScope scope{&scenario, options.changes.seed.value_or(scenario.seed),
                 options.changes.ticks.value_or(scenario.ticks)};
  print_warnings(find_misspelt_species(*variant.blueprint), input.name);
  const auto region =
      options.region.empty() ? std::nullopt : std::optional(parse_region(options.region, *variant.blueprint));
  std::optional<Until> until;
  if (!options.until.empty()) until.emplace(options.until, subject);

  // The files are checked once the world has started, so that the scenario's mistakes are told first.
  std::optional<RunWriter> writer;
  Refusals refusals;
  const auto observe = [&](const Simulation& simulation, std::span<const Event> events) {
    (writer ? *writer : writer.emplace(files, variant.blueprint, scope.seed, scope.ticks)).observe(simulation, events);
    refusals.note(events);
    if (until) until->look(simulation, events);
  };
  Trial trial = variant.start({.seed = options.changes.seed,
                               .ticks = scope.ticks,
                               .judges = std::bind_front(&RunScope::can_judge, scope),
                               .stops = [&] { return until && until->is_decided(); },
                               .observer = observe,
                               .events = files.events_needed() | (until ? until->events() : 0) |
                                         (scenario.commands.empty() && variant.blueprint->rules->all_reactions.empty()
                                              ? 0
                                              : bit_of(EventType::refused))});
  const Simulation& simulation = trial.simulation();
  // Finding these floods the map, which on the largest would take longer than a short run.
  if (simulation.grid().width * simulation.grid().height <= 1024 * 1024)
    print_warnings(simulation.warnings(), input.name);
  run_to_end(trial);
  writer->finish(simulation);

  const Finding met = until ? until->finding(simulation) : Finding{.holds = true};
  if (until && until->is_decided()) scope.ticks = simulation.tick();
  const std::array judged{SeedFindings{trial.seed(), scope.conclusive(trial.findings())}};
  const std::vector<Failure> failures = find_failures(scenario.expect, judged);
  const std::string moment =
      (until ? '\n' + until->in_words(met) : "") + moment_in_words(simulation, options, region, met);
  std::FILE* const out = files.take_stdout() ? stderr : stdout;
  if (options.json) {
    JsonWriter result;
    write_result(result, trial, failures);
    fmt::print(out, "{}\n", result.text());
    fmt::print(stderr, "{}{}", refusals.in_words(), moment);
  } else {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
    fmt::print(out, "{}{}{}{}", summarise(trial, scenario.name.empty() ? input.name : scenario.name, elapsed.count()),
               refusals.in_words(), expectations_in_words(variant, judged.front(), failures), moment);
  }
  return !met.holds || fails_as_written(failures, input, scope, options.changes) ? ExitStatus::failed
                                                                                 : ExitStatus::fine;
}

}  // namespace

Subcommand run_subcommand() {
  const auto options = std::make_shared<RunOptions>();
  RunFiles& files = options->files;
  return {"run", "Run a scenario once at full speed, and summarise it",
          options->changes.among(
              {scenario_option(options->scenario),
               options->changes.seed_option(),
               options->changes.keeper_option(),
               {"--until", &options->until,
                "Stop when this holds: 'family.slime<10', an event's type, or an expectation as JSON", "CONDITION"},
               {"--map", &options->map, "Print the map where the run stops"},
               {"--region", &options->region, "Print this part of the map", "X,Y,W,H"},
               {.name = "--inspect",
                .variable = &options->inspect,
                .help = "Print what this creature is doing there, and why",
                .value_name = "ID",
                .min = 1},
               {"--json", &options->json, "Print the seed, metrics and failed expectations as JSON"},
               {"--events", &files.events, "Write every event as a line of JSON; - is stdout", "FILE"},
               {"--types", &files.types, "Only events of these types, as in birth,death; to stdout without --events",
                "LIST"},
               {"--csv", &files.csv, "Write the metrics over time; - is stdout", "FILE"},
               {"--record", &files.record, "Write a recording, to open in the viewer or to diff", "FILE"},
               count_option("--every", files.every_ticks, "Ticks between the rows of --csv", INT64_MAX, "TIME")}),
          [options] { return run(*options); }};
}

}  // namespace undercroft
