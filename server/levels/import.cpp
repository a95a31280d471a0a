#include "server/levels/import.hpp"

#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/source.hpp"
#include "proto/movingai/movingai.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/load.hpp"
#include "proto/scenario/save.hpp"
#include "server/levels/furnish.hpp"
#include "server/levels/ldtk.hpp"
#include "server/levels/tiled.hpp"
#include "server/levels/tmx.hpp"

namespace undercroft::levels {
namespace {

Imported import_movingai(std::string_view text, const ImportOptions& options) {
  auto map = read_movingai_map(text);
  if (!map) {
    throw BadLevel(fmt::to_string(fmt::join(map.error() | std::views::transform(&Mistake::message), "\n")));
  }
  if (!(options.level + options.walls + options.mapping).empty()) {
    throw BadLevel("a Moving AI map has no levels, layers or entities to choose among");
  }
  return {write_scenario({.name = options.name, .map = std::move(*map), .rules = classic_rules()})};
}

bool is_json(std::string_view text) {
  const std::string_view body = document_body(text).value_or("");
  const std::size_t first = body.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && std::string_view("{[/").contains(body[first]);
}

Imported import_editors_level(std::string_view text, const ImportOptions& options) {
  const Roles roles(options.mapping);
  const Json file = parse_tiled(text);
  const Node root(&file);
  Json separate_level;
  Level level;
  if (root["levels"] || root["layerInstances"]) {
    level = read_ldtk(root, options.level, options.read_file, separate_level);
  } else if (root["orientation"] && root["layers"]) {
    if (!options.level.empty()) throw BadLevel("a Tiled map is one level, so --level does not apply");
    level = read_tiled(root, options.read_file);
  } else {
    const char* const instead = root["map"] ? "; it looks like a scenario already" : "";
    throw BadLevel(fmt::format("this is not an LDtk project or level, nor a Tiled map with layers{}", instead));
  }
  if (level.name.empty()) level.name = options.name;

  Json scenario = furnish(level, make_ground(level, options.walls), roles);
  Imported imported{lay_out(scenario), std::move(level.notes)};
  const Loaded loaded = load_scenario(std::move(scenario));
  const auto warnings = loaded ? try_scenario(*loaded) : std::unexpected(loaded.error());
  if (!warnings) throw BadLevel(describe(warnings.error(), "as a scenario"));
  for (const Mistake& warning : *warnings) imported.notes.push_back(warning.pointer + ": " + warning.message);
  return imported;
}

}  // namespace

std::expected<Imported, std::string> import_level(std::string_view text, const ImportOptions& options) {
  try {
    if (text.size() > limits::document_bytes) throw BadLevel(document_body(text).error().front().message);
    return is_xml(text) || is_json(text) ? import_editors_level(text, options) : import_movingai(text, options);
  } catch (const BadLevel& error) {
    return std::unexpected(error.what());
  }
}

}  // namespace undercroft::levels
