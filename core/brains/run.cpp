// run: straight at a target, or along a direction, with no search.
#include "core/actions/move.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/travel.hpp"

namespace undercroft {
namespace {

std::optional<Direction> way_to_run(const Self& self, const Run& run, std::optional<Cell> aim) {
  const Cell here = self.body.cell;
  const Ways open = open_ways(self);
  if (!aim) {
    const Direction way = run.direction.value_or(self.body.facing);
    return (open & bit_of(way)) != 0 ? std::optional(way) : std::nullopt;
  }
  // Along the longer axis, or failing that the shorter.
  for (const Cell point : {*aim, Cell{aim->x, here.y}, Cell{here.x, aim->y}}) {
    if (const Direction way = direction_to(here, point); point != here && (open & bit_of(way)) != 0) return way;
  }
  return std::nullopt;
}

}  // namespace

Behaviour behave(const Self& self, const Run& run) {
  while (true) {
    if (run.lock_cells > 0) lock_enemy(self, run.lock_cells, Sight::clear_line);
    const std::optional<Cell> aim = aim_of(self);
    if (aim && distance(self.body.cell, *aim) <= (self.plan().target == nobody ? 0 : 1)) co_return Ending::finished;
    const std::optional<Direction> way = way_to_run(self, run, aim);
    if (!way) co_return Ending::failed;
    const Ticks wait = step(self, *way);
    co_yield wait;
  }
}

}  // namespace undercroft
