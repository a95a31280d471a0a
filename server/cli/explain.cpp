#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "server/cli/lab_options.hpp"
#include "server/cli/overrides.hpp"
#include "server/cli/subcommands.hpp"
#include "server/lab/explanation.hpp"

namespace undercroft {
namespace {

struct ExplainOptions {
  std::string scenario;
  std::optional<i64> seed;
  std::optional<i64> ticks;
  std::vector<std::string> settings;
  bool json = false;
};

ExitStatus explain(const ExplainOptions& options) {
  Overrides().assign("--set", options.settings).ticks(options.ticks).seed(options.seed);
  const lab::Variant variant =
      make_subject(read_scenario_input(options.scenario), options.settings, options.ticks).load();
  const Scenario& scenario = variant.scenario();
  const i64 seed = options.seed.value_or(scenario.seed);
  ProgressLine progress;
  const lab::Census census = lab::take_census(variant, seed, [&](const Trial& trial) {
    progress.show(fmt::format("tick {} of {}", trial.simulation().tick(), trial.last_tick()));
  });
  progress.clear();
  const lab::Explanation explanation = lab::explain(census, seed);
  fmt::print("{}", options.json
                       ? to_json(explanation) + '\n'
                       : lab::explanation_text(explanation, scenario.name.empty() ? variant.name : scenario.name));
  return ExitStatus::fine;
}

}  // namespace

Subcommand explain_subcommand() {
  const auto options = std::make_shared<ExplainOptions>();
  return {"explain",
          "Say when each family of one run collapsed, and from what",
          {scenario_option(options->scenario), seed_option(options->seed), ticks_option(options->ticks),
           set_option(options->settings), json_option(options->json)},
          [options] { return explain(*options); }};
}

}  // namespace undercroft
