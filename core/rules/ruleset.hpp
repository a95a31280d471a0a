// The ruleset as it is written. `classic` and `living` are data files, and a scenario's rules are a patch over one.
#pragma once

#include <string>
#include <vector>

#include "core/rules/species.hpp"

namespace undercroft {

struct Tier {
  i32 at_least = 1;
  std::string species;

  static constexpr auto fields() {
    return field_table(
        field("at_least", &Tier::at_least, "The least in the block").range(1, limits::block_amount, "units").required(),
        field("species", &Tier::species, "What comes out").at_most(limits::name_bytes).required());
  }
};

struct Digging {
  std::vector<Tier> nutrient;
  std::vector<Tier> mana;

  static constexpr auto fields() {
    return field_table(
        field("nutrient", &Digging::nutrient, "What a block releases, in rising order").at_most(limits::species),
        field("mana", &Digging::mana, "The same when its mana exceeds its nutrient").at_most(limits::species));
  }
};

struct SideRule {
  OneOrMore enemies;

  static constexpr auto fields() {
    return field_table(field("enemies", &SideRule::enemies, "The sides that it fights, and that therefore fight it")
                           .at_most(limits::name_bytes));
  }
};

struct Ruleset {
  Named<Species> species;
  Named<State> orders;
  Named<SideRule> sides;
  Named<StatusRule> statuses;
  Named<i32> counters;
  Named<Reaction> reactions;
  Digging digging;
  i32 dig_power = 0;
  i32 poke_hp = 10;
  i32 wave_reward = 0;
  i32 wave_bonus = 0;
  Ticks wave_bonus_ticks = 2400;
  i32 upgrade_cost = 20;
  i32 max_upgrades = 3;
  i32 level_percent = 20;
  Ticks capture_ticks = 40;
  Ticks drag_ticks = 30;
  Ticks regrow_ticks = 200;
  i32 scatter_cells = 1;

  static constexpr auto fields() {
    using R = Ruleset;
    return field_table(
        field("dig_power", &R::dig_power, "What the keeper starts with. A block costs 1").range(0, limits::load),
        field("poke_hp", &R::poke_hp, "What a poke takes").range(0, limits::hp, "HP"),
        field("wave_reward", &R::wave_reward, "Dig power paid when a wave is over").range(0, limits::power),
        field("wave_bonus", &R::wave_bonus, "Paid as well for a wave ended at once").range(0, limits::power),
        field("wave_bonus_ticks", &R::wave_bonus_ticks, "The time over which that bonus falls to nothing")
            .range(1, limits::wait_ticks, "ticks"),
        field("upgrade_cost", &R::upgrade_cost, "Dig power for a family's first level; the nth costs n times this")
            .range(0, limits::power),
        field("max_upgrades", &R::max_upgrades, "The highest level that can be bought").range(0, limits::level),
        field("level_percent", &R::level_percent, "What each level adds to attack, defence and resistance")
            .range(0, 1000, "%"),
        field("capture_ticks", &R::capture_ticks, "A hero's pause on capturing the king")
            .range(1, limits::wait_ticks, "ticks"),
        field("drag_ticks", &R::drag_ticks, "The wait after a step while dragging him")
            .range(1, limits::wait_ticks, "ticks"),
        field("regrow_ticks", &R::regrow_ticks, "How long eaten lichen stays bare")
            .range(0, limits::wait_ticks, "ticks"),
        field("scatter_cells", &R::scatter_cells,
              "How far a scattered load goes to the nearest soil, along both axes, before it is lost")
            .range(1, limits::radius, "cells"),
        field("digging", &R::digging, "What comes out of a dug block"),
        field("orders", &R::orders, "States that any creature can be ordered into, unless its brain has one so named")
            .at_most(limits::states),
        field("sides", &R::sides, "Sides beside monster, hero and neutral").at_most(limits::sides),
        field("statuses", &R::statuses, "The statuses by name").at_most(limits::statuses),
        field("counters", &R::counters, "The numbers that the world keeps, and what they start at")
            .range(-limits::number, limits::number)
            .at_most(limits::counters),
        field("reactions", &R::reactions, "The world's own reactions").at_most(limits::reactions),
        field("species", &R::species, "The species by name").at_most(limits::species));
  }
};

}  // namespace undercroft
