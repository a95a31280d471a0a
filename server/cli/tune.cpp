#include "server/lab/tune.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "proto/json/layout.hpp"
#include "proto/json/write.hpp"
#include "server/batch/output_file.hpp"
#include "server/cli/lab_options.hpp"
#include "server/cli/subcommands.hpp"
#include "server/lab/words.hpp"

namespace undercroft {
namespace {

struct TuneArguments {
  std::string scenario;
  std::vector<std::string> vary;
  ScenarioOptions changes;
  lab::TuneOptions search;
  std::string out;
  bool json = false;
};

std::string goals_text(const lab::Tuning& tuning) {
  lab::Table table{{"Goal", "Wanted on", "Held on", "95% interval"}};
  for (const lab::GoalScore& goal : tuning.goals) {
    const lab::Estimate rate =
        lab::estimate_rate(static_cast<double>(goal.held) / static_cast<double>(tuning.seeds), tuning.seeds);
    table.push_back({goal.goal, fmt::format("{}% to {}%", goal.min_percent, goal.max_percent),
                     fmt::format("{} of {}", goal.held, tuning.seeds), lab::interval_text(rate, true),
                     goal.is_met ? (goal.is_proven ? "" : "not proven") : "missed"});
  }
  return lab::table_text(table, "  ");
}

std::string tuning_text(const lab::Tuning& tuning) {
  const std::string effort =
      fmt::format("Tried {} in {}, and dropped {} early.\n", lab::count_of_text(tuning.candidates, "candidate"),
                  lab::count_of_text(tuning.runs, "run"), tuning.dropped);
  const std::string seeds = fmt::format("{}..{}", tuning.first_seed, tuning.first_seed + tuning.seeds - 1);
  if (!tuning.found) {
    return fmt::format(
        "{}Found no values that meet the expectations. The nearest miss, on seeds {}, was\n {}\n\n{}\n"
        "Widen the ranges, vary what `undercroft explain` points to, or raise --rounds.\n",
        effort, seeds, tuning.set.empty() ? " the scenario as it is" : set_arguments(tuning.set), goals_text(tuning));
  }
  const std::string earlier =
      tuning.confirmations == 1 ? "" : fmt::format(", after {} had failed on others", tuning.confirmations - 1);
  const auto is_absolute = [](const lab::GoalScore& goal) { return goal.min_percent == 100 || goal.max_percent == 0; };
  const std::string change = tuning.set.empty() ? "The scenario needs no change, beyond any that --set made.\n"
                                                : fmt::format("As options:{}\n\nAs a patch to the scenario:\n{}",
                                                              set_arguments(tuning.set), lay_out(tuning.patch));
  return fmt::format("{}Confirmed one on the fresh seeds {}{}:\n\n{}{}\n{}", effort, seeds, earlier, goals_text(tuning),
                     std::ranges::any_of(tuning.goals, is_absolute)
                         ? "No sample can show all seeds or none: this one shows it to within 1%.\n"
                         : "",
                     change);
}

ExitStatus tune(TuneArguments& arguments) {
  arguments.changes.overrides_with("--vary", arguments.vary);
  arguments.changes.require_distinct(arguments.scenario, {arguments.out});
  const lab::Subject subject = arguments.changes.subject(arguments.changes.read(arguments.scenario));
  std::optional<OutputFile> out;
  if (!arguments.out.empty()) out.emplace(arguments.out, FileKind::scenario);
  ProgressLine progress;
  arguments.search.progress = [&](std::string_view stage, i64 done, i64 total) {
    progress.show(fmt::format("{}: run {} of {}", stage, done, total));
  };
  const lab::Tuning tuning =
      lab::tune(subject, lab::parse_axes(with_ticks_for_times(arguments.vary)), arguments.search);
  progress.clear();
  fmt::print(arguments.out == "-" ? stderr : stdout, "{}",
             arguments.json ? to_json(tuning) + '\n' : tuning_text(tuning));
  if (!tuning.found) return ExitStatus::failed;
  if (out) out->finish(lay_out(subject.document(tuning.set)));
  return ExitStatus::fine;
}

}  // namespace

Subcommand tune_subcommand() {
  const auto arguments = std::make_shared<TuneArguments>();
  lab::TuneOptions& search = arguments->search;
  return {
      "tune", "Search ranges for values that meet a scenario's expectations, and confirm them on fresh seeds",
      arguments->changes.among(
          {scenario_option(arguments->scenario),
           {"--vary", &arguments->vary,
            "A range or list to search, as in rules.species.slime.hp=8..32; may be repeated", "PATH=LIST", true},
           arguments->changes.seed_option(),
           arguments->changes.keeper_option(),
           count_option("--percent", search.percent, "The share of seeds for an expectation that names none", 100),
           count_option("--candidates", search.candidates, "New candidates in each round", 1000),
           count_option("--rounds", search.rounds, "The most rounds", 100),
           count_option("--search-seeds", search.search_seeds, "The most seeds that a candidate is searched on",
                        10'000),
           count_option("--confirm-seeds", search.confirm_seeds, "The fewest fresh seeds that confirm one", 100'000),
           jobs_option(search.jobs),
           {"--out", &arguments->out, "Write the scenario with the values found; - is stdout", "FILE"},
           json_option(arguments->json)}),
      [arguments] { return tune(*arguments); }};
}

}  // namespace undercroft
