#include "server/cli/report.hpp"

#include <fmt/format.h>

#include "proto/scenario/built_ins.hpp"
#include "server/batch/output_file.hpp"
#include "server/cli/lab_options.hpp"
#include "server/cli/output.hpp"
#include "server/cli/subcommands.hpp"
#include "server/lab/report.hpp"

namespace undercroft {
namespace {

// A built-in's name works on a colleague's machine too.
std::string scenario_argument(const lab::Path& folder) {
  const lab::Path copy = folder / lab::scenario_file;
  const std::string text = lab::read_file(copy);
  for (const EmbeddedFile& built_in : built_in_scenarios()) {
    if (built_in.bytes == text) return std::string(built_in.name);
  }
  return canonical(copy).string();
}

}  // namespace

void write_report(const std::string& folder) {
  const lab::Summary summary = lab::summarise(folder);
  const std::string scenario = shell_word(scenario_argument(folder));
  const auto arguments = [&](i64 setting, i64 seed) {
    const lab::Manifest& manifest = summary.plan.manifest;
    return fmt::format("{} --seed {}{}{}{}", scenario, seed, set_arguments(manifest.set),
                       set_arguments(summary.plan.assignments(setting)),
                       manifest.keeper.empty() ? "" : " --keeper " + shell_word(manifest.keeper));
  };
  const lab::Path page = lab::Path(folder) / lab::report_file;
  OutputFile(page, FileKind::sweep_report).finish(lab::report_page(summary, arguments));
  fmt::print("{}\nRuns:   {}\nReport: {}\n", lab::report_text(summary), (lab::Path(folder) / lab::runs_file).string(),
             page.string());
}

Subcommand report_subcommand() {
  const auto folder = std::make_shared<std::string>();
  return {"report",
          "Write a sweep's report.html again, from the runs that it has so far",
          {{.name = "DIR", .variable = folder.get(), .help = "The sweep's --out folder", .required = true}},
          [folder] {
            write_report(*folder);
            return ExitStatus::fine;
          }};
}

}  // namespace undercroft
