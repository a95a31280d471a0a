// Conditions as they are written, for transitions and reactions alike. They are tested in the order of their table.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/boxed.hpp"
#include "core/base/limits.hpp"
#include "core/rules/group.hpp"
#include "core/rules/vocabulary.hpp"

namespace undercroft {

struct NumberBounds {
  std::optional<i64> equals, min, max;

  template <class Owner>
  static constexpr auto fields_in() {
    return field_table(field<Owner, std::optional<i64>>("equals", &Owner::equals, "The exact value"),
                       field<Owner, std::optional<i64>>("min", &Owner::min, "The least"),
                       field<Owner, std::optional<i64>>("max", &Owner::max, "The most"));
  }
  static constexpr auto fields() { return fields_in<NumberBounds>(); }
};

// A number by itself stands for `equals`.
using Wanted = std::variant<i64, NumberBounds>;

struct GroundTest {
  std::optional<Terrain> terrain;
  std::optional<Wanted> nutrient, mana, open_sides;
  std::optional<bool> lichen;

  static constexpr auto fields() {
    using G = GroundTest;
    return field_table(field("terrain", &G::terrain, "Its terrain"), field("nutrient", &G::nutrient, "What it holds"),
                       field("mana", &G::mana, "What it holds"),
                       field("open_sides", &G::open_sides, "How many of the four cells beside it are open"),
                       field("lichen", &G::lichen, "Whether it has grown lichen"));
  }
};

// A template only because conditions hold it, and it holds conditions.
template <class Inner>
struct NearTest : NumberBounds {
  Group species;
  i32 within = 0;
  bool in_sight = false;
  Boxed<Inner> when;

  static constexpr auto fields() {
    using N = NearTest;
    return field_table(field("species", &N::species, "The group to count. With no bound there must be at least one")
                           .at_most(limits::species)
                           .required(),
                       field("within", &N::within, "How near").range(0, limits::radius, "cells").required(),
                       field("in_sight", &N::in_sight, "Whether there must be a clear line"),
                       field("when", &N::when, "Only those of whom these hold are counted")) +
           fields_in<N>();
  }
};

// All that are given must hold.
struct Conditions {
  std::optional<bool> finished, failed, ordered, hungry, hurt, has_nest, king_taken, room_to_nest, can_breed;
  std::optional<i32> after_ticks, hp_at_most, hp_below_percent, hp_at_least_percent, nutrient_at_least, mana_at_least;
  std::optional<i32> home_within, home_beyond, chance_permille, soil_sides;
  std::optional<i32> enemy_within, no_enemy_within, enemy_in_sight, prey_within, predator_within;
  std::string status, state;
  Group species;
  Named<Wanted> var, metric;
  Boxed<std::variant<Terrain, GroundTest>> ground, ahead;
  Boxed<NearTest<Conditions>> near, in_sight;
  Boxed<Conditions> subject, target, negated;
  std::vector<Conditions> any;

  static constexpr auto fields() {
    using C = Conditions;
    const auto radius = [](std::string_view name, std::optional<i32> C::* member, std::string_view meaning) {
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
               field("hp_below_percent", &C::hp_below_percent, "Its HP is below this share of its most")
                   .range(0, 100, "%"),
               field("hp_at_least_percent", &C::hp_at_least_percent, "Its HP is at least this share")
                   .range(0, 100, "%"),
               field("nutrient_at_least", &C::nutrient_at_least, "It carries this much")
                   .range(0, limits::load, "units"),
               field("mana_at_least", &C::mana_at_least, "It carries this much").range(0, limits::load, "units"),
               field("has_nest", &C::has_nest, "It has made a nest, which has not been filled in since"),
               radius("home_within", &C::home_within, "Its home (its nest, or where it began) is this near"),
               radius("home_beyond", &C::home_beyond, "Its home is further than this"),
               field("king_taken", &C::king_taken, "Someone else carries the king"),
               field("chance_permille", &C::chance_permille, "By chance, at each test").range(0, 1000, "in 1,000"),
               field("soil_sides", &C::soil_sides, "At least this many of the four cells beside it are soil")
                   .range(0, 4),
               field("room_to_nest", &C::room_to_nest, "It stands in an open 2 x 3 area"),
               field("can_breed", &C::can_breed, "Nothing in its species' breeding stands in the way"),
               radius("enemy_within", &C::enemy_within, "An enemy is this near, through walls too"),
               radius("no_enemy_within", &C::no_enemy_within, "No enemy is this near"),
               radius("enemy_in_sight", &C::enemy_in_sight, "An enemy is this near, along a clear line"),
               radius("prey_within", &C::prey_within, "Something that it eats is this near"),
               radius("predator_within", &C::predator_within, "Something that eats it is this near")) +
           field_table(
               field("species", &C::species, "It is one of this group").at_most(limits::species),
               field("state", &C::state, "It is in this state").at_most(limits::name_bytes),
               field("status", &C::status, "It has this status").at_most(limits::name_bytes),
               field("var", &C::var, "Its variables, or its nutrient or mana, are within bounds").at_most(limits::vars),
               field("metric", &C::metric, "Metrics of the world are within bounds").at_most(limits::vars),
               field("ground", &C::ground, "The cell that it stands on is so"),
               field("ahead", &C::ahead, "The cell that it faces is so"),
               field("near", &C::near, "So many others are near, through walls too"),
               field("in_sight", &C::in_sight, "So many others are near, along a clear line"),
               field("subject", &C::subject, "These hold of the event's subject"),
               field("target", &C::target, "These hold of the event's target or, with no event, of its own target"),
               field("not", &C::negated, "These do not all hold"),
               field("any", &C::any, "At least one of these holds").at_most(limits::transitions))
               .omissible();
  }
};

}  // namespace undercroft
