#include "core/brains/turns.hpp"

namespace undercroft {

void Turns::begin(World& world, i32 phase) {
  constexpr std::size_t many_cells = 32768;  // Such a map has at least five rows, counting its rim.
  world.schedule.take_due(world.tick, phase, due_);
  const std::span turns(due_.room.data(), due_.size);
  world.random.shuffle(turns);
  next_ = turns.data();
  end_ = next_ + turns.size();
  // Stand-ins at the end spare those who look ahead a bounds check.
  std::fill_n(turns.end(), Schedule::spare_slots, no_slot);
  world.make_room();
  is_ground_far_ = world.grid.size() > many_cells && turns.size() > 2 * lead;
  if (is_ground_far_) {
    const Audience& steps = world.rules->audiences[std::to_underlying(EventType::move)];
    are_holdings_read_ = !(steps.parties & steps.subjects & world.present).empty();
  }
}

// It was due only to decay, or else the tick's budget is spent and its action waits for the next.
[[gnu::noinline]] void Turns::sit_out() {
  const Self& self = self_;
  decay_if_due(self);
  requeue(self, std::max(self.body.wake_tick, self.world.tick + 1));
}

}  // namespace undercroft
