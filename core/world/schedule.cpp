#include "core/world/schedule.hpp"

namespace undercroft {

void Schedule::take_due(Tick tick, i32 phase, std::vector<Slot>& due) {
  due.clear();
  spare_.push_back(std::exchange(due, std::exchange(queues_[index(tick, phase)], {})));
}

void Schedule::make_room(std::vector<Slot>& queue) {
  constexpr std::size_t least_slots = 16;
  if (queue.empty() && !spare_.empty()) {
    queue = std::move(spare_.back());
    spare_.pop_back();
  }
  if (is_full(queue)) queue.reserve(std::max(least_slots, 2 * queue.size()));
}

}  // namespace undercroft
