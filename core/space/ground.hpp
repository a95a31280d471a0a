// Questions about the terrain around a cell. A `spot` is a cell's index in the grid.
#pragma once

#include <optional>

#include "core/world/world.hpp"

namespace undercroft {

inline Ways ways_of(const Kind& kind) {
  static constexpr std::array<Ways, 3> by_movement{straight_ways, 0xff,
                                                   bit_of(Direction::left) | bit_of(Direction::right)};
  return by_movement[std::to_underlying(kind.moves)];
}

Ways work_out_passable_ways(const World& world, const Creature& walker, const Kind& kind);

// Those of all eight ways in which it could step now.
inline Ways passable_ways(const World& world, const Creature& walker, const Kind& kind) {
  const Ways known = world.exits.known(walker.spot, kind.height);
  if (known == 0 || kind.ground != 0) [[unlikely]] {
    return work_out_passable_ways(world, walker, kind);
  }
  return known;
}

// The same of those in which its species moves.
inline Ways open_ways(const World& world, const Creature& walker, const Kind& kind) {
  return passable_ways(world, walker, kind) & ways_of(kind);
}
inline Ways open_ways(const Self& self) { return open_ways(self.world, self.body, self.kind); }

inline bool can_step(const Self& self, Direction way) {
  return ((passable_ways(self.world, self.body, self.kind) >> std::to_underlying(way)) & 1U) != 0;
}

// The ways in which it can see and reach, low or not.
inline Ways clear_ways(const World& world, const Creature& looker) {
  return world.exits.from(world.grid, looker.spot, 1);
}

// Which of the four spots beside that one, or that far from it along its row and column, pass a test.
template <class Test>
Ways sides_where(const Grid& grid, u32 spot, Test test, u32 away = 1) {
  const u32 stride = away * grid.stride();
  return Ways{test(spot - stride)} | (Ways{test(spot + stride)} << 1U) | (Ways{test(spot + away)} << 2U) |
         (Ways{test(spot - away)} << 3U);
}

inline Ways open_sides(const Grid& grid, Cell cell, i32 height) {
  return sides_where(grid, grid.index(cell), [&](u32 side) { return has_room(grid.terrain[side], height); });
}

inline Ways soil_sides(const Grid& grid, Cell cell) {
  return sides_where(grid, grid.index(cell), [&](u32 side) { return grid.terrain[side] == Terrain::soil; });
}

// Whether only open cells lie between the two. It is the same both ways, and does not pass between two corners.
bool has_clear_line(const Grid& grid, Cell from, Cell to);

// An open area of 3 x 2 or 2 x 3 cells that holds `cell`.
std::optional<Rect> room_to_nest(const Grid& grid, Cell cell, i32 height);

}  // namespace undercroft
