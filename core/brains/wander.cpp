// wander: a random direction each time.
#include "core/actions/feeding.hpp"
#include "core/actions/loads.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/gait.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

bool eat_any_on(const Self& self, Cell cell) {
  const Slot prey = on_cell(self.world, self.body, self.kind.prey, cell);
  if (prey != no_slot) eat(self, self.world.roster[prey]);
  return prey != no_slot;
}

[[gnu::flatten]] Ticks wander_once(const Self& self, const Wander& wander) {
  World& world = self.world;
  if (world.random.chance(wander.idle_percent, 100)) return rest(self);
  const Direction way = random_way(self);
  const Cell ahead = self.body.cell + way;
  face(self, way);
  if (world.grid.at(ahead) == Terrain::soil) {
    exchange(self, ahead);
    return self.kind.step_ticks;
  }
  const bool bites_ahead = self.kind.bite_cells > 0;
  if (self.is_hungry() && can_step(world.grid, self.body.cell, way, 1)) {
    if ((bites_ahead && eat_any_on(self, ahead)) || eat_any_on(self, self.body.cell)) return self.kind.step_ticks;
  }
  if (!can_step(world.grid, self.body.cell, way, self.kind.height)) return rest(self);
  const Ticks wait = step(self, way);
  if (!bites_ahead && self.is_hungry()) eat_any_on(self, ahead);
  return wait;
}

}  // namespace

Behaviour behave(const Self& self, const Wander& wander) {
  while (true) co_yield wander_once(self, wander);
}

}  // namespace undercroft
