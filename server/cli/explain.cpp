#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "server/cli/lab_options.hpp"
#include "server/cli/output.hpp"
#include "server/cli/subcommands.hpp"
#include "server/lab/levers.hpp"

namespace undercroft {
namespace {

struct ExplainOptions {
  std::string scenario;
  std::string seeds;
  ScenarioOptions changes;
  std::optional<i64> lever_seeds;
  i64 jobs = 1;
  bool json = false;
};

std::pair<lab::Explanation, lab::Census> explain_run(const lab::Variant& variant, const ExplainOptions& options) {
  if (!options.seeds.empty()) {
    ProgressBar progress;
    return lab::explain_seeds(variant, lab::parse_seeds(options.seeds), options.jobs, std::ref(progress));
  }
  ProgressLine progress;
  lab::Census census = lab::take_census(variant, variant.scenario().seed, [&](const Trial& trial) {
    progress.show(fmt::format("tick {} of {}", trial.simulation().tick(), trial.last_tick()));
  });
  return {lab::explain(census), std::move(census)};
}

// The trials cost a hundred runs or more, so those of a long run, or of another program's, wait to be asked for.
// Scripted digging fits only the seed that it was played on.
i64 usual_lever_seeds(const lab::Variant& variant, const lab::Census& census) {
  const Blueprint& blueprint = *variant.blueprint;
  constexpr i64 most_work = 10'000'000;
  const Scenario& scenario = blueprint.scenario;
  const Tick ticks = census.outcome == Outcome::heroes_won ? scenario.ticks : census.snapshots.back().tick;
  if (variant.keeper || census.actions + ticks + (i64{blueprint.width} * blueprint.height) > most_work) return 0;
  return std::ranges::any_of(scenario.commands, is_keepers, &TimedCommand::command) ? 1 : 8;
}

ExitStatus explain(ExplainOptions& options) {
  if (!options.seeds.empty()) options.changes.overrides().seed(options.changes.seed).seeds(options.seeds);
  const lab::Subject subject = options.changes.subject(options.changes.read(options.scenario));
  const lab::Variant variant = subject.load();
  const Scenario& scenario = variant.scenario();
  auto [explanation, census] = explain_run(variant, options);
  print_warnings(try_scenario(variant.blueprint).value_or(Mistakes{}), variant.name);
  if (!options.json) {
    fmt::print("{}", lab::explanation_text(explanation, scenario.name.empty() ? variant.name : scenario.name));
    std::fflush(stdout);
  }

  std::vector<i64> seeds(static_cast<std::size_t>(options.lever_seeds.value_or(usual_lever_seeds(variant, census))));
  for (i64 next = census.seed; i64 & seed : seeds) seed = next++ & limits::safe_integer;
  if (explanation.went_wrong() && !seeds.empty()) {
    ProgressBar progress;
    lab::try_levers(subject, explanation, seeds, options.jobs, std::ref(progress));
  }
  if (options.json) {
    fmt::print("{}\n", to_json(explanation));
  } else if (explanation.levers) {
    fmt::print("{}", lab::levers_text(*explanation.levers));
  } else if (explanation.went_wrong() && !options.lever_seeds) {
    fmt::print("\nTrying changes would take a hundred runs as long as this. To do so, give --lever-seeds 4.\n");
  }
  return ExitStatus::fine;
}

}  // namespace

Subcommand explain_subcommand() {
  const auto options = std::make_shared<ExplainOptions>();
  return {"explain", "Say why families collapsed or a game was lost, and try changes that might mend it",
          options->changes.among({scenario_option(options->scenario),
                                  options->changes.seed_option(),
                                  {"--seeds", &options->seeds,
                                   "Count the causes on these seeds, and explain the first that goes wrong", "LIST"},
                                  options->changes.keeper_option(),
                                  {.name = "--lever-seeds",
                                   .variable = &options->lever_seeds,
                                   .help = "The seeds that changes are tried on (8 by default); 0 tries none",
                                   .value_name = "N",
                                   .max = 1000},
                                  jobs_option(options->jobs),
                                  json_option(options->json)}),
          [options] { return explain(*options); }};
}

}  // namespace undercroft
