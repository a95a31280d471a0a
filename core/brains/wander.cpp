// wander: a random direction each time.
#include "core/actions/feeding.hpp"
#include "core/actions/loads.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/gait.hpp"

namespace undercroft {
namespace {

Ticks wander_once(const Self& self, const Wander& wander) {
  World& world = self.world;
  if (world.random.chance(wander.idle_percent, 100)) return rest(self);
  const Direction way = random_way(self);
  const Cell ahead = self.body.cell + way;
  face(self, way);
  if (world.grid.at(ahead) == Terrain::soil) {
    exchange(self, way);
    return self.step_ticks();
  }
  const bool bites_ahead = self.kind.bite_cells > 0;
  if (self.is_hungry() && (clear_ways(world, self.body) & bit_of(way)) != 0) {
    if ((bites_ahead && eat_any_on(self, world.grid.index(ahead))) || eat_any_on(self, self.body.spot))
      return self.step_ticks();
  }
  if (!can_step(self, way)) return rest(self);
  const Ticks wait = step(self, way);
  if (!bites_ahead && self.is_hungry()) eat_any_on(self, self.body.spot);
  return wait;
}

}  // namespace

[[gnu::flatten]] Behaviour behave(const Self& self, const Wander& wander) {
  while (true) co_yield wander_once(self, wander);
}

}  // namespace undercroft
