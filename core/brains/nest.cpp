// nest: settles in an open 2 x 3 area.
#include "core/brains/behaviours.hpp"
#include "core/space/ground.hpp"

namespace undercroft {
namespace {

bool settle(const Self& self) {
  const std::optional<Rect> area = room_to_nest(self.world.grid, self.body.cell, self.kind.height);
  if (!area) return false;
  const i32 right = area->right() - 1;
  const i32 bottom = area->bottom() - 1;
  Notes& notes = self.notes();
  notes.has_nest = true;
  notes.plan.waypoint = -1;
  notes.route = {{area->x, area->y}, {right, area->y}, {right, bottom}, {area->x, bottom}};
  self.body.home = self.body.cell;
  self.world.report(EventType::nest, self.body);
  return true;
}

}  // namespace

Behaviour behave(const Self& self, const Nest& /*nest*/) {
  while (!self.body.mind.has_acted) {
    if (!settle(self)) co_return Ending::failed;
    self.body.mind.has_acted = true;
    co_yield self.step_ticks();
  }
  co_return Ending::finished;
}

}  // namespace undercroft
