// The timing wheel: who is due on which tick, in which phase. It can be rebuilt from the creatures alone.
#pragma once

#include <limits>
#include <vector>

#include "core/base/lists.hpp"
#include "core/world/roster.hpp"

namespace undercroft {

class Schedule {
 public:
  // Whoever waits longer than a lap comes up early, and is simply added again.
  static constexpr u32 lap_ticks = 128;

  explicit Schedule(i32 phases = 1) : queues_(static_cast<std::size_t>(lap_ticks) * phases) {}

  void add(Creature& creature, i32 phase) {
    std::vector<Slot>& queue = queues_[index(creature.due_tick(), phase)];
    if (is_full(queue)) [[unlikely]] {
      make_room(queue);
    }
    const auto place = static_cast<u32>(queue.size());
    push_into_room(queue, creature.slot);
    creature.queue_place = place;
  }

  // One for whom nothing is due, such as a thing, waits in no queue.
  static constexpr u32 parked = std::numeric_limits<u32>::max();
  void add_or_park(Creature& creature, i32 phase) {
    if (creature.due_tick() != never) [[likely]] {
      return add(creature, phase);
    }
    creature.queue_place = parked;
  }

  // Call it before changing the creature's ticks. False if it has been taken for its turn, and so is in no queue.
  bool remove(Roster& roster, const Creature& creature, i32 phase) {
    std::vector<Slot>& queue = queues_[index(creature.due_tick(), phase)];
    const u32 place = creature.queue_place;
    if (place >= queue.size() || queue[place] != creature.slot) return place == parked;
    queue[place] = queue.back();
    roster[queue[place]].queue_place = place;
    queue.pop_back();
    return true;
  }

  [[nodiscard]] bool has_due(Tick tick, i32 phase) const { return !queues_[index(tick, phase)].empty(); }

  // Empties that queue into `due`, and keeps the memory that `due` had for another.
  void take_due(Tick tick, i32 phase, std::vector<Slot>& due);

 private:
  static std::size_t index(Tick tick, i32 phase) {
    return (static_cast<std::size_t>(phase) * lap_ticks) + (static_cast<u64>(tick) % lap_ticks);
  }

  void make_room(std::vector<Slot>& queue);

  std::vector<std::vector<Slot>> queues_;
  std::vector<std::vector<Slot>> spare_;
};

}  // namespace undercroft
