// graze: walks about, and eats lichen when hungry.
#include "core/actions/feeding.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/gait.hpp"

namespace undercroft {
namespace {

Ticks graze_once(const Self& self, const Graze& graze) {
  const Ticks wait = walk(self, graze.gait);
  if (self.is_hungry()) graze_here(self);
  if (graze.breeds) try_to_breed(self);
  return wait;
}

}  // namespace

[[gnu::flatten]] Behaviour behave(const Self& self, const Graze& graze) {
  while (true) co_yield graze_once(self, graze);
}

}  // namespace undercroft
