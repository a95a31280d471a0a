// Every change from outside is a command: the keeper's, a hero's player's, or the director's. Reactions give them too.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/mistake.hpp"
#include "core/rules/effects.hpp"

namespace undercroft {

struct Ruleset;

struct Dig {
  static constexpr std::string_view name = "dig";
  static constexpr std::string_view meaning = "Digs a block of soil that touches an open cell";
  static constexpr bool is_keepers = true;
  std::optional<i32> x, y;
  Boxed<Where> where;
  static constexpr auto fields() { return where_fields<Dig>(); }
};

struct Poke {
  static constexpr std::string_view name = "poke";
  static constexpr std::string_view meaning = "Strikes a corpse on a cell, or else a monster, with the pickaxe";
  static constexpr bool is_keepers = true;
  std::optional<i32> x, y;
  Boxed<Where> where;
  static constexpr auto fields() { return where_fields<Poke>(); }
};

struct PlaceKing {
  static constexpr std::string_view name = "place_king";
  static constexpr std::string_view meaning = "Between waves, puts the king where a hero can walk to";
  static constexpr bool is_keepers = true;
  std::optional<i32> x, y;
  Boxed<Where> where;
  static constexpr auto fields() { return where_fields<PlaceKing>(); }
};

struct StartWave {
  static constexpr std::string_view name = "start_wave";
  static constexpr std::string_view meaning = "Calls the next wave early";
  static constexpr bool is_keepers = true;
  static constexpr auto fields() { return field_table(); }
};

struct Upgrade {
  static constexpr std::string_view name = "upgrade";
  static constexpr std::string_view meaning = "Between waves, buys a level for a monster family";
  static constexpr bool is_keepers = true;
  std::string family;
  static constexpr auto fields() {
    return field_table(field("family", &Upgrade::family, "The family").at_most(limits::name_bytes).required());
  }
};

struct Act {
  static constexpr std::string_view name = "act";
  static constexpr std::string_view meaning =
      "Plays a hero: sets the one thing that he does on his next turn, in place of any that was waiting";
  std::optional<CreatureId> id;
  std::optional<Direction> step;
  bool strike = false;
  std::string skill;
  std::optional<Direction> direction;
  bool take_king = false;
  bool wait = false;
  bool release = false;
  Boxed<Who> who;

  static constexpr auto fields() {
    return who_fields<Act>() +
           field_table(
               field("step", &Act::step, "He steps up, down, left or right"),
               field("strike", &Act::strike, "He hits the nearest enemy in reach"),
               field("skill", &Act::skill, "He uses this skill of his").at_most(limits::name_bytes),
               field("direction", &Act::direction, "Aims a strike or a beam. By default he aims as his brain would"),
               field("take_king", &Act::take_king, "He captures the king, from his cell or one beside it"),
               field("wait", &Act::wait, "He stands still"),
               field("release", &Act::release, "He goes back to his own brain"));
  }
};

// Also an entry of a scenario's `creatures`.
struct Spawn {
  static constexpr std::string_view name = "spawn";
  static constexpr std::string_view meaning = "Adds creatures";
  std::string species;
  std::optional<i32> x;
  std::optional<i32> y;
  i32 count = 1;
  std::optional<Range> hp;
  Range nutrient;
  std::optional<Range> mana;
  std::optional<Direction> direction;
  std::vector<Cell> route;
  std::string state;
  std::string label;
  Named<i32> vars;
  std::vector<std::string> statuses;
  Boxed<Where> where;

  static constexpr auto fields() {
    return field_table(
        field("species", &Spawn::species, "What they are").at_most(limits::name_bytes).required(),
        coordinate("x", &Spawn::x), coordinate("y", &Spawn::y),
        field("count", &Spawn::count, "How many. With no x and y, each goes on a seeded random floor cell")
            .range(0, limits::creatures),
        field("hp", &Spawn::hp, "Their HP. By default their species'").range(1, limits::hp, "HP"),
        field("nutrient", &Spawn::nutrient, "Their load").range(0, limits::block_amount, "units"),
        field("mana", &Spawn::mana, "Their mana. By default their species'").range(0, limits::block_amount, "units"),
        field("direction", &Spawn::direction, "The way that they face. By default a seeded random one"),
        field("route", &Spawn::route, "Waypoints to patrol").range(0, limits::map_side - 1).at_most(limits::waypoints),
        field("state", &Spawn::state, "Their first state. By default their brain's").at_most(limits::name_bytes),
        field("name", &Spawn::label, "A name for clients to show").at_most(limits::name_bytes),
        field("vars", &Spawn::vars, "Their variables, where those differ from their species'")
            .range(-limits::number, limits::number)
            .at_most(limits::vars),
        field("statuses", &Spawn::statuses, "Those that they start with").at_most(limits::statuses),
        field("where", &Spawn::where, "In a reaction, in place of x and y"));
  }
};

struct Remove {
  static constexpr std::string_view name = "remove";
  static constexpr std::string_view meaning = "Takes a creature out of the world. Its load is scattered";
  std::optional<CreatureId> id;
  Boxed<Who> who;
  static constexpr auto fields() { return who_fields<Remove>(); }
};

struct SetCell {
  static constexpr std::string_view name = "set_cell";
  static constexpr std::string_view meaning = "Changes a cell's terrain or contents";
  std::optional<i32> x, y;
  std::optional<Terrain> terrain;
  std::optional<i32> nutrient;
  std::optional<i32> mana;
  std::optional<Ticks> lichen;
  Boxed<Where> where;

  static constexpr auto fields() {
    return where_fields<SetCell>() +
           field_table(
               field("terrain", &SetCell::terrain, "The new terrain"),
               field("nutrient", &SetCell::nutrient, "What the soil holds").range(0, limits::block_amount, "units"),
               field("mana", &SetCell::mana, "What the soil holds").range(0, limits::block_amount, "units"),
               field("lichen", &SetCell::lichen, "Plants lichen on floor, grown after this long")
                   .range(0, limits::wait_ticks, "ticks"));
  }
};

// A JSON merge patch. Core reads no JSON, so whoever read the patch also says how to apply it.
struct RulesPatch {
  std::string text;
  std::expected<Ruleset, Mistakes> (*apply)(const Ruleset& rules, std::string_view text) = nullptr;
};

struct SetRules {
  static constexpr std::string_view name = "set_rules";
  static constexpr std::string_view meaning = "Patches the rules. Refused if that removes what is in use";
  RulesPatch rules;
  static constexpr auto fields() {
    return field_table(
        field("rules", &SetRules::rules,
              "A merge patch over the rules in force. Starting values, such as dig_power, do not reach a running world")
            .required());
  }
};

struct Order {
  static constexpr std::string_view name = "order";
  static constexpr std::string_view meaning = "Puts a creature in a state, and cancels its wait";
  std::optional<CreatureId> id;
  std::string state;
  Boxed<Who> target;
  std::optional<i32> x;
  std::optional<i32> y;
  std::vector<Cell> route;
  std::optional<Direction> direction;
  std::optional<Direction> step;
  Boxed<Who> who;
  Boxed<Where> where;

  static constexpr auto fields() {
    return who_fields<Order>() + where_fields<Order>() +
           field_table(
               field("state", &Order::state,
                     "A state of its brain or of the rules' orders. With none it resumes its own life")
                   .at_most(limits::name_bytes),
               id_field("target", &Order::target, "The creature to follow, chase or run at"),
               field("route", &Order::route, "New waypoints").range(0, limits::map_side - 1).at_most(limits::waypoints),
               field("direction", &Order::direction, "The way to face, and to run"),
               field("step", &Order::step, "Moves it one cell at once. The state is then \"controlled\" by default"));
  }
};

struct Reseed {
  static constexpr std::string_view name = "reseed";
  static constexpr std::string_view meaning = "Draws all that is random from another seed, from here on";
  i64 seed = 0;
  static constexpr auto fields() {
    return field_table(field("seed", &Reseed::seed, "The new seed").range(0, limits::safe_integer).required());
  }
};

using Command = std::variant<Dig, Poke, PlaceKing, StartWave, Upgrade, Spawn, Remove, SetCell, SetRules, Order, Reseed,
                             DealDamage, RestoreHp, GiveStatus, TakeStatus, SetNumber, AddNumber, ChangeSpecies,
                             MoveCreature, PassLoad, SendSignal, SayText, EndGame, Act>;
constexpr std::string_view tag_of(const Command* /*tag*/) { return "op"; }

// A play token allows only the commands that declare `is_keepers`.
bool is_keepers(const Command& command);

std::string_view op_of(const Command& command);

// The cell and the creature that a command names by number, if it does.
std::optional<Cell> cell_of(const Command& command);
std::optional<CreatureId> creature_of(const Command& command);

// Whether commands of that `op` have an `id`.
bool takes_an_id(std::string_view op);

struct TimedCommand {
  Tick at = 0;
  Command command;

  static constexpr auto fields() {
    return field_table(
        field("at", &TimedCommand::at, "It is given once this tick has run").range(0, limits::safe_integer, "tick"),
        field("op", &TimedCommand::command, "The command, whose settings stand beside it").flattened().required());
  }
};

}  // namespace undercroft
