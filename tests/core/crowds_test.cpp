// Many creatures who head for one cell.
#include <fmt/format.h>

#include "core/game/keyframe.hpp"
#include "proto/scenario/load.hpp"
#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

// `cells` are patches to the map.
std::string crowd_in_a_maze(Cell size, i32 count, Cell goal, std::string_view cells = "") {
  return fmt::format(
      R"({{"map": {{"generate": {{"kind": "maze", "width": {}, "height": {}, "loops_percent": 1}}, "cells": [{}]}},
      "rules": {{"species": {{"walker": {{"decay_hp": 0, "brain": {{"states": {{"go": {{"do": "go_to", "cell": [{}, {}]}}}}}}}}}}}},
      "creatures": [{{"species": "walker", "count": {}}}]}})",
      size.x, size.y, cells, goal.x, goal.y, count);
}

TEST(Crowds, AllSetOffAtOnceByShortestPaths) {
  constexpr i32 crowd = 4000;
  const Cell goal{299, 199};
  Dungeon dungeon(crowd_in_a_maze({301, 201}, crowd, goal));
  std::vector<bool> has_moved(crowd + 1);
  for (const CreatureView& walker : dungeon->creatures()) has_moved[walker.id] = Cell{walker.x, walker.y} == goal;
  dungeon.run(40);
  for (const Event& move : dungeon.events_of(EventType::move)) has_moved[move.id] = true;
  EXPECT_EQ(std::ranges::count(has_moved, true), crowd);

  for (CreatureId id = 1; id <= crowd; id += 50) {
    const Inspection walker = dungeon->inspect(id).value();
    EXPECT_EQ(walker.path.size() + 1, dungeon->path({walker.creature.x, walker.creature.y}, goal).value().size());
  }
  EXPECT_THAT(dungeon->audit(), testing::IsEmpty());
}

TEST(Crowds, AllLearnAtOnceThatThereIsNoPath) {
  Dungeon dungeon(crowd_in_a_maze({101, 101}, 3000, {100, 100}, R"({"x": 100, "y": 100, "terrain": "floor"})"));
  dungeon.run(21);
  EXPECT_THAT(std::ssize(dungeon.events_of(EventType::no_path)), testing::Gt(2990));
  EXPECT_THAT(dungeon.events_of(EventType::move), testing::IsEmpty());
}

TEST(Crowds, GoOnExactlyAfterAReload) {
  Simulation plain = Simulation::start(load_scenario(crowd_in_a_maze({101, 101}, 3000, {99, 99})).value(), 1).value();
  Simulation reloaded = plain;
  for (i32 tick = 0; tick < 8; ++tick) {
    plain.step();
    reloaded = Simulation::restore(reloaded.blueprint(), reloaded.save()).value();
    reloaded.step();
  }
  EXPECT_EQ(reloaded.hash(), plain.hash());
}

}  // namespace
}  // namespace undercroft
