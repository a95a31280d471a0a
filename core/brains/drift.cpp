// drift: straight on until blocked, exchanging with the soil on the way.
#include "core/actions/loads.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/gait.hpp"

namespace undercroft {
namespace {

Ticks drift_once(const Self& turn) {
  const Self self = turn.local();
  const Ticks wait = walk_by_choice(self, Gait::straight);
  exchange_alongside(self);
  return wait;
}

}  // namespace

[[gnu::flatten]] Behaviour behave(const Self& self, const Drift& /*drift*/) {
  while (true) co_yield drift_once(self);
}

}  // namespace undercroft
