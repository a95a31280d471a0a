#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "server/cli/output.hpp"
#include "server/cli/scenario_options.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

struct ValidateOptions {
  std::vector<std::string> scenarios;
  ScenarioOptions changes;
};

ExitStatus validate(ValidateOptions& options) {
  ExitStatus status = ExitStatus::fine;
  for (const std::string& name : options.scenarios) {
    try {
      const Input input = options.changes.read(name);
      const Mistakes warnings = value_or_reject(input, try_scenario(options.changes.subject(input).load().blueprint));
      print_warnings(warnings, input.name);
      fmt::print("{}: valid{}\n", printable(input.name), warnings.empty() ? "" : ", with warnings");
    } catch (const BadInput& error) {
      fmt::print(stderr, "{}\n", error.what());
      status = ExitStatus::bad_input;
    }
  }
  return status;
}

}  // namespace

Subcommand validate_subcommand() {
  const auto options = std::make_shared<ValidateOptions>();
  return {"validate", "List the mistakes in scenarios, and what is allowed but probably not meant",
          options->changes.among({{.name = "SCENARIO",
                                   .variable = &options->scenarios,
                                   .help = "Files, - for stdin, or built-in names",
                                   .required = true},
                                  options->changes.seed_option()}),
          [options] { return validate(*options); }};
}

}  // namespace undercroft
