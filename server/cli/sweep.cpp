#include "server/lab/sweep.hpp"

#include <fmt/format.h>

#include "server/cli/lab_options.hpp"
#include "server/cli/overrides.hpp"
#include "server/cli/report.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

struct SweepOptions {
  std::string scenario;
  std::string seeds = "1..100";
  std::vector<std::string> vary;
  std::vector<std::string> settings;
  std::optional<i64> ticks;
  i64 jobs = 1;
  std::string out;
  std::string shard = "1/1";
  bool overwrites = false;
};

ExitStatus sweep(const SweepOptions& options) {
  Overrides()
      .assign("--set", options.settings)
      .ticks(options.ticks)
      .assign("--vary", options.vary)
      .seeds(options.seeds);
  const Input input = read_scenario_input(options.scenario);
  const lab::Subject subject = make_subject(input, options.settings, options.ticks);
  const lab::Plan plan =
      lab::make_plan(subject, options.vary, options.seeds, lab::parse_shard(options.shard), options.jobs);
  lab::Ledger ledger(options.out, plan, input.text, options.overwrites);
  if (ledger.count() > 0) fmt::print(stderr, "Resuming: {} of {} runs are done\n", ledger.count(), plan.runs);
  ProgressBar progress;
  lab::run_sweep(subject, plan, ledger, options.jobs, std::ref(progress));
  progress.clear();
  if (plan.manifest.shard.count == 1) {
    write_report(options.out);
  } else {
    fmt::print("Shard {} is done, with {} runs. Join the shards with `undercroft merge`.\n", options.shard, plan.runs);
  }
  return ExitStatus::fine;
}

}  // namespace

Subcommand sweep_subcommand() {
  const auto options = std::make_shared<SweepOptions>();
  return {"sweep",
          "Run every combination of settings on many seeds, and report on them",
          {scenario_option(options->scenario),
           seeds_option(options->seeds),
           {"--vary", &options->vary, "Try each value, as in rules.species.slime.hp=8,16..32:4; may be repeated",
            "PATH=LIST"},
           set_option(options->settings),
           ticks_option(options->ticks),
           jobs_option(options->jobs),
           {"--out", &options->out, "The folder for runs.csv and report.html. A sweep that was cut off resumes", "DIR",
            true},
           {"--shard", &options->shard, "Do only the Ith of N parts, counted from 1, for `merge` to join", "I/N"},
           overwrite_option(options->overwrites)},
          [options] { return sweep(*options); }};
}

}  // namespace undercroft
