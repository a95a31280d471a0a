#include "core/world/schedule.hpp"

namespace undercroft {

Schedule::Schedule(const Rules& rules) : queues_(index(0, rules.phases)) { assign_phases(rules); }

void Schedule::assign_phases(const Rules& rules) {
  for (const Kind& kind : rules.kinds) first_queue_[kind.id] = index(0, kind.phase);
}

void Schedule::take_due(Tick tick, i32 phase, Queue& due) {
  due.size = 0;
  emptied_.push_back(std::exchange(due, std::exchange(queues_[index(tick, phase)], {})));
}

void Schedule::grow_and_add(Queue& queue, Creature& creature) {
  constexpr u32 least_slots = 48;
  if (queue.size == 0 && !emptied_.empty()) {
    queue = std::move(emptied_.back());
    emptied_.pop_back();
  }
  if (queue.size == queue.most) {
    const u32 most = std::max(least_slots, 2 * queue.size);
    queue.room.resize(most + spare_slots);
    queue.most = most;
  }
  creature.queue_place = queue.size;
  queue.room[queue.size++] = creature.slot;
}

}  // namespace undercroft
