// breed, become and seed: the behaviours that act once, and move a life on a stage.
#include "core/actions/feeding.hpp"
#include "core/actions/life.hpp"
#include "core/actions/loads.hpp"
#include "core/brains/behaviours.hpp"

namespace undercroft {
namespace {

const Kind& product_of(const Self& self) { return self.world.rules->kinds[self.step().product]; }

void sow(const Self& self, const Seed& seed) {
  for (i32 left = std::min(seed.most, self.body.load(seed.resource) / seed.cost); left > 0; --left) {
    Creature* young = bear(self.world, product_of(self), self.body.cell, BirthCause::seeded, &self.body);
    if (young != nullptr) hand_over(self.world, self.body, *young, seed.resource, 1);
  }
}

}  // namespace

Behaviour behave(const Self& self, const Breed& /*breed*/) {
  while (!self.body.mind.has_acted) {
    if (!try_to_breed(self)) co_return Ending::failed;
    self.body.mind.has_acted = true;
    co_yield self.step_ticks();
  }
  co_return Ending::finished;
}

Behaviour behave(const Self& self, const Become& become) {
  while (self.kind.side != Side::hero && self.world.grid.fits(self.body.cell, product_of(self).height)) {
    const Kind& into = product_of(self);
    transform(self.world, self.body, into, become.keeps_hp ? self.body.hp : into.hp, "matured");
    co_yield into.step_ticks;
  }
  co_return Ending::failed;
}

Behaviour behave(const Self& self, const Seed& seed) {
  while (true) {
    sow(self, seed);
    die(self.world, self.body, DeathCause::withered);
    co_yield self.step_ticks();
  }
}

}  // namespace undercroft
