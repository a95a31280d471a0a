// What mechanics add to a life: variables, statuses, timers, the commands of states, and cells that things block.
#pragma once

#include <optional>
#include <span>

#include "core/world/world.hpp"

namespace undercroft {

// A variable is three reads away from its creature, each of which may wait for memory. Call this before each of a line
// of creatures, with `ahead(n)` for the one that many places on. It asks for one read each of three of them.
inline constexpr std::size_t holdings_lead = 9;
template <class Ahead>
[[gnu::always_inline]] inline void prefetch_holdings(Ahead ahead) {
  __builtin_prefetch(&ahead(holdings_lead).holdings);
  if (const Holdings* second = ahead(holdings_lead * 2 / 3).holdings.get()) {
    __builtin_prefetch(&second->vars);
    __builtin_prefetch(&second->alarm_tick);
  }
  if (const Holdings* first = ahead(holdings_lead / 3).holdings.get()) {
    // Asking for a null address costs a walk of the page tables.
    const auto or_itself = [first](const void* items) { return items != nullptr ? items : first; };
    __builtin_prefetch(or_itself(first->vars.data()));
    __builtin_prefetch(or_itself(first->fired.data()));
  }
}

// Nothing, if its species has no such variable.
inline std::optional<i32> read_var(const World& world, const Creature& creature, VarId var) {
  if (var < first_declared_var) return creature.load(static_cast<Resource>(var));
  const std::optional<std::size_t> place = world.kind_of(creature).find_var(var);
  return place ? std::optional(creature.holdings->vars[*place]) : std::nullopt;
}

// The values for the declared numbers: those of the same name among `earlier`, and otherwise their starting ones.
std::vector<i32> carry_over(const Named<i32>& declared, const Named<i32>& earlier, std::span<const i32> values);

// For a creature that has just come into the world or, with `from`, has just become its species.
void take_up_species(World& world, Creature& creature, const Kind* from);

// For a creature that has just come into its state, from `left` if that was of the same brain.
void take_up_state(World& world, Creature& creature, const CompiledState* left);

const HeldStatus* find_held(const Creature& creature, StatusId status);
// `ticks` of 0 is for ever.
void give_status(World& world, Creature& creature, StatusId status, Ticks ticks, const Creature* giver);
void take_status(World& world, Creature& creature, StatusId status, std::string_view cause, const Creature* taker);

// Calls `visit(reactions, since_tick)` for its species, its state and each of its statuses.
template <class Visit>
void for_each_held(const World& world, const Creature& creature, Visit visit) {
  const Kind& kind = world.kind_of(creature);
  visit(kind.own_reactions, creature.holdings ? creature.holdings->species_tick : 0);
  visit(kind.states[creature.mind.state].reactions, creature.entered_tick);
  if (!creature.has_statuses) return;
  for (const HeldStatus& held : creature.holdings->statuses)
    visit(world.rules->statuses[held.id].reactions, held.since_tick);
}

// The first tick after `after` on which a timer is due that its holder has had since `since_tick`.
Tick next_due(const World& world, const CompiledReaction& timer, Tick since_tick, Tick after);

// Makes sure that an alarm will ring for its next timer or the end of its next status.
void set_alarm(World& world, Creature& creature);
// The same, for a caller who knows when its next timer is due.
void set_alarm(World& world, Creature& creature, Tick timer_tick);

// After a thing that blocks has come to a cell or left it.
void note_blocker(World& world, const Kind& blocker, Cell cell);
// After a cell's terrain has changed.
void refresh_grounds(World& world, Cell cell);

// Rebuilds all that is not saved, after `World::reindex`.
void rebuild_upkeep(World& world);

// Starts or stops its decay, as its statuses now have it.
void refresh_decay(World& world, Creature& creature);
// The same for new rules, which also cut short a wait that is longer than they allow.
void limit_decay_wait(World& world, Creature& creature);

}  // namespace undercroft
