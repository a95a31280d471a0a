// The director's commands that mechanics are made of.
#pragma once

#include <string>

#include "core/rules/aim.hpp"

namespace undercroft {

struct DealDamage {
  static constexpr std::string_view name = "damage";
  static constexpr std::string_view meaning =
      "Takes HP, whatever the creature's defence. If it dies it is slain, by the reaction's holder";
  std::optional<CreatureId> id;
  Range hp;
  Boxed<Who> who;
  static constexpr auto fields() {
    return who_fields<DealDamage>() +
           field_table(field("hp", &DealDamage::hp, "How much").range(0, limits::hp, "HP").required());
  }
};

struct RestoreHp {
  static constexpr std::string_view name = "heal";
  static constexpr std::string_view meaning = "Gives HP, up to the creature's most";
  std::optional<CreatureId> id;
  Range hp;
  Boxed<Who> who;
  static constexpr auto fields() {
    return who_fields<RestoreHp>() +
           field_table(field("hp", &RestoreHp::hp, "How much").range(0, limits::hp, "HP").required());
  }
};

struct GiveStatus {
  static constexpr std::string_view name = "give";
  static constexpr std::string_view meaning = "Gives a creature a status, or renews its time";
  std::optional<CreatureId> id;
  std::string status;
  std::optional<Ticks> ticks;
  Boxed<Who> who;
  static constexpr auto fields() {
    return who_fields<GiveStatus>() +
           field_table(field("status", &GiveStatus::status, "The status").at_most(limits::name_bytes).required(),
                       field("ticks", &GiveStatus::ticks, "How long, in place of the status' own time; 0 is for ever")
                           .range(0, limits::wait_ticks, "ticks"));
  }
};

struct TakeStatus {
  static constexpr std::string_view name = "take";
  static constexpr std::string_view meaning = "Takes a status from a creature that has it";
  std::optional<CreatureId> id;
  std::string status;
  Boxed<Who> who;
  static constexpr auto fields() {
    return who_fields<TakeStatus>() +
           field_table(field("status", &TakeStatus::status, "The status").at_most(limits::name_bytes).required());
  }
};

struct ChangeNumber {
  std::optional<CreatureId> id;
  std::string var, counter;
  Range amount;
  Boxed<Who> who;
  static constexpr auto fields() {
    using C = ChangeNumber;
    return who_fields<C>() +
           field_table(
               field("var", &C::var, "One of its species' vars, or nutrient or mana").at_most(limits::name_bytes),
               field("counter", &C::counter, "In place of var: one of the rules' counters, or dig_power")
                   .at_most(limits::name_bytes),
               field("amount", &C::amount, "The new value, or what is added")
                   .range(-limits::number, limits::number)
                   .required());
  }
};

struct SetNumber : ChangeNumber {
  static constexpr std::string_view name = "set";
  static constexpr std::string_view meaning = "Sets a creature's variable or the world's counter";
};

struct AddNumber : ChangeNumber {
  static constexpr std::string_view name = "add";
  static constexpr std::string_view meaning = "Adds to a creature's variable or the world's counter";
};

struct ChangeSpecies {
  static constexpr std::string_view name = "become";
  static constexpr std::string_view meaning =
      "Turns a creature into another species, with the same id, load and statuses";
  std::optional<CreatureId> id;
  std::string species;
  bool keeps_hp = false;
  Boxed<Who> who;
  static constexpr auto fields() {
    return who_fields<ChangeSpecies>() +
           field_table(
               field("species", &ChangeSpecies::species, "What it turns into").at_most(limits::name_bytes).required(),
               field("keeps_hp", &ChangeSpecies::keeps_hp, "Whether it keeps its HP, or starts with that species'"));
  }
};

struct MoveCreature {
  static constexpr std::string_view name = "move";
  static constexpr std::string_view meaning = "Puts a creature on another cell";
  std::optional<CreatureId> id;
  std::optional<i32> x, y;
  Boxed<Who> who;
  Boxed<Where> where;
  static constexpr auto fields() { return who_fields<MoveCreature>() + where_fields<MoveCreature>(); }
};

struct PassLoad {
  static constexpr std::string_view name = "pass";
  static constexpr std::string_view meaning =
      "Passes a creature's load to another, or scatters it into the soil around";
  std::optional<CreatureId> id;
  std::optional<Resource> resource;
  std::optional<i32> amount;
  Boxed<Who> target;
  Boxed<Who> who;
  static constexpr auto fields() {
    return who_fields<PassLoad>() +
           field_table(
               field("resource", &PassLoad::resource, "By default both"),
               field("amount", &PassLoad::amount, "At most so much. By default all").range(1, limits::load, "units"),
               id_field("target", &PassLoad::target, "Who gets it. By default the soil"));
  }
};

struct SendSignal {
  static constexpr std::string_view name = "signal";
  static constexpr std::string_view meaning = "Makes a signal event, at a place, for reactions to hear";
  std::optional<CreatureId> id;
  std::optional<i32> x, y;
  std::string signal;
  Boxed<Who> target;
  Boxed<Who> who;
  Boxed<Where> where;
  static constexpr auto fields() {
    return who_fields<SendSignal>() + where_fields<SendSignal>() +
           field_table(field("name", &SendSignal::signal, "The signal").at_most(limits::name_bytes).required(),
                       id_field("target", &SendSignal::target, "Whom it is about"));
  }
};

struct SayText {
  static constexpr std::string_view name = "say";
  static constexpr std::string_view meaning = "Makes a say event, for the player";
  std::optional<CreatureId> id;
  std::optional<i32> x, y;
  std::string text;
  Boxed<Who> who;
  Boxed<Where> where;
  static constexpr auto fields() {
    return who_fields<SayText>() + where_fields<SayText>() +
           field_table(field("text", &SayText::text, "What is said").at_most(limits::text_bytes).required());
  }
};

struct EndGame {
  static constexpr std::string_view name = "end";
  static constexpr std::string_view meaning = "Decides the outcome";
  Outcome outcome = Outcome::undecided;
  static constexpr auto fields() {
    return field_table(field("outcome", &EndGame::outcome, "heroes_won or dungeon_won").required());
  }
};

}  // namespace undercroft
