// Tests conditions, for transitions, reactions and questions from outside.
#pragma once

#include <algorithm>
#include <span>

#include "core/actions/upkeep.hpp"
#include "core/brains/transitions.hpp"
#include "core/world/world.hpp"

namespace undercroft {

struct Situation {
  const World& world;
  World* changeable = nullptr;  // The same world, unless it must be left as it is.
  const Creature* self = nullptr;
  const Creature* subject = nullptr;
  const Creature* target = nullptr;
  Cell event_cell = nowhere;
  Ending ending = Ending::none;

  [[nodiscard]] Cell here() const { return self == nullptr ? event_cell : self->cell; }
  [[nodiscard]] SpeciesSet members(const CompiledGroup& group) const {
    return self == nullptr ? group.fixed : world.kind_of(*self).members(group);
  }
  // The event's target, or failing that its own.
  [[nodiscard]] const Creature* aimed_at() const;
  [[nodiscard]] Situation of(const Creature& other) const {
    return {world, changeable, &other, subject, aimed_at(), event_cell};
  }
};

bool holds_other_than_var(const Situation& situation, const Test& test);

// Most conditions of reactions are on a variable.
inline bool holds(const Situation& situation, const Test& test) {
  if (test.sense != Sense::var) return holds_other_than_var(situation, test);
  const auto number = situation.self == nullptr ? std::nullopt : read_var(situation.world, *situation.self, test.value);
  return number && test.bounds.contains(*number);
}

inline bool all_hold(const Situation& situation, std::span<const Test> tests) {
  return std::ranges::all_of(tests, [&](const Test& test) { return holds(situation, test); });
}

// Who is sought, and where.
struct Scan {
  SpeciesSet species;
  Cell centre;
  std::optional<i32> radius;
  bool needs_sight = false;
  std::span<const Test> tests;
};

// Adds those who fit it, but for `self`, in no stated order. It may stop once there are `enough`.
void find_creatures(const Situation& situation, const Scan& scan, std::vector<Slot>& found, std::size_t enough);

}  // namespace undercroft
