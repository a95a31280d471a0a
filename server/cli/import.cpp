#include <filesystem>

#include <fmt/format.h>

#include "proto/movingai/movingai.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/save.hpp"
#include "server/cli/input.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

ExitStatus import_map(const std::string& path) {
  const Input input = read_input(path);
  const Scenario scenario{.name = path == "-" ? "" : std::filesystem::path(path).stem().string(),
                          .map = value_or_reject(input, read_movingai_map(input.text)),
                          .rules = classic_rules()};
  fmt::print("{}", write_scenario(scenario));
  return ExitStatus::fine;
}

}  // namespace

Subcommand import_subcommand() {
  const auto path = std::make_shared<std::string>();
  return {"import",
          "Print a scenario for a Moving AI .map file",
          {{.name = "MAP", .variable = path.get(), .help = "A file, or - for stdin", .required = true}},
          [path] { return import_map(*path); }};
}

}  // namespace undercroft
