// The open ways out of each cell. It is a cache of the terrain, filled in as cells are asked about.
#pragma once

#include <array>
#include <vector>

#include "core/world/grid.hpp"

namespace undercroft {

// A set of directions, a bit each.
using Ways = u32;
inline constexpr Ways straight_ways = 0b1111;
constexpr Ways bit_of(Direction way) { return Ways{1} << std::to_underlying(way); }

// A `spot` is the index of a cell in the grid.
class Exits {
 public:
  Exits() = default;
  explicit Exits(const Grid& grid);

  // What a step that way adds to a spot.
  [[nodiscard]] i32 offset(Direction way) const { return offsets_[std::to_underlying(way)]; }

  // Those of all eight ways in which a creature of that height can step. It cannot squeeze between two corners.
  [[nodiscard]] Ways from(const Grid& grid, u32 spot, i32 height) const {
    const Ways ways = known(spot, height);
    if (ways == 0) [[unlikely]] {
      return work_out(grid, spot, height);
    }
    return ways;
  }
  // The same, or none if it has not been asked for yet.
  [[nodiscard]] Ways known(u32 spot, i32 height) const { return known_[spot][static_cast<std::size_t>(height) - 1]; }

  // Call it when the terrain there has changed.
  void forget_around(u32 spot);

  [[nodiscard]] const void* address_of(u32 spot) const { return &known_[spot]; }  // For prefetching.

 private:
  using ByHeight = std::array<u8, hero_height>;

  Ways work_out(const Grid& grid, u32 spot, i32 height) const;

  std::array<i32, offsets.size()> offsets_{};
  mutable std::vector<ByHeight> known_;  // By spot. 0 is none, or not yet known.
};

}  // namespace undercroft
