#include <filesystem>

#include <fmt/format.h>

#include "server/batch/output_file.hpp"
#include "server/cli/input.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

// Plain JSON, with no comments, so that any tool can read it.
constexpr std::string_view starter = R"({
  "version": 1,
  "name": "My dungeon",
  "description": "In the rows, # is soil, X bedrock, . floor, _ crawlway, E the entrance and K the king.",
  "seed": 1,
  "ticks": 4000,
  "map": {
    "rows": [
      "#######E#######",
      "#######.#######",
      "###.........###",
      "###.#######.###",
      "###.#######.###",
      "###.....###K###",
      "###############"
    ],
    "nutrient": [1, 5]
  },
  "ruleset": "living",
  "rules": {"species": {"slime": {"hp": 20}}},
  "creatures": [{"species": "slime", "count": 4}],
  "waves": [{"at": 600, "party": ["swordsman"]}],
  "commands": [{"at": 10, "op": "dig", "x": 7, "y": 3}],
  "expect": [
    {"note": "Digging releases a fifth slime", "at": 10, "metric": "population.slime", "equals": 5},
    {"note": "The hero enters on time", "event": {"type": "wave_start", "tick": 600}}
  ]
}
)";

struct InitOptions {
  std::string file = "-";
  std::string from;
};

ExitStatus init(const InitOptions& options) {
  if (options.file != "-" && std::filesystem::exists(options.file)) {
    throw BadInput(fmt::format("{}: it exists already; name another file", options.file));
  }
  const std::string text =
      options.from.empty() ? std::string(starter) : as_scenario(read_scenario_input(options.from)).text;
  OutputFile(options.file, FileKind::scenario).finish(text);
  return ExitStatus::fine;
}

}  // namespace

Subcommand init_subcommand() {
  const auto options = std::make_shared<InitOptions>();
  return {"init",
          "Write a scenario to start from",
          {{"FILE", &options->file, "A new file, or - for stdout"},
           {"--from", &options->from, "Copy a built-in scenario instead, or make one of a recording", "NAME"}},
          [options] { return init(*options); }};
}

}  // namespace undercroft
