// A brain as it is written: named states, each with one behaviour and ordered transitions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rules/behaviours.hpp"

namespace undercroft {

// One for each field of Conditions, in the same order, which is also the order of testing: cheap ones first.
enum class Sense : u8 {
  finished,
  failed,
  ordered,
  after_ticks,
  hungry,
  hurt,
  hp_at_most,
  hp_below_percent,
  hp_at_least_percent,
  nutrient_at_least,
  mana_at_least,
  has_nest,
  home_within,
  home_beyond,
  king_taken,
  chance_permille,
  soil_sides,
  room_to_nest,
  can_breed,
  enemy_within,
  no_enemy_within,
  enemy_in_sight,
  prey_within,
  predator_within,
};

// All that are given must hold.
struct Conditions {
  std::optional<bool> finished, failed, ordered, hungry, hurt, has_nest, king_taken, room_to_nest, can_breed;
  std::optional<i32> after_ticks, hp_at_most, hp_below_percent, hp_at_least_percent, nutrient_at_least, mana_at_least;
  std::optional<i32> home_within, home_beyond, chance_permille, soil_sides;
  std::optional<i32> enemy_within, no_enemy_within, enemy_in_sight, prey_within, predator_within;

  static constexpr auto fields() {
    using C = Conditions;
    const auto near = [](std::string_view name, std::optional<i32> C::* member, std::string_view meaning) {
      return field(name, member, meaning).range(0, limits::radius, "cells");
    };
    return field_table(
        field("finished", &C::finished, "The behaviour has just finished"),
        field("failed", &C::failed, "The behaviour has just failed"),
        field("ordered", &C::ordered, "An order put it in this state"),
        field("after_ticks", &C::after_ticks, "It has been in this state so long")
            .range(0, limits::wait_ticks, "ticks"),
        field("hungry", &C::hungry, "Its HP is below its species' hungry_percent"),
        field("hurt", &C::hurt, "Its HP is below its species' hurt_percent"),
        field("hp_at_most", &C::hp_at_most, "It has this much HP or less").range(0, limits::hp, "HP"),
        field("hp_below_percent", &C::hp_below_percent, "Its HP is below this share of its most").range(0, 100, "%"),
        field("hp_at_least_percent", &C::hp_at_least_percent, "Its HP is at least this share").range(0, 100, "%"),
        field("nutrient_at_least", &C::nutrient_at_least, "It carries this much").range(0, limits::load, "units"),
        field("mana_at_least", &C::mana_at_least, "It carries this much").range(0, limits::load, "units"),
        field("has_nest", &C::has_nest, "It has made a nest, which has not been filled in since"),
        near("home_within", &C::home_within, "Its home (its nest, or where it began) is this near"),
        near("home_beyond", &C::home_beyond, "Its home is further than this"),
        field("king_taken", &C::king_taken, "Someone else carries the king"),
        field("chance_permille", &C::chance_permille, "By chance, at each test").range(0, 1000, "in 1,000"),
        field("soil_sides", &C::soil_sides, "At least this many of the four cells beside it are soil").range(0, 4),
        field("room_to_nest", &C::room_to_nest, "It stands in an open 2 x 3 area"),
        field("can_breed", &C::can_breed, "Nothing in its species' breeding stands in the way"),
        near("enemy_within", &C::enemy_within, "An enemy is this near, through walls too"),
        near("no_enemy_within", &C::no_enemy_within, "No enemy is this near"),
        near("enemy_in_sight", &C::enemy_in_sight, "An enemy is this near, along a clear line"),
        near("prey_within", &C::prey_within, "Something that it eats is this near"),
        near("predator_within", &C::predator_within, "Something that eats it is this near"));
  }
};

struct Transition {
  Conditions when;
  std::string to;

  static constexpr auto fields() {
    return field_table(field("when", &Transition::when, "Conditions that must all hold"),
                       field("to", &Transition::to, "The next state").at_most(limits::name_bytes).required());
  }
};

struct State {
  Conduct conduct;
  bool fights = true;
  std::vector<Transition> transitions;

  static constexpr auto fields() {
    return field_table(
        field("do", &State::conduct, "The behaviour, whose settings stand beside it").flattened().required(),
        field("fights", &State::fights, "Whether a monster strikes an enemy in reach before anything else"),
        field("transitions", &State::transitions, "Tested in order, on waking and when the behaviour ends")
            .at_most(limits::transitions));
  }
};

struct Brain {
  std::string start;
  Named<State> states;

  static constexpr auto fields() {
    return field_table(
        field("start", &Brain::start, "The first state. Needed when there are several").at_most(limits::name_bytes),
        field("states", &Brain::states, "The states by name. With none, the creature idles").at_most(limits::states));
  }
};

}  // namespace undercroft
