// Where creatures are stored, side by side, and how one is found by its id.
#pragma once

#include <new>
#include <span>
#include <vector>

#include "core/base/limits.hpp"
#include "core/world/creature.hpp"

namespace undercroft {

class Roster {
 public:
  // The slots of those who die are not free until the phase ends, and by then each of the living may have had young.
  static constexpr std::size_t most_slots = 16 * std::size_t{limits::creatures};

  Creature& operator[](Slot slot) { return creatures_[slot]; }
  const Creature& operator[](Slot slot) const { return creatures_[slot]; }

  // Call this before each turn or command. No creature then moves in memory until more have been added than one
  // action can bring about.
  void make_room() {
    if (is_nearly_full()) [[unlikely]] {
      grow();
    }
  }
  [[nodiscard]] bool is_nearly_full() const { return free_.size() < most_births_per_action; }

  // For an empty roster that is about to take this many. Growing instead would hold them twice for a moment.
  void reserve(std::size_t count);

  // Every field but its id and slot has its default, whoever had the slot before. Ids must come in rising order.
  Creature& add(CreatureId id) {
    if (free_.empty()) [[unlikely]] {
      grow();
    }
    const Slot slot = free_.back();
    free_.pop_back();
    if (!free_.empty()) {  // The next birth then does not wait for memory.
      __builtin_prefetch(&creatures_[free_.back()].wake_tick);
      __builtin_prefetch(&creatures_[free_.back()].id);
    }
    if (is_indexed_) [[unlikely]] {
      add_to_index({id, slot});
    }
    Creature& creature = *new (&creatures_[slot]) Creature;
    creature.slot = slot;
    creature.id = id;
    return creature;
  }

  // Lets dead creatures' slots be used again.
  void release(std::span<const Slot> slots);

  // `no_slot` if it is not alive.
  [[nodiscard]] Slot find(CreatureId id) const;
  [[nodiscard]] bool holds(Slot slot, CreatureId id) const {
    return creatures_[slot].id == id && creatures_[slot].is_alive;
  }
  [[nodiscard]] std::size_t slots() const { return creatures_.size(); }

  // The living, in order of id.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Entry& entry : index()) {
      if (holds(entry.slot, entry.id)) visit(creatures_[entry.slot]);
    }
  }

  // The same in the order of their slots, which is quicker but must not show in any result.
  template <class Visit>
  void for_each_in_any_order(Visit visit) const {
    for (const Creature& creature : creatures_) {
      if (creature.is_alive && creature.id != nobody) visit(creature);
    }
  }

 private:
  static constexpr std::size_t most_births_per_action = std::max(limits::skill_targets, limits::young) + 2;
  struct Entry {
    CreatureId id;
    Slot slot;
  };

  void grow();
  [[nodiscard]] const std::vector<Entry>& index() const;
  void add_to_index(Entry entry);

  std::vector<Creature> creatures_{1};  // The first stands for `no_slot`.
  std::vector<Slot> free_;
  // In order of id, and kept only once somebody has asked. The entries of the dead stay until it is full.
  mutable std::vector<Entry> index_;
  mutable bool is_indexed_ = false;
};

}  // namespace undercroft
