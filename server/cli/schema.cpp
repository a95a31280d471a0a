#include "proto/scenario/schema.hpp"

#include <memory>

#include <fmt/format.h>

#include "proto/json/layout.hpp"
#include "proto/scenario/reference.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {

Subcommand schema_subcommand() {
  const auto markdown = std::make_shared<bool>();
  return {"schema",
          "Print the JSON Schema of a scenario file",
          {{"--markdown", markdown.get(), "Print the same as a reference page"}},
          [markdown] {
            fmt::print("{}", *markdown ? reference_page() : lay_out(scenario_schema()));
            return ExitStatus::fine;
          }};
}

}  // namespace undercroft
