#include "core/brains/turns.hpp"

namespace undercroft {

void Turns::begin(World& world, i32 phase) {
  constexpr std::size_t many_cells = 32768;  // Such a map has at least five rows, counting its rim.
  world.schedule.take_due(world.tick, phase, due_);
  world.random.shuffle(std::span(due_));
  const std::size_t turns = due_.size();
  // Stand-ins at the end spare those who look ahead a bounds check.
  due_.resize(turns + (2 * lead), no_slot);
  next_ = due_.data();
  end_ = next_ + turns;
  is_ground_far_ = world.grid.size() > many_cells && turns > 2 * lead;
}

// It was due only to decay, or else the tick's budget is spent and its action waits for the next.
[[gnu::noinline]] void Turns::sit_out() {
  const Self& self = self_;
  decay_if_due(self);
  requeue(std::max(self.body.wake_tick, self.world.tick + 1));
}

}  // namespace undercroft
