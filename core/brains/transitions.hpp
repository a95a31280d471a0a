// Tests a state's transitions, and enters states.
#pragma once

#include "core/world/world.hpp"

namespace undercroft {

enum class Ending : u8 { none, finished, failed };

inline bool is_within(const Bounds& bounds, const Creature& body, Tick now) {
  // Below zero if any one of them is.
  const i32 margins = (body.hp - bounds.least_hp) | (bounds.most_hp - body.hp) |
                      (body.nutrient - bounds.least_nutrient) | (body.mana - bounds.least_mana);
  return margins >= 0 && now - body.entered_tick >= bounds.after_ticks;
}

// Takes the first transition whose conditions hold. Returns whether there was one.
bool take_transition(const Self& self, const CompiledState& state, Ending ending);

// `reason` is the number of the transition taken, or `by_order`. The old state's frame is the caller's to drop.
void enter_state(const Self& self, StateId state, u8 reason);

// Makes the state's behaviour start again from its beginning, with the target or cell that it was given.
void restart_behaviour(Creature& creature);

// Forgets what its behaviour had decided, but for the target or cell that it was given.
void clear_plan(Creature& creature);

// If the state's behaviour lasts a set time, that time runs from `tick`. The time in the state runs on.
void restart_timer(Creature& creature, const CompiledState& state, Tick tick);

// Why it is in its state, in words.
std::string_view reason_of(const Kind& kind, const Mind& mind);

}  // namespace undercroft
