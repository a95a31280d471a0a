#include "server/levels/walls.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/rules/vocabulary.hpp"

namespace undercroft::levels {
namespace {

std::optional<Terrain> terrain_called(std::string_view name) {
  for (const std::string_view word : {"walls", "wall", "collisions", "collision"}) {
    if (same_name(name, word)) return Terrain::soil;
  }
  for (const Terrain terrain : {Terrain::soil, Terrain::bedrock, Terrain::crawlway}) {
    if (same_name(name, name_of(terrain))) return terrain;
  }
  return std::nullopt;
}

bool has_wall_value(const TileLayer& layer) {
  return std::ranges::any_of(layer.named_values,
                             [](const auto& each) { return terrain_called(each.name).has_value(); });
}

[[noreturn]] void ask_for_layer(const Level& level, std::string_view cause) {
  throw BadLevel(fmt::format("{}; choose the layer whose cells are soil with --walls: {}", cause,
                             fmt::join(level.layers | std::views::transform(&TileLayer::name), ", ")));
}

// The first of these signs that any layer shows must single one out.
const TileLayer& find_walls(const Level& level) {
  using Sign = bool (*)(const TileLayer&);
  const std::array<Sign, 3> signs{has_wall_value,
                                  [](const TileLayer& layer) { return terrain_called(layer.name) == Terrain::soil; },
                                  [](const TileLayer& layer) { return !layer.is_decoration; }};
  for (const Sign sign : signs) {
    const auto count = std::ranges::count_if(level.layers, sign);
    if (count == 1) return *std::ranges::find_if(level.layers, sign);
    if (count > 1) ask_for_layer(level, fmt::format("{} layers could hold the walls", count));
  }
  ask_for_layer(level, "no layer is marked as walls");
}

u32 value_called(const TileLayer& layer, std::string_view word) {
  std::vector<std::string_view> choices;
  for (const auto& [name, value] : layer.named_values) {
    if (same_name(name, word)) return value;
    choices.push_back(name);
  }
  u32 number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error == std::errc() && end == word.data() + word.size()) return number;
  if (choices.empty()) throw BadLevel(fmt::format("--walls: \"{}\" is not a tile's number", word));
  throw BadLevel("--walls: " + unknown_name("value", word, choices));
}

struct WallChoice {
  const TileLayer* layer = nullptr;
  std::map<u32, Terrain> terrains;  // Other values are floor. If it is empty, every tile is soil.
};

WallChoice choose_walls(const Level& level, std::string_view walls) {
  if (level.layers.empty()) throw BadLevel("it has no layer of tiles");
  const auto layer_called = [&](std::string_view name) {
    const auto is_it = [&](const TileLayer& layer) { return same_name(layer.name, name); };
    if (std::ranges::count_if(level.layers, is_it) > 1) {
      throw BadLevel(fmt::format("several layers are called {}; give the one with the walls a name of its own", name));
    }
    const auto found = std::ranges::find_if(level.layers, is_it);
    return found == level.layers.end() ? nullptr : &*found;
  };
  WallChoice choice{walls.empty() ? &find_walls(level) : layer_called(walls)};
  if (choice.layer != nullptr) {
    for (const auto& [name, value] : choice.layer->named_values) {
      if (const auto terrain = terrain_called(name)) choice.terrains[value] = *terrain;
    }
    return choice;
  }
  const std::size_t colon = walls.rfind(':');
  if (colon != std::string_view::npos) choice.layer = layer_called(walls.substr(0, colon));
  if (choice.layer == nullptr) ask_for_layer(level, fmt::format("no layer is called {}", walls.substr(0, colon)));
  for (const auto word : std::views::split(walls.substr(colon + 1), ',')) {
    choice.terrains[value_called(*choice.layer, std::string_view(word.begin(), word.end()))] = Terrain::soil;
  }
  return choice;
}

}  // namespace

std::optional<Cell> Ground::cell_at(Point point) const {
  const double x = std::floor((point.x - origin.x) / cell_size.x);
  const double y = std::floor((point.y - origin.y) / cell_size.y);
  if (x < 0 || y < 0 || y >= static_cast<double>(rows.size()) || x >= static_cast<double>(rows[0].size())) return {};
  return Cell(static_cast<i32>(x), static_cast<i32>(y));
}

bool Ground::is_floor(Cell cell) const { return rows[cell.y][cell.x] == glyph_of(Terrain::floor); }

Rect Ground::area_of(const Entity& entity) const {
  const auto edge = [](double pixels, double size, std::size_t cells) {
    return static_cast<i32>(std::clamp(std::ceil((pixels / size) - 0.5), 0.0, static_cast<double>(cells)));
  };
  const Point near{entity.corner.x - origin.x, entity.corner.y - origin.y};
  const i32 left = edge(near.x, cell_size.x, rows[0].size());
  const i32 top = edge(near.y, cell_size.y, rows.size());
  Rect area{left, top, edge(near.x + entity.size.x, cell_size.x, rows[0].size()) - left,
            edge(near.y + entity.size.y, cell_size.y, rows.size()) - top};
  const std::optional<Cell> anchor = cell_at(entity.anchor);
  if (!anchor) return area;
  if (area.width <= 0) area = {anchor->x, area.y, 1, area.height};
  if (area.height <= 0) area = {area.x, anchor->y, area.width, 1};
  return area;
}

Ground make_ground(Level& level, std::string_view walls) {
  const auto [layer, terrains] = choose_walls(level, walls);
  const Tiles tiles = layer->read();
  if (std::ssize(tiles.values) != i64{tiles.width} * tiles.height) {
    throw BadLevel(
        fmt::format("the layer {} is damaged: it does not hold {} x {} cells", layer->name, tiles.width, tiles.height));
  }
  Ground ground{.origin = tiles.origin, .cell_size = tiles.cell_size};
  bool has_floor = false;
  for (auto value = tiles.values.begin(); value != tiles.values.end();) {
    for (char& glyph : ground.rows.emplace_back(tiles.width, ' ')) {
      const auto found = terrains.find(*value);
      const Terrain otherwise = terrains.empty() && *value != 0 ? Terrain::soil : Terrain::floor;
      glyph = glyph_of(found != terrains.end() ? found->second : otherwise);
      has_floor |= glyph == glyph_of(Terrain::floor);
      ++value;
    }
  }
  if (!has_floor) {
    level.notes.push_back(fmt::format(
        "every cell of {0} has a tile, so all is soil; to say which tiles are walls, use --walls \"{0}:1,2,3\"",
        layer->name));
  }
  for (const auto& [name, value] : layer->named_values) {
    if (!terrains.empty() && !terrains.contains(value)) level.notes.push_back("took the value " + name + " for floor");
  }
  for (const TileLayer& other : level.layers) {
    if (&other != layer) level.notes.push_back("left out the layer " + other.name);
  }
  return ground;
}

}  // namespace undercroft::levels
