#include <fmt/format.h>

#include "proto/json/parse.hpp"
#include "proto/scenario/built_ins.hpp"
#include "server/cli/subcommands.hpp"
#include "server/lab/words.hpp"

namespace undercroft {
namespace {

ExitStatus list_built_ins() {
  lab::Table table;
  for (const EmbeddedFile& scenario : built_in_scenarios()) {
    const Json description = parse_json(scenario.bytes).value().take("description");
    const std::string text = description.as<std::string>() != nullptr ? *description.as<std::string>() : "";
    const std::size_t stop = text.find(". ");
    table.push_back({std::string(scenario.name), stop == std::string::npos ? text : text.substr(0, stop + 1)});
  }
  fmt::print("{}", lab::table_text(table));
  return ExitStatus::fine;
}

}  // namespace

Subcommand list_subcommand() { return {"list", "List the built-in scenarios", {}, list_built_ins}; }

}  // namespace undercroft
