#include "server/lab/shrink.hpp"

#include <cstdio>

#include <fmt/format.h>

#include "proto/json/layout.hpp"
#include "proto/json/source.hpp"
#include "server/batch/output_file.hpp"
#include "server/cli/progress_line.hpp"
#include "server/cli/scenario_options.hpp"
#include "server/cli/subcommands.hpp"
#include "server/lab/words.hpp"

namespace undercroft {
namespace {

struct ShrinkArguments {
  std::string scenario;
  ScenarioOptions changes;
  lab::ShrinkOptions search;
  std::string out = "-";
};

std::string shrunk_text(const lab::Shrunk& shrunk) {
  using Size = lab::ScenarioSize;
  lab::Table table{{"", "before", "after"}};
  for (const auto& [name, count] : {std::pair{"commands", &Size::commands},
                                    {"creatures", &Size::creatures},
                                    {"waves", &Size::waves},
                                    {"rule changes", &Size::rule_changes},
                                    {"ticks", &Size::ticks}}) {
    table.push_back({name, lab::count_text(shrunk.before.*count), lab::count_text(shrunk.after.*count)});
  }
  const Failure& failure = shrunk.failure;
  return fmt::format("Shrunk in {}:\n{}\nIt still fails, on seed {} at tick {}:\n  expected: {}\n  actual:   {}\n",
                     lab::count_of_text(shrunk.runs, "run"), lab::table_text(table, "  "), failure.seed, failure.tick,
                     printable(failure.expected), printable(failure.actual));
}

ExitStatus shrink(ShrinkArguments& arguments) {
  arguments.changes.require_distinct(arguments.scenario, {arguments.out});
  const lab::Subject subject = arguments.changes.subject(arguments.changes.read(arguments.scenario));
  OutputFile out(arguments.out, FileKind::scenario);
  ProgressLine progress;
  arguments.search.progress = [&](const lab::ScenarioSize& now, i64 runs) {
    progress.show(fmt::format("run {}: {} commands, {} creatures, {} waves, {} ticks", runs, now.commands,
                              now.creatures, now.waves, now.ticks));
  };
  const lab::Shrunk shrunk = lab::shrink(subject, arguments.search);
  progress.clear();
  out.finish(lay_out(shrunk.document));
  fmt::print(arguments.out == "-" ? stderr : stdout, "{}", shrunk_text(shrunk));
  return ExitStatus::fine;
}

}  // namespace

Subcommand shrink_subcommand() {
  const auto arguments = std::make_shared<ShrinkArguments>();
  return {"shrink", "Cut a failing scenario down to the least that still fails in the same way",
          arguments->changes.among({scenario_option(arguments->scenario),
                                    arguments->changes.seed_option(),
                                    {"--expectation", &arguments->search.expectation,
                                     "Keep this one failing, counted from 0, in place of the first that fails", "N"},
                                    jobs_option(arguments->search.jobs),
                                    {"--out", &arguments->out, "Write the small scenario; - is stdout", "FILE"}}),
          [arguments] { return shrink(*arguments); }};
}

}  // namespace undercroft
