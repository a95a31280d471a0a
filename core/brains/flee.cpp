// flee: away from the nearest enemy or predator.
#include "core/brains/behaviours.hpp"
#include "core/brains/gait.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

Ways ways_away(const Self& self, Cell threat) {
  const Cell here = self.body.cell;
  Ways away = 0;
  for (Ways left = open_ways(self); left != 0; left &= left - 1) {
    const auto way = static_cast<Direction>(std::countr_zero(left));
    if (distance(here + way, threat) > distance(here, threat)) away |= bit_of(way);
  }
  return away;
}

}  // namespace

Behaviour behave(const Self& self, const Flee& flee) {
  while (true) {
    const SpeciesSet feared = self.kind.enemies | self.kind.predators;
    const Slot threat = nearest(self.world, self.body, feared, flee.safe_cells, Sight::through_walls);
    if (threat == no_slot) co_return Ending::finished;
    const Ways away = ways_away(self, self.world.roster[threat].cell);
    if (away == 0) co_return Ending::failed;
    co_yield step(self, any_of(self, away));
  }
}

}  // namespace undercroft
