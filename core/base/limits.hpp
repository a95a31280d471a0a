// The bounds that keep any scenario's time and memory in check.
#pragma once

#include <algorithm>

#include "core/base/units.hpp"

namespace undercroft::limits {

inline constexpr i32 map_side = 4096;
inline constexpr i32 creatures = 2'000'000;
inline constexpr i32 heroes = 256;
inline constexpr i32 species = 128;
inline constexpr i32 states = 64;       // In one brain, and among the orders.
inline constexpr i32 transitions = 32;  // Of one state.
inline constexpr i32 all_transitions = 10'000;
inline constexpr i32 skills = 16;  // Of one species.
inline constexpr i32 phases = 8;
inline constexpr i32 waypoints = 256;
inline constexpr i32 waves = 10'000;
inline constexpr i32 expectations = 1000;
inline constexpr i32 name_bytes = 64;
inline constexpr i32 text_bytes = 2000;
inline constexpr i32 radius = 64;
inline constexpr i32 mistakes = 100;
inline constexpr i32 hp = 1'000'000'000;
inline constexpr i32 power = 1'000'000;
inline constexpr i32 block_amount = 60'000;  // Of nutrient or mana in a block. What does not fit is lost.
inline constexpr i32 load = 1'000'000'000;   // Likewise in a creature.
inline constexpr i32 level = 100;
inline constexpr Ticks wait_ticks = 100'000'000;
inline constexpr i64 safe_integer = (i64{1} << 53) - 1;

// A look is a row, a pile or a cell of sight, or other work that takes as long. An ordinary turn has a few dozen at
// most.
inline constexpr i64 looks_per_tick = 10'000'000;
inline constexpr i64 looks_per_creature = 100;
inline constexpr i64 overdraft_looks = 1'000'000;

// A search that starts within this budget runs to its end. Later ones wait for the next tick.
inline constexpr i64 path_cells_per_tick = 250'000;
// Those who would wait share a search instead, once this many head for one cell. That has budgets of its own: for the
// cells that it covers, and for the steps of the paths that are read from it.
inline constexpr i32 crowd = 4;
inline constexpr i64 shared_cells_per_tick = 1'000'000;
inline constexpr i64 shared_steps_per_tick = 2'000'000;
inline constexpr i64 shared_steps_per_creature = 100;
// Heroes who are put down inside the dungeon cannot wait, so theirs may overdraw `path_cells_per_tick` by this much.
inline constexpr i64 overdraft_path_cells = i64{map_side} * map_side;

// Of a scenario's commands that can cost a pass over the world: how many there may be on one tick.
constexpr i32 costly_commands_on(i32 width, i32 height) {
  return static_cast<i32>(std::min<i64>(256, (i64{1} << 28) / (i64{width} * height)));
}
inline constexpr i32 rule_changes = 1000;  // In one scenario.
inline constexpr i32 skill_targets = 64;
inline constexpr i32 young = 64;                                    // Of one seeding.
inline constexpr i64 painted_cells = i64{4} * map_side * map_side;  // By all of a map's `cells` together.

inline constexpr i32 sides = 16;  // With monster, hero and neutral.
inline constexpr i32 statuses = 64;
inline constexpr i32 vars = 32;  // Of one species.
inline constexpr i32 counters = 256;
inline constexpr i32 number = 1'000'000'000;   // A variable or a counter stays within this of zero.
inline constexpr i32 reactions = 256;          // Of one species, state or status, and of the world.
inline constexpr i32 then_commands = 32;       // In one list.
inline constexpr i32 mechanic_parts = 50'000;  // Reactions, commands and conditions, in all of a ruleset.
inline constexpr i32 sequence_steps = 64;
inline constexpr i32 blocked_groups = 8;  // Sets of species that are kept out by different things.
inline constexpr i32 meta_bytes = 4096;
inline constexpr i32 chain_depth = 100;
inline constexpr i32 waiting_events = 100'000;

// Each reaction that fires costs 1, as does each of its commands for each creature or cell. A new creature costs as
// much as one creature adds to the budget, so that reactions can no more than double a large population in a tick.
inline constexpr i64 reaction_work_per_tick = 20'000;
inline constexpr i64 reaction_work_per_creature = 16;

// Of the commands of reactions that can cost a pass over the map: how many there may be on one tick.
constexpr i32 costly_reactions_on(i32 width, i32 height) {
  return static_cast<i32>(std::clamp<i64>((i64{1} << 24) / (i64{width} * height), 4, 4096));
}

// Each hero remembers two bits a cell.
constexpr i32 heroes_on(i32 width, i32 height) {
  return static_cast<i32>(std::min<i64>(heroes, (i64{1} << 29) / (i64{width} * height)));
}

}  // namespace undercroft::limits
