// The fixed words of the simulation, shared by files, events, metrics and messages.
#pragma once

#include <string_view>

#include "core/base/fields.hpp"
#include "core/base/names.hpp"

namespace undercroft {

// In order of headroom: a creature fits where the value exceeds its height.
enum class Terrain : u8 { bedrock, soil, crawlway, floor };
constexpr auto names_of(Terrain /*tag*/) { return names("bedrock", "soil", "crawlway", "floor"); }

inline constexpr std::string_view terrain_glyphs = "X#_.";
inline constexpr char entrance_glyph = 'E';
inline constexpr char king_glyph = 'K';
constexpr char glyph_of(Terrain terrain) { return terrain_glyphs[std::to_underlying(terrain)]; }
constexpr bool has_room(Terrain terrain, i32 height) { return std::to_underlying(terrain) > height; }
constexpr bool is_open(Terrain terrain) { return has_room(terrain, 1); }
inline constexpr i32 hero_height = 2;

enum class Resource : u8 { nutrient, mana };
constexpr auto names_of(Resource /*tag*/) { return names("nutrient", "mana"); }
inline constexpr std::array resources{Resource::nutrient, Resource::mana};

// A ruleset's own sides are numbered on from these.
enum class Side : u8 { monster, hero, neutral };
inline constexpr auto built_in_sides = names("monster", "hero", "neutral");
constexpr bool is_monstrous(Side side) { return side != Side::hero && side != Side::neutral; }

// The numbers of a species that a status can change.
enum class Stat : u8 { step_ticks, attack_ticks, attack, defence, resistance, decay_hp, decay_ticks };
constexpr auto names_of(Stat /*tag*/) {
  return names("step_ticks", "attack_ticks", "attack", "defence", "resistance", "decay_hp", "decay_ticks");
}

enum class Outcome : u8 { undecided, heroes_won, dungeon_won };
constexpr auto names_of(Outcome /*tag*/) { return names("undecided", "heroes_won", "dungeon_won"); }

enum class BirthCause : u8 { bred, dug, seeded, remains, wave, spawned };
constexpr auto names_of(BirthCause /*tag*/) { return names("bred", "dug", "seeded", "remains", "wave", "spawned"); }

enum class DeathCause : u8 { starved, eaten, slain, poked, withered, removed };
constexpr auto names_of(DeathCause /*tag*/) {
  return names("starved", "eaten", "slain", "poked", "withered", "removed");
}

// What stood in the way of a birth, in the order in which they are tested.
enum class Obstacle : u8 { load, hungry, resting, no_nest, crowded, limit };
constexpr auto names_of(Obstacle /*tag*/) { return names("load", "hungry", "resting", "no_nest", "crowded", "limit"); }

enum class EventType : u8 {
  move,
  birth,
  death,
  transform,
  eat,
  graze,
  exchange,
  attack,
  skill,
  state,
  no_path,
  nest,
  dig,
  poke,
  upgrade,
  place_king,
  capture,
  rescue,
  leave,
  wave_start,
  wave_end,
  outcome,
  extinction,
  suppressed,
  refused,
  reaction,
  damage,
  heal,
  give,
  take,
  change,
  pass,
  signal,
  say,
  cut,
};
constexpr auto names_of(EventType /*tag*/) {
  return names("move", "birth", "death", "transform", "eat", "graze", "exchange", "attack", "skill", "state", "no_path",
               "nest", "dig", "poke", "upgrade", "place_king", "capture", "rescue", "leave", "wave_start", "wave_end",
               "outcome", "extinction", "suppressed", "refused", "reaction", "damage", "heal", "give", "take", "change",
               "pass", "signal", "say", "cut");
}

constexpr auto meanings_of(EventType /*tag*/) {
  return names("A creature stepped to another cell, or with the `cause` \"put\" was put there",
               "A creature came into the world, by a `cause`. `target` is its parent",
               "A creature died, of a `cause`. `target` is its killer",
               "A creature turned `from` one species `to` another, by a `cause`",
               "A predator ate its `target`, and gained `amount` HP", "A creature ate lichen, and gained `amount` HP",
               "A transporter took `amount` of the resource `name` from a block, or below 0 gave it",
               "A creature hit its `target` for `amount` HP. `name` is the skill, if it used one",
               "A creature used the skill `name`. `target` is the first that it reached",
               "A creature went `from` one state `to` another, for a `reason`",
               "A search in the state `name` found no path", "A creature made a nest",
               "A block was dug. `species` is what came out", "A poke took `amount` HP from a creature",
               "The family `name` rose to the level `amount`", "The king was put on a cell", "A hero captured the king",
               "The king's carrier lost him", "A hero walked out", "Wave number `amount` entered",
               "Wave number `amount` is over", "The game was decided, with the outcome `name`",
               "The last of the family `name` is gone", "A birth did not happen, for a `reason`",
               "The command `name`, of a scenario or a reaction, was refused, or an `act` was on its hero's turn",
               "The reaction `name` fired. `id` is its holder, and `target` the subject of what it heard",
               "A command took `amount` HP from its `target`. `id` is the reaction's holder",
               "A command gave `amount` HP to its `target`. `id` is the reaction's holder",
               "A creature got the status `name`, or with the `cause` \"renewed\" got it again. `target` is the giver",
               "A creature lost the status `name`. The `cause` is \"expired\" if its time ran out",
               "The variable or counter `name` became `amount`",
               "A creature passed `amount` of the resource `name` to its `target`, or to the soil",
               "The signal `name` was sent", "`text` was said to the player",
               "The reaction `reason` was not run, by the `cause` \"too_deep\" or \"too_much\"");
}

static_assert(meanings_of(EventType{}).size() == count_of<EventType>);

// A set of event types, a bit each.
using EventTypes = u64;
constexpr EventTypes bit_of(EventType type) { return EventTypes{1} << std::to_underlying(type); }
inline constexpr EventTypes all_events = (EventTypes{1} << count_of<EventType>)-1;

}  // namespace undercroft
