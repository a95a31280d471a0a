// Looking along rows and columns, beside a plain search, whichever species has the occupancy's layer to itself.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/game/setup.hpp"
#include "core/space/senses.hpp"
#include "proto/scenario/load.hpp"
#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

// Creatures of so many species, strewn over a small maze and heaped on one of its cells.
World strewn(i32 species, i64 seed) {
  std::vector<std::string> kinds;
  std::vector<std::string> spawns;
  for (i32 i = 0; i < species; ++i) {
    kinds.push_back(fmt::format(R"("kind_{}": {{}})", i));
    spawns.push_back(
        fmt::format(R"({{"species": "kind_{0}", "count": 4}}, {{"species": "kind_{0}", "x": 1, "y": 1}})", i));
  }
  const Loaded blueprint =
      load_scenario(fmt::format(R"({{"map": {{"generate": {{"kind": "maze", "width": 9, "height": 7}},
                               "cells": [{{"x": 0, "y": 0, "width": 9, "height": 2, "terrain": "floor"}}]}},
                      "rules": {{"species": {{{}}}}}, "creatures": [{}]}})",
                                fmt::join(kinds, ","), fmt::join(spawns, ",")));
  World world;
  EXPECT_TRUE(set_up(world, *blueprint.value(), seed).empty());
  return world;
}

std::optional<Cell> nearest_in_line(const World& world, const Creature& asker, SpeciesId sought, i32 range) {
  for (i32 away = 0; away <= range; ++away) {
    for (const Direction way : four_ways) {
      Cell cell = asker.cell;
      for (i32 step = 0; step < away && world.grid.fits(cell, 1); ++step) cell = cell + way;
      bool is_there = false;
      world.roster.for_each([&](const Creature& other) {
        is_there = is_there || (&other != &asker && other.species == sought && other.cell == cell);
      });
      if (is_there) return cell;
    }
  }
  return std::nullopt;
}

// Returns the looks that each search was charged.
std::vector<i64> search_for_each(World world, SpeciesId apart) {
  constexpr i32 range = 5;
  world.occupancy = Occupancy();
  world.occupancy.set_apart(apart, world.grid);
  std::vector<i64> charges;
  world.roster.for_each([&](const Creature& asker) {
    for (const SpeciesId sought : world.present) {
      world.look_budget = 0;
      const Slot found = along_lines(world, asker, SpeciesSet::of(sought), range);
      EXPECT_EQ(found == no_slot ? std::nullopt : std::optional(world.roster[found].cell),
                nearest_in_line(world, asker, sought, range));
      charges.push_back(-world.look_budget);
    }
  });
  return charges;
}

TEST(Lines, LeadToTheNearestAtTheSameChargeWhoeverHasTheLayer) {
  for (const i32 species : {3, 10}) {
    const World world = strewn(species, species);
    const std::vector<i64> charges = search_for_each(world, *world.present.begin());
    EXPECT_EQ(std::ranges::max(charges) > 0, species == 10);
    for (const SpeciesId apart : world.present) EXPECT_EQ(search_for_each(world, apart), charges);
  }
}

}  // namespace
}  // namespace undercroft
