#include "proto/scenario/schema.hpp"

#include <memory>

#include <fmt/format.h>

#include "proto/json/layout.hpp"
#include "proto/scenario/reference.hpp"
#include "server/api/routes.hpp"
#include "server/batch/bad_input.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {

Subcommand schema_subcommand() {
  struct Options {
    bool markdown = false, openapi = false, asyncapi = false;
  };
  const auto options = std::make_shared<Options>();
  return {"schema",
          "Print the JSON Schema of a scenario file",
          {{"--markdown", &options->markdown, "Print the same as a reference page"},
           {"--openapi", &options->openapi, "Print the contract of REST instead"},
           {"--asyncapi", &options->asyncapi, "Print the contract of the stream instead"}},
          [options] {
            if (options->markdown + options->openapi + options->asyncapi > 1)
              throw BadInput("give only one of --markdown, --openapi and --asyncapi");
            fmt::print("{}", options->openapi    ? api::rest_contract()
                             : options->asyncapi ? asyncapi_document()
                             : options->markdown ? reference_page()
                                                 : lay_out(scenario_schema()));
            return ExitStatus::fine;
          }};
}

}  // namespace undercroft
