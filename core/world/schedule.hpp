// The timing wheel: who is due on which tick, in which phase. It can be rebuilt from the creatures alone.
#pragma once

#include <array>
#include <limits>
#include <vector>

#include "core/rules/rules.hpp"
#include "core/world/roster.hpp"

namespace undercroft {

class Schedule {
 public:
  // Whoever waits longer than a lap comes up early, and is simply added again.
  static constexpr u32 lap_ticks = 128;

  // Its slots are the first `size` of `room`. A plain vector would take twice the instructions to add one.
  struct Queue {
    std::vector<Slot> room;
    u32 size = 0;
    u32 most = 0;  // It keeps `spare_slots` beyond these.
  };
  static constexpr u32 spare_slots = 16;  // For whoever takes a queue to read past its end.

  Schedule() = default;
  explicit Schedule(const Rules& rules);

  // For new rules that have as many phases, and leave all who are waiting in theirs.
  void assign_phases(const Rules& rules);

  void add(Creature& creature) {
    Queue& queue = queue_of(creature);
    const u32 place = queue.size;
    if (place == queue.most) [[unlikely]] {
      return grow_and_add(queue, creature);
    }
    queue.room[place] = creature.slot;
    queue.size = place + 1;
    creature.queue_place = place;
  }

  // One for whom nothing is due, such as a thing, waits in no queue.
  static constexpr u32 parked = std::numeric_limits<u32>::max();
  void add_or_park(Creature& creature) {
    if (creature.due_tick() != never) [[likely]] {
      return add(creature);
    }
    creature.queue_place = parked;
  }

  // Call it before changing the creature's ticks or species. False if it has been taken for its turn, and so is in no
  // queue.
  bool remove(Roster& roster, const Creature& creature) {
    Queue& queue = queue_of(creature);
    const u32 place = creature.queue_place;
    if (place >= queue.size || queue.room[place] != creature.slot) return place == parked;
    const Slot last = queue.room[--queue.size];
    queue.room[place] = last;
    roster[last].queue_place = place;
    return true;
  }

  [[nodiscard]] bool has_due(Tick tick, i32 phase) const { return queues_[index(tick, phase)].size != 0; }

  // Empties that queue into `due`, and keeps the memory that `due` had for another.
  void take_due(Tick tick, i32 phase, Queue& due);

 private:
  static std::size_t index(Tick tick, i32 phase) {
    return (static_cast<u32>(phase) * lap_ticks) + (static_cast<u32>(tick) % lap_ticks);
  }

  Queue& queue_of(const Creature& creature) {
    return queues_[first_queue_[creature.species] + (static_cast<u64>(creature.due_tick()) % lap_ticks)];
  }

  void grow_and_add(Queue& queue, Creature& creature);

  std::array<std::size_t, limits::species> first_queue_{};  // By species: that of its phase.
  std::vector<Queue> queues_;
  std::vector<Queue> emptied_;  // Kept for their memory.
};

}  // namespace undercroft
