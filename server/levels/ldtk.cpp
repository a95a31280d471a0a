#include "server/levels/ldtk.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/limits.hpp"
#include "core/base/names.hpp"

namespace undercroft::levels {
namespace {

Node pick_level(const Node& project, std::string_view wanted) {
  std::vector<Node> levels = project["identifier"] ? std::vector{project} : project["levels"].items();
  for (const Node& world : project["worlds"].items()) {
    std::ranges::copy(world["levels"].items(), std::back_inserter(levels));
  }
  if (levels.empty()) throw BadLevel("this LDtk project has no level");
  if (levels.size() == 1 && wanted.empty()) return levels.front();
  std::vector<std::string> choices;
  for (const Node& level : levels) {
    choices.push_back(level["identifier"].text());
    if (same_name(choices.back(), wanted)) return level;
  }
  const std::string cause =
      wanted.empty() ? fmt::format("there are {} levels", levels.size()) : fmt::format("no level is called {}", wanted);
  throw BadLevel(fmt::format("{}; choose with --level: {}", cause, fmt::join(choices, ", ")));
}

Point pair_of(const Node& node) {
  const std::vector<Node> items = node.items();
  return items.size() == 2 ? Point{items[0].number(), items[1].number()} : Point{};
}

Point offset_of_layer(const Node& layer) {
  return {layer["__pxTotalOffsetX"].number(), layer["__pxTotalOffsetY"].number()};
}

double grid_size_of(const Node& layer) { return static_cast<double>(layer["__gridSize"].whole(1, 1'000'000)); }

Tiles read_ldtk_tiles(const Node& layer) {
  const double size = grid_size_of(layer);
  Tiles tiles{.width = static_cast<i32>(layer["__cWid"].whole(1, limits::map_side)),
              .height = static_cast<i32>(layer["__cHei"].whole(1, limits::map_side)),
              .origin = offset_of_layer(layer),
              .cell_size = {size, size},
              .values = layer["intGridCsv"].tile_values()};
  if (layer["__type"].text() == "IntGrid") return tiles;
  tiles.values.assign(static_cast<std::size_t>(tiles.width) * tiles.height, 0);
  for (const std::string_view list : {"gridTiles", "autoLayerTiles"}) {
    for (const Node& tile : layer[list].items()) {
      const Point at = pair_of(tile["px"]);
      const double x = std::floor(at.x / size);
      const double y = std::floor(at.y / size);
      if (x < 0 || y < 0 || x >= tiles.width || y >= tiles.height) continue;
      // LDtk counts tiles from 0, where Tiled counts from 1.
      tiles.values[static_cast<std::size_t>((y * tiles.width) + x)] = static_cast<u32>(tile["t"].whole(0, 1 << 28)) + 1;
    }
  }
  return tiles;
}

TileLayer read_ldtk_layer(const Node& layer, const Node& project) {
  TileLayer read{.name = layer["__identifier"].text(),
                 .is_decoration = layer["__type"].text() == "AutoLayer",
                 .read = [layer] { return read_ldtk_tiles(layer); }};
  for (const Node& definition : project["defs"]["layers"].items()) {
    if (definition["identifier"].text() != read.name) continue;
    for (const Node& value : definition["intGridValues"].items()) {
      if (!value["identifier"]) continue;
      read.named_values.push_back({value["identifier"].text(), static_cast<u32>(value["value"].whole(0, 1 << 28))});
    }
  }
  return read;
}

void read_ldtk_field(const Node& field, const Node& layer, Entity& entity) {
  const std::string type = field["__type"].text();
  const Node value = field["__value"];
  if (type.contains("EntityRef")) {
    for (const Node& target : value.items()) entity.targets.push_back(target["entityIid"].text());
  } else if (type == "Point" || type == "Array<Point>") {
    const Point offset = offset_of_layer(layer);
    for (const Node& point : value.items()) {
      entity.route.push_back({offset.x + ((point["cx"].number() + 0.5) * grid_size_of(layer)),
                              offset.y + ((point["cy"].number() + 0.5) * grid_size_of(layer))});
    }
  } else {
    const std::string name = field["__identifier"].text();
    // An Item of the type Key is a key.
    if (same_name(name, "type") && value.is_text()) entity.names.push_back(value.text());
    entity.properties[name] = value.copy();
  }
}

Entity read_ldtk_entity(const Node& instance, const Node& layer) {
  const Point offset = offset_of_layer(layer);
  const Point at = pair_of(instance["px"]);
  const Point pivot = pair_of(instance["__pivot"]);
  Entity entity{.id = instance["iid"].text(),
                .names = {instance["__identifier"].text()},
                .size = {instance["width"].number(), instance["height"].number()}};
  entity.corner = {offset.x + at.x - (pivot.x * entity.size.x), offset.y + at.y - (pivot.y * entity.size.y)};
  // A pivot on the right or the bottom edge lies in the next cell, so it is moved a little inwards.
  entity.anchor = {offset.x + at.x - (pivot.x >= 1 ? 0.5 : 0), offset.y + at.y - (pivot.y >= 1 ? 0.5 : 0)};
  for (const Node& field : instance["fieldInstances"].items()) read_ldtk_field(field, layer, entity);
  return entity;
}

}  // namespace

Level read_ldtk(const Node& project, std::string_view wanted, const FileReader& read_file, Json& spare) {
  Node source = pick_level(project, wanted);
  Level level{.name = source["identifier"].text()};
  if (!source["layerInstances"] && source["externalRelPath"]) {
    spare = parse_level_json(read_file(source["externalRelPath"].text()));
    source = Node(&spare);
  }
  for (const Node& layer : source["layerInstances"].items()) {
    if (layer["__type"].text() != "Entities") level.layers.push_back(read_ldtk_layer(layer, project));
    for (const Node& instance : layer["entityInstances"].items()) {
      level.entities.push_back(read_ldtk_entity(instance, layer));
    }
  }
  return level;
}

}  // namespace undercroft::levels
