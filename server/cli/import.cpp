#include "server/levels/import.hpp"

#include <filesystem>
#include <ranges>

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "server/cli/input.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

struct ImportArguments {
  std::string file;
  std::string level;
  std::string walls;
  std::string mapping;
};

ExitStatus import_file(const ImportArguments& arguments) {
  const std::filesystem::path path = arguments.file == "-" ? "" : arguments.file;
  const auto read_beside = [&](const std::string& name) {
    try {
      return read_input((path.parent_path() / "." / name).string()).text;
    } catch (const BadInput& error) {
      throw levels::BadLevel(error.what());
    }
  };
  const Input input = read_input(arguments.file);
  const auto imported =
      levels::import_level(input.text, {.name = path.stem().string(),
                                        .level = arguments.level,
                                        .walls = arguments.walls,
                                        .mapping = arguments.mapping.empty() ? "" : read_input(arguments.mapping).text,
                                        .read_file = read_beside});
  if (!imported) {
    Mistakes mistakes;
    for (const auto line : std::views::split(imported.error(), '\n')) {
      mistakes.push_back({.message = {line.begin(), line.end()}});
    }
    reject(input, mistakes);
  }
  for (const std::string& note : imported->notes) fmt::print(stderr, "{}\n", printable(input.name + ": " + note));
  fmt::print("{}", imported->scenario);
  return ExitStatus::fine;
}

}  // namespace

Subcommand import_subcommand() {
  const auto arguments = std::make_shared<ImportArguments>();
  return {"import",
          "Print a scenario for a level from LDtk or Tiled, or for a Moving AI map",
          {{.name = "FILE",
            .variable = &arguments->file,
            .help = "An .ldtk, .ldtkl, .tmx, .tmj or .map file, or - for stdin",
            .required = true},
           {.name = "--level", .variable = &arguments->level, .help = "Which level of a project", .value_name = "NAME"},
           {.name = "--walls",
            .variable = &arguments->walls,
            .help = "The layer whose cells are soil. LAYER:1,2 takes only those tiles or values",
            .value_name = "LAYER"},
           {.name = "--mapping",
            .variable = &arguments->mapping,
            .help = R"(What entities become, as in {"entities": {"Bat": "wisp"}})",
            .value_name = "FILE"}},
          [arguments] { return import_file(*arguments); }};
}

}  // namespace undercroft
