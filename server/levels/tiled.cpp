#include "server/levels/tiled.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "server/levels/tile_data.hpp"
#include "server/levels/tmx.hpp"

namespace undercroft::levels {
namespace {

constexpr i64 farthest_cell = 1 << 24;

// A finite layer is one chunk.
template <class Visit>
void for_each_tile(const Node& layer, i64& cells_left, Visit visit) {
  const bool is_chunked = layer["chunks"] || layer["startx"];
  for (const Node& chunk : is_chunked ? layer["chunks"].items() : std::vector{layer}) {
    const i64 left = chunk["x"].whole(-farthest_cell, farthest_cell);
    const i64 top = chunk["y"].whole(-farthest_cell, farthest_cell);
    const i64 width = chunk["width"].whole(1, limits::map_side);
    const i64 count = width * chunk["height"].whole(1, limits::map_side);
    if ((cells_left -= count) < 0) throw BadLevel(fmt::format("it has more than {} tiles", limits::painted_cells));
    const std::vector<u32> values = decode_tiles(chunk["data"], layer, static_cast<std::size_t>(count));
    for (i64 i = 0; i < count; ++i) {
      if (values[i] != 0) visit(static_cast<i32>(left + (i % width)), static_cast<i32>(top + (i / width)), values[i]);
    }
  }
}

class TiledReader {
 public:
  TiledReader(const Node& map, const FileReader& read_file)
      : map_(map),
        read_file_(read_file),
        cell_size_{static_cast<double>(map["tilewidth"].whole(1, 1'000'000)),
                   static_cast<double>(map["tileheight"].whole(1, 1'000'000))} {}

  Level read() {
    read_group(map_, {});
    const Rect area = is_infinite() ? used_area() : finite_area();
    for (const auto& [layer, offset] : tile_layers_) {
      const Tiles blank{.width = area.width,
                        .height = area.height,
                        .origin = {offset.x + (area.x * cell_size_.x), offset.y + (area.y * cell_size_.y)},
                        .cell_size = cell_size_};
      level_.layers.push_back({.name = layer["name"].text(), .read = std::bind_front(read_tiles, layer, area, blank)});
    }
    return std::move(level_);
  }

 private:
  // Its tiles are read when an object first needs one.
  struct Tileset {
    Node unread;
    std::map<double, Node> tiles;
  };

  static Tiles read_tiles(const Node& layer, Rect area, Tiles tiles) {
    tiles.values.resize(static_cast<std::size_t>(area.width) * area.height);
    i64 cells_left = limits::painted_cells;
    for_each_tile(layer, cells_left, [&](i32 x, i32 y, u32 value) {
      if (x < area.x || y < area.y || x >= area.right() || y >= area.bottom()) return;
      tiles.values[(static_cast<std::size_t>(y - area.y) * area.width) + (x - area.x)] = value;
    });
    return tiles;
  }

  [[nodiscard]] bool is_infinite() const {
    return std::ranges::any_of(tile_layers_, [](const auto& each) { return bool{each.first["chunks"]}; });
  }

  [[nodiscard]] Rect finite_area() const {
    return {0, 0, static_cast<i32>(map_["width"].whole(1, limits::map_side)),
            static_cast<i32>(map_["height"].whole(1, limits::map_side))};
  }

  // An infinite map ends where its tiles do.
  Rect used_area() {
    std::optional<Rect> area;
    i64 cells_left = limits::painted_cells;
    for (const auto& [layer, offset] : tile_layers_) {
      if (!layer["chunks"]) continue;
      for_each_tile(layer, cells_left, [&](i32 x, i32 y, u32 /*value*/) {
        const Rect was = area.value_or(Rect{x, y, 1, 1});
        const i32 left = std::min(was.x, x);
        const i32 top = std::min(was.y, y);
        area = {left, top, std::max(was.right(), x + 1) - left, std::max(was.bottom(), y + 1) - top};
      });
    }
    if (!area) throw BadLevel("this infinite map has no tiles");
    if (std::max(area->width, area->height) > limits::map_side) {
      throw BadLevel(fmt::format("its tiles span {} x {} cells, and a map is at most {} x {}", area->width,
                                 area->height, limits::map_side, limits::map_side));
    }
    level_.notes.push_back(fmt::format("the map is infinite: the cell 0, 0 is Tiled's {}, {}", area->x, area->y));
    return *area;
  }

  void read_group(const Node& group, Point offset) {
    for (const Node& layer : group["layers"].items()) {
      const Point shifted{offset.x + layer["offsetx"].number(), offset.y + layer["offsety"].number()};
      const std::string type = layer["type"].text();
      if (type == "tilelayer") tile_layers_.emplace_back(layer, shifted);
      if (type == "imagelayer") level_.notes.push_back("left out the image layer " + layer["name"].text());
      for (const Node& object : layer["objects"].items()) level_.entities.push_back(read_object(object, shifted));
      read_group(layer, shifted);
    }
  }

  // A tileset or a template. One that cannot be read is noted, and taken as empty.
  Node other_file(const std::string& path) {
    const auto [found, is_new] = files_.try_emplace(path);
    try {
      if (is_new) found->second = parse_tiled(read_file_(path));
    } catch (const BadLevel& error) {
      level_.notes.push_back(fmt::format("left out the classes that {} gives: {}", path, error.what()));
    }
    return Node(&found->second);
  }

  std::string class_of_tile(const Node& gid) {
    const auto id = static_cast<double>(decode_tiles(gid, Node(nullptr), 1).front());
    if (tilesets_.empty()) {
      for (const Node& each : map_["tilesets"].items())
        tilesets_.insert_or_assign(each["firstgid"].number(), Tileset{each});
    }
    const auto after = tilesets_.upper_bound(id);
    if (after == tilesets_.begin()) return {};
    auto& [first_id, tileset] = *std::prev(after);
    if (const Node unread = std::exchange(tileset.unread, Node(nullptr))) {
      const Node source = unread["source"] ? other_file(unread["source"].text()) : unread;
      for (const Node& tile : source["tiles"].items()) tileset.tiles.emplace(tile["id"].number(), tile);
    }
    const auto found = tileset.tiles.find(id - first_id);
    return found == tileset.tiles.end() ? "" : found->second["type"].or_else(found->second["class"]).text();
  }

  Entity read_object(const Node& object, Point offset) {
    const Node model = object["template"] ? other_file(object["template"].text())["object"] : Node(nullptr);
    const auto given = [&](std::string_view key) { return object[key].or_else(model[key]); };
    Entity entity{.id = object["id"].text(), .size = {given("width").number(), given("height").number()}};
    std::string kind = given("type").or_else(given("class")).text();
    if (kind.empty() && object["gid"]) kind = class_of_tile(object["gid"]);
    entity.names = {std::move(kind), given("name").text()};
    std::erase(entity.names, "");
    if (entity.names.empty()) entity.names.emplace_back("object with no class or name");

    // Tiled turns an object about its position, which for a tile is its bottom left corner.
    const Point at{offset.x + object["x"].number(), offset.y + object["y"].number()};
    const double angle = given("rotation").number() * std::numbers::pi / 180;
    const auto placed = [&](double x, double y) {
      return Point{at.x + (x * std::cos(angle)) - (y * std::sin(angle)),
                   at.y + (x * std::sin(angle)) + (y * std::cos(angle))};
    };
    const Point opposite = placed(entity.size.x, given("gid") ? -entity.size.y : entity.size.y);
    entity.corner = {std::min(at.x, opposite.x), std::min(at.y, opposite.y)};
    entity.size = {std::abs(opposite.x - at.x), std::abs(opposite.y - at.y)};
    entity.anchor = {(at.x + opposite.x) / 2, (at.y + opposite.y) / 2};
    for (const Node& point : given("polyline").or_else(given("polygon")).items()) {
      entity.route.push_back(placed(point["x"].number(), point["y"].number()));
    }
    if (!entity.route.empty()) entity.anchor = entity.route.front();

    for (const Node& holder : {model, object}) {
      for (const Node& property : holder["properties"].items()) {
        if (property["type"].text() == "object") {
          entity.targets.push_back(property["value"].text());
        } else {
          entity.properties[property["name"].text()] = property["value"].copy();
        }
      }
    }
    return entity;
  }

  Node map_;
  const FileReader& read_file_;
  Point cell_size_;
  Level level_;
  std::vector<std::pair<Node, Point>> tile_layers_;
  std::map<std::string, Json> files_;
  std::map<double, Tileset> tilesets_;  // By the id of the first tile.
};

}  // namespace

Level read_tiled(const Node& map, const FileReader& read_file) {
  if (const std::string orientation = map["orientation"].text(); orientation != "orthogonal") {
    throw BadLevel(fmt::format(
        "this map is {}, and a dungeon's cells are square; in Tiled, set Map > Map Properties > Orientation to "
        "Orthogonal",
        orientation));
  }
  return TiledReader(map, read_file).read();
}

}  // namespace undercroft::levels
