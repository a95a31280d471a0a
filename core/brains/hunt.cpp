// hunt: walks about, and eats prey when hungry.
#include "core/actions/feeding.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/gait.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

// Eats, or steps towards, the nearest prey that it sees. Returns 0 if it did neither.
[[gnu::noinline]] Ticks close_in(World& world, Creature& body) {
  const Self self{world, body};
  const Slot seen =
      along_lines(world, self.body, self.kind.prey, std::max(self.kind.sight_cells, self.kind.bite_cells));
  if (seen == no_slot) return 0;
  Creature& prey = world.roster[seen];
  const Direction way = direction_to(self.body.cell, prey.cell);
  if (distance(self.body.cell, prey.cell) > self.kind.bite_cells) {
    return self.ground().fits(self.body.cell + way, self.kind.height) ? step(self, way) : 0;
  }
  if (prey.cell != self.body.cell) face(self, way);
  if (self.kind.bite_cells > 0) eat(self, prey);
  return self.step_ticks();
}

template <bool Looks>
Ticks hunt_once(const Self& turn, const Hunt& hunt) {
  const Self self = turn.local();
  const bool is_hungry = self.is_hungry();
  Ticks wait = Looks && is_hungry ? close_in(self.world, self.body) : 0;
  if (wait == 0) wait = walk(self, hunt.gait);
  if (is_hungry && (!Looks || self.kind.bite_cells == 0)) eat_any_on(self, self.body.spot);
  if (hunt.breeds) try_to_breed(self);
  return wait;
}

[[gnu::flatten]] Behaviour hunt_blindly(const Self& self, const Hunt& hunt) {
  while (true) co_yield hunt_once<false>(self, hunt);
}

[[gnu::flatten]] Behaviour hunt_by_sight(const Self& self, const Hunt& hunt) {
  while (true) co_yield hunt_once<true>(self, hunt);
}

}  // namespace

Behaviour behave(const Self& self, const Hunt& hunt) {
  return self.kind.sight_cells == 0 && self.kind.bite_cells == 0 ? hunt_blindly(self, hunt) : hunt_by_sight(self, hunt);
}

}  // namespace undercroft
