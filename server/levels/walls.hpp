// Decides which of a level's layers holds the walls, and makes the terrain from it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/levels/level.hpp"

namespace undercroft::levels {

struct Ground {
  std::vector<std::string> rows;
  Point origin;
  Point cell_size;

  // None for a point off the map.
  [[nodiscard]] std::optional<Cell> cell_at(Point point) const;
  [[nodiscard]] bool is_floor(Cell cell) const;
  // The cells whose centres an entity covers, or else the one that it stands on.
  [[nodiscard]] Rect area_of(const Entity& entity) const;
};

// `walls` is LAYER, LAYER:VALUE,VALUE..., or empty to have it found. Notes the other layers. Throws BadLevel.
Ground make_ground(Level& level, std::string_view walls);

}  // namespace undercroft::levels
