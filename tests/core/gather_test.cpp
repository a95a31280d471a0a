// Which blocks a gatherer draws from.
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

// Soil with one nutrient a block, but for the cell of a creature that draws one a tick.
Dungeon gatherer_in(Cell size, Cell at, i32 radius, i64 seed = 1) {
  Rows rows(size.y, std::string(size.x, '#'));
  rows[at.y][at.x] = '.';
  constexpr std::string_view scenario = R"({{
    "map": {{"rows": ["{0}"], "nutrient": 1}},
    "creatures": [{{"species": "root", "x": {1}, "y": {2}}}],
    "rules": {{"species": {{"root": {{"step_ticks": 1, "decay_hp": 0, "brain": {{"states": {{
      "gather": {{"do": "gather", "radius_cells": {3}, "up_to": 1000}}}}}}}}}}}}}})";
  return Dungeon(fmt::format(scenario, fmt::join(rows, R"(", ")"), at.x, at.y, radius), seed);
}

TEST(Gather, EmptiesItsSquareAndNothingElse) {
  for (const Cell size : {Cell{1, 4}, Cell{2, 4}, Cell{3, 4}, Cell{4, 4}, Cell{9, 1}, Cell{20, 19}}) {
    for (const Cell at :
         {Cell{0, 0}, Cell{size.x / 2, size.y / 2}, Cell{size.x - 1, size.y - 1}, Cell{0, size.y / 2},
          Cell{size.x - 1, size.y / 2}, Cell{size.x / 10, size.y / 10}, Cell{size.x * 9 / 10, size.y * 9 / 10}}) {
      for (const i32 radius : {1, 2, 3, 4, 8}) {
        Dungeon dungeon = gatherer_in(size, at, radius);
        const Rect square = Rect::around(at, radius).clipped_to(dungeon->grid().bounds());
        dungeon.run((square.width * square.height) - 1);
        dungeon->grid().bounds().for_each_cell([&](Cell cell) {
          EXPECT_EQ(dungeon->cell(cell).nutrient, square.contains(cell) ? 0 : 1)
              << testing::PrintToString(std::tuple(size, at, radius, cell));
        });
      }
    }
  }
}

TEST(Gather, DrawsFromEveryBlockAlike) {
  const auto blueprint = gatherer_in({11, 2}, {5, 0}, 5)->blueprint();
  constexpr i32 blocks = 21;
  std::map<std::pair<i32, i32>, i32> first_draws;
  for (i64 seed = 1; seed <= 500L * blocks; ++seed) {
    Simulation world = Simulation::start(blueprint, seed, {.changes = true}).value();
    Changes changes;
    world.take_changes(changes);
    world.step();
    world.take_changes(changes);
    ++first_draws[{changes.cells.at(0).x, changes.cells.at(0).y}];
  }
  EXPECT_THAT(first_draws, testing::SizeIs(blocks));
  EXPECT_THAT(first_draws,
              testing::Each(testing::Pair(testing::_, testing::AllOf(testing::Gt(400), testing::Lt(600)))));
}

}  // namespace
}  // namespace undercroft
