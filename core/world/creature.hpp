// A creature's body and mind: all that outlives a yield of its brain.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/base/boxed.hpp"
#include "core/base/geometry.hpp"
#include "core/rules/species_set.hpp"
#include "core/rules/vocabulary.hpp"
#include "core/world/holdings.hpp"

namespace undercroft {

// Where a creature is stored. Slots are reused and have no effect on what happens.
using Slot = u32;
inline constexpr Slot no_slot = 0;

// A hero's memory of his search.
struct Trail {
  std::vector<Cell> cells;    // From where he entered to where he stands, without dead ends.
  std::vector<u64> visited;   // A bit for each cell of the grid.
  std::vector<u64> on_trail;  // The same for `cells`, from which it is rebuilt.
  i64 layout = 0;             // The world's layout count when this search began.
  bool strayed = false;       // He has moved by something other than the search.
  bool in_wave = false;
  bool was_put = false;  // A command moved him to where it begins.

  static constexpr auto fields() {
    return field_table(field("cells", &Trail::cells), field("visited", &Trail::visited),
                       field("layout", &Trail::layout), field("strayed", &Trail::strayed),
                       field("in_wave", &Trail::in_wave), field("was_put", &Trail::was_put));
  }
};

enum class Deed : u8 { none, wait, step, strike, skill, take_king, release };
constexpr auto names_of(Deed /*tag*/) {
  return names("none", "wait", "step", "strike", "skill", "take_king", "release");
}

// What a hero's player has asked of his next turn.
struct Intent {
  Deed deed = Deed::none;
  bool has_way = false;
  Direction way = Direction::up;
  std::string skill;

  static constexpr auto fields() {
    return field_table(field("deed", &Intent::deed), field("has_way", &Intent::has_way), field("way", &Intent::way),
                       field("skill", &Intent::skill));
  }
};

// What the current state has decided. It is dropped when the state changes.
struct Plan {
  CreatureId target = nobody;
  Cell goal = nowhere;    // The cell that an order gave.
  Cell anchor = nowhere;  // Where a chase began, or the centre of the last window.
  i32 window_cells = 0;
  i32 waypoint = -1;
  bool gave_up = false;
  std::vector<Cell> path;      // The last is the next step.
  i64 layout = 0;              // The world's layout count when the path was last known to be open.
  Tick again_tick = 0;         // When a timed behaviour started again, if it has since the state was entered.
  Slot target_slot = no_slot;  // Where the target was last found. It is only a guess, and is not saved.
  Boxed<Intent> intent;

  static constexpr auto fields() {
    return field_table(field("target", &Plan::target), field("goal", &Plan::goal), field("anchor", &Plan::anchor),
                       field("window_cells", &Plan::window_cells), field("waypoint", &Plan::waypoint),
                       field("gave_up", &Plan::gave_up), field("path", &Plan::path), field("layout", &Plan::layout),
                       field("again_tick", &Plan::again_tick), field("intent", &Plan::intent));
  }
};

// The last search that found no path, so that it is not repeated at every step.
struct Setback {
  CreatureId target = nobody;
  Cell from = nowhere;
  Cell goal = nowhere;
  i64 layout = 0;
  Tick retry_tick = 0;
  i32 count = 0;

  static constexpr auto fields() {
    return field_table(field("target", &Setback::target), field("from", &Setback::from), field("goal", &Setback::goal),
                       field("layout", &Setback::layout), field("retry_tick", &Setback::retry_tick),
                       field("count", &Setback::count));
  }
};

// Memory that only path finders and heroes need.
struct Notes {
  Plan plan;
  Setback setback;
  std::vector<Cell> route;
  bool has_nest = false;
  Boxed<Trail> trail;

  static constexpr auto fields() {
    return field_table(field("plan", &Notes::plan), field("setback", &Notes::setback), field("route", &Notes::route),
                       field("has_nest", &Notes::has_nest), field("trail", &Notes::trail));
  }
};

// How a creature came to its state: by the transition with this number of its previous state, or else as follows.
inline constexpr u8 by_birth = 255;
inline constexpr u8 by_order = 254;
inline constexpr u8 by_release = 253;  // An order to resume its own life.
inline constexpr u8 by_act = 252;

struct Mind {
  u8 state = 0;
  u8 previous_state = 0;
  u8 reason = by_birth;
  bool is_idle = false;
  bool has_acted = false;        // A behaviour that acts once has done so.
  std::array<u8, 2> progress{};  // How many awaited children have finished, at each depth.

  bool operator==(const Mind&) const = default;
  static constexpr auto fields() {
    return field_table(field("state", &Mind::state), field("previous_state", &Mind::previous_state),
                       field("reason", &Mind::reason), field("is_idle", &Mind::is_idle),
                       field("has_acted", &Mind::has_acted), field("progress", &Mind::progress));
  }
};

// A species and one of its states, in one number.
using Role = u16;
constexpr Role role_of(SpeciesId species, u8 state) { return static_cast<Role>(species | (state << 8U)); }

// Two cache lines. The first holds all that an ordinary turn reads.
struct alignas(64) Creature {
  Tick wake_tick = 0;
  Tick decay_tick = never;
  i64 arrival = 0;  // Its place in the order in which all came to their cells.
  Cell cell;
  u32 spot = 0;  // The index of `cell` in the grid.
  i32 hp = 0;
  u32 queue_place = 0;  // Its place among those due on the same tick.
  Slot slot = no_slot;
  Direction facing = Direction::up;
  bool is_alive = true;
  bool is_noted = false;  // It is in the journal's list of changes.
  SpeciesId species = 0;
  Mind mind;
  bool has_statuses = false;  // Its holdings list some.
  i32 nutrient = 0;
  i32 mana = 0;

  Cell home;
  Tick entered_tick = 0;  // When it entered its state.
  Tick bred_tick = 0;     // When it was born or last bred.
  CreatureId id = nobody;
  Boxed<Notes> notes;
  Boxed<Holdings> holdings;

  i32& load(Resource resource) { return resource == Resource::nutrient ? nutrient : mana; }
  [[nodiscard]] i32 load(Resource resource) const { return resource == Resource::nutrient ? nutrient : mana; }
  [[nodiscard]] Role role() const { return role_of(species, mind.state); }
  [[nodiscard]] Tick due_tick() const { return std::min(wake_tick, decay_tick); }

  static constexpr auto fields() {
    using C = Creature;
    return field_table(
        field("id", &C::id), field("species", &C::species), field("cell", &C::cell), field("facing", &C::facing),
        field("hp", &C::hp), field("nutrient", &C::nutrient), field("mana", &C::mana), field("home", &C::home),
        field("mind", &C::mind), field("notes", &C::notes), field("wake_tick", &C::wake_tick),
        field("decay_tick", &C::decay_tick), field("entered_tick", &C::entered_tick), field("bred_tick", &C::bred_tick),
        field("queue_place", &C::queue_place), field("arrival", &C::arrival), field("holdings", &C::holdings));
  }
};

}  // namespace undercroft
