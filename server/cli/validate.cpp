#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "server/cli/input.hpp"
#include "server/cli/output.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

ExitStatus validate(std::span<const std::string> scenarios) {
  ExitStatus status = ExitStatus::fine;
  for (const std::string& name : scenarios) {
    try {
      const Input input = read_scenario_input(name);
      const Mistakes warnings = value_or_reject(input, try_scenario(value_or_reject(input, load_scenario(input.text))));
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
  const auto scenarios = std::make_shared<std::vector<std::string>>();
  return {"validate",
          "List the mistakes in scenarios, and what is allowed but probably not meant",
          {{.name = "SCENARIO",
            .variable = scenarios.get(),
            .help = "Files, - for stdin, or built-in names",
            .required = true}},
          [scenarios] { return validate(*scenarios); }};
}

}  // namespace undercroft
