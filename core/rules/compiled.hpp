// Groups, conditions, commands and reactions with their names resolved. They point into the ruleset's source.
#pragma once

#include <array>
#include <limits>
#include <string>
#include <vector>

#include "core/rules/reaction.hpp"
#include "core/rules/species_set.hpp"

namespace undercroft {

enum class Relation : u8 { enemies, allies, prey, predators };
constexpr auto names_of(Relation /*tag*/) { return names("enemies", "allies", "prey", "predators"); }

// `Kind::members` gives its species, as that kind sees them.
struct CompiledGroup {
  SpeciesSet fixed;
  u8 relations = 0;  // A bit for each Relation.
};

// A field of Conditions finds its Sense by name. Those after `any` are parts of other tests.
// clang-format off
enum class Sense : u8 {
  finished, failed, ordered, after_ticks, hungry, hurt, hp_at_most, hp_below_percent, hp_at_least_percent,
  nutrient_at_least, mana_at_least, has_nest, home_within, home_beyond, king_taken, chance_permille, soil_sides,
  room_to_nest, can_breed, enemy_within, no_enemy_within, enemy_in_sight, prey_within, predator_within, species, state,
  status, var, metric, ground, ahead, near, in_sight, subject, target, negated, any, terrain, nutrient, mana,
  open_sides, lichen, all,
};
constexpr auto names_of(Sense /*tag*/) {
  return names(
  "finished", "failed", "ordered", "after_ticks", "hungry", "hurt", "hp_at_most", "hp_below_percent", "hp_at_least_percent",
  "nutrient_at_least", "mana_at_least", "has_nest", "home_within", "home_beyond", "king_taken", "chance_permille", "soil_sides",
  "room_to_nest", "can_breed", "enemy_within", "no_enemy_within", "enemy_in_sight", "prey_within", "predator_within", "species", "state",
  "status", "var", "metric", "ground", "ahead", "near", "in_sight", "subject", "target", "not", "any", "terrain", "nutrient", "mana",
  "open_sides", "lichen", "all");
}
// clang-format on

struct Interval {
  i64 least = std::numeric_limits<i64>::min();
  i64 most = std::numeric_limits<i64>::max();

  static Interval of(const NumberBounds& bounds) {
    return {bounds.equals.value_or(bounds.min.value_or(Interval{}.least)),
            bounds.equals.value_or(bounds.max.value_or(Interval{}.most))};
  }
  static Interval of(const Wanted& wanted) {
    const i64* exact = std::get_if<i64>(&wanted);
    return exact != nullptr ? Interval{*exact, *exact} : of(std::get<NumberBounds>(wanted));
  }
  [[nodiscard]] bool contains(i64 value) const { return value >= least && value <= most; }
};

struct Test {
  Sense sense = Sense::all;
  i32 value = 0;  // The number, 1 or 0 for true or false, the radius, or which status, variable or metric.
  Interval bounds;
  CompiledGroup species;
  std::vector<Test> parts;
  std::string state;
};

// A variable's number among those of all species. The first two are the loads, numbered as resources.
using VarId = i32;
inline constexpr VarId first_declared_var = 2;
// In place of a counter's number.
inline constexpr i32 dig_power_counter = -1;

// A `who`, a `where` or a `target`.
struct CompiledAim {
  enum class Way : u8 { none, given, spot, nearby };
  Way way = Way::none;
  Spot spot = Spot::self;
  Cell cell = nowhere;
  CreatureId id = nobody;
  const Nearby* nearby = nullptr;
  CompiledGroup species;
  std::vector<Test> when;
};

struct CompiledCommand {
  const Command* source = nullptr;
  i32 named = 0;          // The species, status, variable or counter that it names.
  bool is_plain = false;  // It is for nobody, the holder or the subject, and has no place or target.
  CompiledAim who, where, target;
};

// Also a state's `enter` or `exit`, or a skill's `then`. Those have no source, and leave no memory.
struct CompiledReaction {
  const Reaction* source = nullptr;
  i64 key = 0;
  EventType type = EventType::move;
  std::optional<Part> part;  // That which its holder must have in the event.
  std::optional<i32> within;
  bool has_filter = false;   // It asks for more than that.
  bool has_details = false;  // It asks for more than species and a region, too.
  bool rests = false;        // It cannot fire again at once.
  CompiledGroup subjects, targets;
  std::optional<Rect> region;
  std::vector<Test> when;
  std::vector<CompiledCommand> then;
  std::string name;
  std::string pointer;  // To its source, for warnings.
};

// Those of one holder, in order of name.
struct Reactions {
  EventTypes hears = 0;
  std::vector<CompiledReaction> on_events;
  std::vector<CompiledReaction> on_timers;
};

// How saved state names a status or a reaction. It is small enough for any reader of JSON.
constexpr i64 key_of_name(std::string_view name) { return static_cast<i64>(hash_of_name(name) >> 12U); }

using StatusId = u8;

struct CompiledStatus {
  i64 key = 0;
  Ticks ticks = 0;
  std::array<i32, count_of<Stat>> percent{};
  std::array<i32, count_of<Stat>> plus{};
  Reactions reactions;
  std::string name;
};

// Who could hear one type of event, so that most events are passed over at a glance.
struct Audience {
  SpeciesSet subjects;  // Only events of these, or of nobody, pass any filter.
  SpeciesSet parties;   // These hear some that they take part in.
  SpeciesSet near;      // These hear some nearby, as far as their `earshot`.
  bool has_world = false;
  bool has_statuses = false;
};

}  // namespace undercroft
