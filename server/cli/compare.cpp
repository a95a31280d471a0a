#include "server/lab/compare.hpp"

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "proto/json/write.hpp"
#include "server/cli/lab_options.hpp"
#include "server/cli/subcommands.hpp"
#include "server/cli/two_scenarios.hpp"

namespace undercroft {
namespace {

struct CompareOptions {
  TwoScenarios both;
  std::string keeper_a;
  std::string keeper_b;
  std::string seeds = "1..100";
  std::vector<std::string> metrics;
  i64 jobs = 1;
  bool json = false;
};

ExitStatus compare(CompareOptions& options) {
  TwoScenarios& both = options.both;
  for (Overrides& side : both.overrides()) side.seeds(options.seeds);
  const std::array<Input, 2> inputs = both.read();
  const auto load = [&](std::size_t side, const std::string& keeper) {
    lab::Variant variant = both.subject(inputs[side]).played_by(keeper).load(both.assignments(side));
    if (variant.keeper) variant.name += ", played by " + variant.keeper->command();
    return variant;
  };
  const lab::Variant a = load(0, options.keeper_a);
  const lab::Variant b = load(1, options.keeper_b);
  ProgressBar progress;
  const lab::Comparison comparison =
      lab::compare(a, b, lab::parse_seeds(options.seeds), options.metrics, options.jobs, std::ref(progress));
  progress.clear();
  if (options.json) {
    fmt::print("{}\n", to_json(comparison));
  } else {
    fmt::print("A: {}\nB: {}\n\n{}", printable(a.name), printable(b.name), lab::comparison_text(comparison));
  }
  return comparison.differs ? ExitStatus::failed : ExitStatus::fine;
}

}  // namespace

Subcommand compare_subcommand() {
  const auto options = std::make_shared<CompareOptions>();
  return {"compare", "Run two scenarios on the same seeds, and say what differs by more than chance",
          options->both.among({seeds_option(options->seeds),
                               {"--metric", &options->metrics,
                                "Compare this, in place of survival and outcomes; may be repeated", "NAME"},
                               options->both.changes.keeper_option(),
                               {"--keeper-a", &options->keeper_a, "A program that plays only A", "COMMAND"},
                               {"--keeper-b", &options->keeper_b, "A program that plays only B", "COMMAND"},
                               jobs_option(options->jobs),
                               json_option(options->json)}),
          [options] { return compare(*options); }};
}

}  // namespace undercroft
