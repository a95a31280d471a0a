// Cells, directions and rectangles. x grows rightwards and y downwards.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "core/base/names.hpp"
#include "core/base/units.hpp"

namespace undercroft {

struct Cell {
  i16 x = 0;
  i16 y = 0;

  constexpr Cell() = default;
  constexpr Cell(i32 column, i32 row) : x(static_cast<i16>(column)), y(static_cast<i16>(row)) {}
  bool operator==(const Cell&) const = default;
};

inline constexpr Cell nowhere{-1, -1};

// The first four are in the order in which a hero breaks ties. Each differs from its opposite in the lowest bit.
enum class Direction : u8 { up, down, right, left, up_right, down_left, down_right, up_left };
constexpr auto names_of(Direction /*tag*/) {
  return names("up", "down", "right", "left", "up_right", "down_left", "down_right", "up_left");
}

inline constexpr std::array four_ways{Direction::up, Direction::down, Direction::right, Direction::left};
inline constexpr std::array<Cell, 8> offsets{{{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, 1}, {1, 1}, {-1, -1}}};

constexpr Cell offset_of(Direction way) { return offsets[std::to_underlying(way)]; }
constexpr Direction opposite(Direction way) { return static_cast<Direction>(std::to_underlying(way) ^ 1U); }
constexpr Cell operator+(Cell cell, Direction way) { return {cell.x + offset_of(way).x, cell.y + offset_of(way).y}; }

// The same as `cell + way` where that is on a map, in one addition.
inline Cell beside(Cell cell, Direction way) {
  static constexpr auto packed = [] {
    std::array<i32, offsets.size()> all{};
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = (offsets[i].y * 0x10000) + offsets[i].x;
    return all;
  }();
  return std::bit_cast<Cell>(std::bit_cast<i32>(cell) + packed[std::to_underlying(way)]);
}

inline i32 distance(Cell from, Cell to) { return std::abs(from.x - to.x) + std::abs(from.y - to.y); }

// The one of the four ways that points most nearly at `to`.
inline Direction direction_to(Cell from, Cell to) {
  if (std::abs(to.x - from.x) > std::abs(to.y - from.y)) return to.x > from.x ? Direction::right : Direction::left;
  return to.y > from.y ? Direction::down : Direction::up;
}

struct Rect {
  i32 x = 0;
  i32 y = 0;
  i32 width = 0;
  i32 height = 0;

  static constexpr Rect around(Cell centre, i32 radius) {
    return {centre.x - radius, centre.y - radius, (2 * radius) + 1, (2 * radius) + 1};
  }
  [[nodiscard]] constexpr i32 right() const { return x + width; }
  [[nodiscard]] constexpr i32 bottom() const { return y + height; }
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.x >= x && cell.x < right() && cell.y >= y && cell.y < bottom();
  }
  // This one may be of any size, since the largest width is a natural way to say "all the rest".
  [[nodiscard]] constexpr Rect clipped_to(const Rect& bounds) const {
    const i32 left = std::max(x, bounds.x);
    const i32 top = std::max(y, bounds.y);
    const auto length = [](i32 from, i64 end, i64 bound) {
      return static_cast<i32>(std::max<i64>(0, std::min(end, bound) - from));
    };
    return {left, top, length(left, i64{x} + width, bounds.right()), length(top, i64{y} + height, bounds.bottom())};
  }
  template <class Visit>
  constexpr void for_each_cell(Visit visit) const {
    for (i32 row = y; row < bottom(); ++row) {
      for (i32 column = x; column < right(); ++column) visit(Cell{column, row});
    }
  }
  auto operator<=>(const Rect&) const = default;
};

}  // namespace undercroft
