#include "core/space/ground.hpp"

#include <tuple>

namespace undercroft {

Ways work_out_passable_ways(const World& world, const Creature& walker, const Kind& kind) {
  const Exits& exits = kind.ground == 0 ? world.exits : world.grounds[kind.ground - 1].exits;
  return exits.from(world.ground_of(kind), walker.spot, kind.height);
}

bool has_clear_line(const Grid& grid, Cell from, Cell to) {
  if (std::tie(to.y, to.x) < std::tie(from.y, from.x)) std::swap(from, to);
  const i32 across = std::abs(to.x - from.x);
  const i32 down = to.y - from.y;
  const i32 x_step = to.x > from.x ? 1 : -1;
  i32 error = across - down;
  for (Cell at = from; at != to;) {
    const i32 dx = 2 * error > -down ? x_step : 0;
    const i32 dy = 2 * error < across ? 1 : 0;
    error += (dy * across) - (std::abs(dx) * down);
    const bool is_pinched = dx != 0 && dy != 0 && !grid.fits({at.x + dx, at.y}, 1) && !grid.fits({at.x, at.y + dy}, 1);
    at = {at.x + dx, at.y + dy};
    if (is_pinched || (at != to && !grid.fits(at, 1))) return false;
  }
  return true;
}

std::optional<Rect> room_to_nest(const Grid& grid, Cell cell, i32 height) {
  // Any such area gives the cell an open side along each axis, which rules out a corridor at once.
  const Ways open = open_sides(grid, cell, height);
  if ((open & 0b0011U) == 0 || (open & 0b1100U) == 0) return std::nullopt;

  const auto is_all_open = [&](Rect area) {
    bool all = area.clipped_to(grid.bounds()) == area;
    area.for_each_cell([&](Cell each) { all = all && grid.fits(each, height); });
    return all;
  };
  for (const Cell size : {Cell{3, 2}, Cell{2, 3}}) {
    for (i32 y = cell.y - size.y + 1; y <= cell.y; ++y) {
      for (i32 x = cell.x - size.x + 1; x <= cell.x; ++x) {
        if (const Rect area{x, y, size.x, size.y}; is_all_open(area)) return area;
      }
    }
  }
  return std::nullopt;
}

}  // namespace undercroft
