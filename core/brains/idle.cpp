// idle: waits.
#include "core/actions/move.hpp"
#include "core/brains/behaviours.hpp"

namespace undercroft {
namespace {

Tick ticks_left(const Self& self, const Idle& idle) {
  if (idle.ticks == 0) return limits::wait_ticks;
  const Tick began = std::max(self.body.entered_tick, self.body.notes ? self.body.notes->plan.again_tick : 0);
  return began + idle.ticks - self.world.tick;
}

// With nothing to watch for, it sleeps the whole time through.
Ticks doze(const Self& self, const Idle& idle) {
  const bool watches = self.state().watched || !self.kind.skills.empty() || self.kind.reach_cells > 1;
  return rest(self, static_cast<Ticks>(
                        std::min<Tick>(ticks_left(self, idle), watches ? self.step_ticks() : limits::wait_ticks)));
}

}  // namespace

Behaviour behave(const Self& self, const Idle& idle) {
  while (ticks_left(self, idle) > 0) co_yield doze(self, idle);
  co_return Ending::finished;
}

}  // namespace undercroft
