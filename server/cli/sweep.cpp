#include "server/lab/sweep.hpp"

#include <fmt/format.h>

#include "server/cli/lab_options.hpp"
#include "server/cli/report.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

struct SweepOptions {
  std::string scenario;
  std::string seeds = "1..100";
  std::vector<std::string> vary;
  ScenarioOptions changes;
  i64 jobs = 1;
  std::string out;
  std::string shard = "1/1";
  bool overwrites = false;
};

ExitStatus sweep(SweepOptions& options) {
  options.changes.overrides_with("--vary", options.vary).seeds(options.seeds);
  const Input input = options.changes.read(options.scenario);
  const lab::Subject subject = options.changes.subject(input);
  const lab::Plan plan = lab::make_plan(subject, with_ticks_for_times(options.vary), options.seeds,
                                        lab::parse_shard(options.shard), options.jobs);
  lab::SweepWriter writer(options.out, plan, input.text, options.overwrites);
  if (writer.count() > 0) fmt::print(stderr, "Resuming: {} of {} runs are done\n", writer.count(), plan.runs);
  ProgressBar progress;
  lab::run_sweep(subject, plan, writer, options.jobs, std::ref(progress));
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
  return {"sweep", "Run every combination of settings on many seeds, and report on them",
          options->changes.among(
              {scenario_option(options->scenario),
               seeds_option(options->seeds),
               {"--vary", &options->vary, "Try each value, as in rules.species.slime.hp=8,16..32:4; may be repeated",
                "PATH=LIST"},
               options->changes.keeper_option(),
               jobs_option(options->jobs),
               {"--out", &options->out, "The folder for runs.csv and report.html. A sweep that was cut off resumes",
                "DIR", true},
               {"--shard", &options->shard, "Do only the Ith of N parts, counted from 1, for `merge` to join", "I/N"},
               overwrite_option(options->overwrites)}),
          [options] { return sweep(*options); }};
}

}  // namespace undercroft
