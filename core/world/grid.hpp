// The ground: terrain, what the soil holds, and lichen.
#pragma once

#include <vector>

#include "core/base/geometry.hpp"
#include "core/rules/vocabulary.hpp"

namespace undercroft {

// Each layer runs row by row and has a rim of bedrock one cell wide, so that a neighbour needs no bounds check.
struct Grid {
  i32 width = 0;
  i32 height = 0;
  std::vector<Terrain> terrain;
  std::vector<u16> nutrient;
  std::vector<u16> mana;
  std::vector<Tick> lichen;    // When each cell's lichen is grown, or `never`. Empty on a map with none.
  std::vector<u8> footprints;  // How often heroes have entered each cell. Empty while there are none.

  static Grid filled(i32 width, i32 height, Terrain with);

  [[nodiscard]] i32 stride() const { return width + 2; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(stride()) * (height + 2); }
  [[nodiscard]] Rect bounds() const { return {0, 0, width, height}; }
  [[nodiscard]] bool contains(Cell cell) const { return bounds().contains(cell); }
  [[nodiscard]] u32 index(Cell cell) const { return static_cast<u32>(((cell.y + 1) * stride()) + cell.x + 1); }

  // These take a cell of the map or its rim.
  [[nodiscard]] Terrain at(Cell cell) const { return terrain[index(cell)]; }
  [[nodiscard]] bool fits(Cell cell, i32 creature_height) const { return has_room(at(cell), creature_height); }
  [[nodiscard]] Tick lichen_tick(Cell cell) const { return lichen.empty() ? never : lichen[index(cell)]; }

  std::vector<u16>& layer(Resource resource) { return resource == Resource::nutrient ? nutrient : mana; }
  [[nodiscard]] const std::vector<u16>& layer(Resource resource) const {
    return resource == Resource::nutrient ? nutrient : mana;
  }

  // Also clears what the new terrain cannot hold. The books are the caller's to keep.
  void set_terrain(Cell cell, Terrain to);
  void plant_lichen(Cell cell, Tick grown_tick);

  static constexpr auto fields() {
    return field_table(field("width", &Grid::width), field("height", &Grid::height), field("terrain", &Grid::terrain),
                       field("nutrient", &Grid::nutrient), field("mana", &Grid::mana), field("lichen", &Grid::lichen),
                       field("footprints", &Grid::footprints));
  }
};

}  // namespace undercroft
