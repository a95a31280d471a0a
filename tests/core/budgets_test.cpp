// No turn and no tick can look around without end. These count what was done, never the time.
#include <fmt/format.h>

#include "core/game/keyframe.hpp"
#include "proto/scenario/load.hpp"
#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

// With nobody listening, since these worlds make millions of events.
Simulation quiet_world(const std::string& scenario) {
  return Simulation::start(load_scenario(scenario).value(), 1).value();
}

// An open map with `count` each of that many species alike, beside other species and creatures.
std::string menagerie(Cell size, i32 kinds, i32 count, std::string_view alike, std::string species,
                      std::string creatures) {
  for (i32 i = 0; i < kinds; ++i) {
    species += fmt::format(R"(, "s{}": {})", i, alike);
    creatures += fmt::format(R"(, {{"species": "s{}", "count": {}}})", i, count);
  }
  return fmt::format(R"({{"map": {{"generate": {{"kind": "open", "width": {}, "height": {}}},
      "cells": [{{"x": 0, "y": 0, "terrain": "crawlway"}}, {{"x": 1, "y": 0, "terrain": "bedrock"}},
                {{"x": 0, "y": 1, "terrain": "bedrock"}}]}},
      "ruleset": "none", "rules": {{"species": {{{}}}}}, "creatures": [{}]}})",
                     size.x, size.y, species, creatures);
}

// Hunters of 60 species look along rows that are full of one another, for prey that is walled in.
Simulation hunters_in_a_crowd() {
  return quiet_world(menagerie({40, 3}, 60, 150, R"({"hp": 5, "max_hp": 10, "decay_hp": 0, "step_ticks": 1,
      "eats": ["prey"], "sight_cells": 64, "brain": {"states": {"hunt": {"do": "hunt"}}}})",
                               R"("prey": {"decay_hp": 0, "height": 1})", R"({"species": "prey", "x": 0, "y": 0})"));
}

TEST(Looking, AlongLinesPaysForThePilesThatItPasses) {
  Simulation world = hunters_in_a_crowd();
  world.step();
  EXPECT_THAT(world.actions(), testing::AllOf(testing::Gt(1000), testing::Lt(3000)));
}

TEST(Looking, CostsTheSameWhateverWasAskedOrReloadedBefore) {
  Simulation plain = hunters_in_a_crowd();
  Simulation asked = plain;
  for (i32 tick = 0; tick < 3; ++tick) {
    plain.step();
    asked = Simulation::restore(asked.blueprint(), asked.save()).value();
    if (tick == 1) {
      EXPECT_GT(std::ssize(asked.creatures(Rect{1, 0, 39, 3})), 8000);
    }
    asked.step();
  }
  EXPECT_EQ(asked.hash(), plain.hash());
}

TEST(Looking, IsCutShortWithinATurnButNotForAQuery) {
  const auto healer_among = [](i32 kinds) {
    // The first fifteen look at everybody, and are then never used.
    std::string skills = R"("z": {"effect": "heal", "power": 1, "range_cells": 64})";
    for (i32 i = 0; i < 15; ++i) {
      skills += fmt::format(R"(, "a{}": {{"effect": "heal", "range_cells": 64, "chance_permille": 0}})", i);
    }
    Simulation world =
        quiet_world(menagerie({15, 15}, kinds, 400, R"({"decay_hp": 0, "step_ticks": 1000})",
                              fmt::format(R"("healer": {{"decay_hp": 0, "step_ticks": 1, "skills": {{{}}}}})", skills),
                              R"({"species": "healer", "x": 7, "y": 7, "hp": 1})"));
    world.step();
    return world;
  };
  EXPECT_EQ(healer_among(10).inspect(1)->creature.hp, 2);
  const Simulation crowded = healer_among(60);
  EXPECT_EQ(crowded.inspect(1)->creature.hp, 1);
  EXPECT_EQ(std::ssize(crowded.creatures(Rect{1, 0, 14, 15})) + std::ssize(crowded.creatures(Rect{0, 0, 1, 15})),
            crowded.population());
}

TEST(Skills, PayForEachHitBeyondAFew) {
  const auto spins_in_a_tick = [](i32 posts) {
    Simulation world = quiet_world(fmt::format(R"({{"map": {{"rows": [".."]}}, "rules": {{"species": {{
        "post": {{"side": "hero", "hp": 1000000000, "step_ticks": 100000}},
        "spinner": {{"decay_hp": 0, "step_ticks": 1, "skills": {{"spin": {{"effect": "spin"}}}}}}}}}},
        "creatures": [{{"species": "spinner", "x": 1, "y": 0, "count": 25000}},
                      {{"species": "post", "x": 0, "y": 0, "count": {}}}]}})",
                                               posts));
    world.step();
    return world.actions();
  };
  EXPECT_GE(spins_in_a_tick(8), 25000);
  EXPECT_LT(spins_in_a_tick(64), 22000);
}

}  // namespace
}  // namespace undercroft
