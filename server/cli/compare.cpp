#include "server/lab/compare.hpp"

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "proto/json/write.hpp"
#include "server/cli/lab_options.hpp"
#include "server/cli/overrides.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

struct Contender {
  std::string scenario;
  std::vector<std::string> settings;
};

struct CompareOptions {
  Contender a;
  Contender b;
  std::string seeds = "1..100";
  std::vector<std::string> metrics;
  std::vector<std::string> settings;
  std::optional<i64> ticks;
  i64 jobs = 1;
  bool json = false;
};

ExitStatus compare(const CompareOptions& options) {
  for (const auto& [option, own] : {std::pair{"--set-a", &options.a.settings}, {"--set-b", &options.b.settings}}) {
    parse_settings(*own);
    Overrides().assign("--set", options.settings).ticks(options.ticks).assign(option, *own).seeds(options.seeds);
  }
  const Input first = read_scenario_input(options.a.scenario);
  const Input second = options.b.scenario == options.a.scenario ? first : read_scenario_input(options.b.scenario);
  const lab::Variant a = make_subject(first, options.settings, options.ticks).load(options.a.settings);
  const lab::Variant b = make_subject(second, options.settings, options.ticks).load(options.b.settings);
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
  return {
      "compare",
      "Run two scenarios on the same seeds, and say what differs by more than chance",
      {{.name = "A",
        .variable = &options->a.scenario,
        .help = "A file, - for stdin, or a built-in name",
        .required = true},
       {.name = "B", .variable = &options->b.scenario, .help = "Another, or the same with --set-b", .required = true},
       seeds_option(options->seeds),
       {"--metric", &options->metrics, "Compare this, in place of survival and outcomes; may be repeated", "NAME"},
       set_option(options->settings),
       {"--set-a", &options->a.settings, "Change only A; may be repeated", "PATH=VALUE"},
       {"--set-b", &options->b.settings, "Change only B; may be repeated", "PATH=VALUE"},
       ticks_option(options->ticks),
       jobs_option(options->jobs),
       json_option(options->json)},
      [options] { return compare(*options); }};
}

}  // namespace undercroft
