// What must hold on any map, with any party.
#include <queue>

#include <rapidcheck.h>

#include "core/base/random.hpp"
#include "core/space/ground.hpp"
#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

// RapidCheck gives the seeds, and everything else is drawn from one, so that a failure names a single number.
void for_seeds(const char* claim, void (*property)(Random)) {
  EXPECT_TRUE(rc::check(
      claim, [&] { property(Random::seeded(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<u64>())))); }));
}

template <class Items>
auto pick(Random& random, const Items& items) {
  return items[random.below(static_cast<u32>(items.size()))];
}

Rows random_rows(Random& random) {
  Rows rows(random.within({3, 12}), std::string(random.within({4, 14}), '.'));
  const i32 wall_percent = random.within({10, 45});
  for (std::string& row : rows) {
    for (char& glyph : row) {
      if (random.chance(wall_percent, 100)) glyph = pick(random, std::string_view("#####X__"));
    }
  }
  rows.front()[random.below(rows.front().size())] = entrance_glyph;
  rows.back()[random.below(rows.back().size())] = king_glyph;
  return rows;
}

Cell random_cell(Random& random, const Grid& grid) {
  const i32 x = random.within({0, grid.width - 1});
  return {x, random.within({0, grid.height - 1})};
}

// The plain way, as a yardstick for A* and for the heroes.
std::optional<i32> steps_between(const Grid& grid, Cell from, Cell to, i32 height) {
  std::vector<i32> steps(grid.size(), -1);
  std::queue<Cell> queue;
  if (grid.fits(from, height)) queue.push(from);
  steps[grid.index(from)] = 0;
  for (; !queue.empty(); queue.pop()) {
    const Cell cell = queue.front();
    if (cell == to) return steps[grid.index(cell)];
    for (const Direction way : four_ways) {
      if (!grid.fits(cell + way, height) || steps[grid.index(cell + way)] >= 0) continue;
      steps[grid.index(cell + way)] = steps[grid.index(cell)] + 1;
      queue.push(cell + way);
    }
  }
  return std::nullopt;
}

// Digs, walls, orders and the deaths of carriers upset the search; then the party is left alone.
void upset_a_raid(Random random) {
  Dungeon dungeon(random_rows(random), party_of(random.within({1, 5})), random.below(1000));
  for (i32 upsets = random.within({0, 25}); upsets > 0 && dungeon->outcome() == Outcome::undecided; --upsets) {
    dungeon.run_to_outcome(random.within({1, 80}));
    const std::vector<CreatureView> heroes = dungeon->heroes();
    if (heroes.empty()) return;
    const auto [x, y] = random_cell(random, dungeon->grid());
    if (const CreatureId carrier = dungeon->status().carrier; carrier != nobody && heroes.size() > 1) {
      dungeon.give(Remove{carrier});
    } else if (random.chance(1, 6)) {
      const CreatureId id = pick(random, heroes).id;
      dungeon.give(Order{.id = id, .step = pick(random, four_ways)});
      dungeon.give(Order{.id = id});
    } else {
      dungeon.give(SetCell{x, y, random.chance(2, 3) ? Terrain::floor : Terrain::soil});
    }
  }
  if (dungeon->heroes().empty()) return;
  const Status status = dungeon->status();
  const bool is_reachable = steps_between(dungeon->grid(), *status.entrance, *status.king, hero_height).has_value();
  dungeon.run_to_outcome(100'000);
  RC_ASSERT(dungeon->outcome() == (is_reachable ? Outcome::heroes_won : Outcome::dungeon_won));
}

TEST(Property, ALivingHeroAlwaysReachesAReachableKing) {
  for_seeds("whatever is dug or dropped", [](Random random) {
    for (i32 i = 0; i < 5; ++i) upset_a_raid(Random::seeded(random.next()));
  });
}

TEST(Property, AStarEqualsBreadthFirstSearch) {
  for_seeds("with crawlways and digs", [](Random random) {
    Dungeon dungeon(random_rows(random), R"("rules": {"dig_power": 1000})");
    const Grid& grid = dungeon->grid();
    for (i32 query = 0; query < 60; ++query) {
      const auto [x, y] = random_cell(random, grid);
      if (query % 3 == 0) dungeon.give(Dig{x, y});
      const Cell from = random_cell(random, grid);
      const Cell to = random_cell(random, grid);
      const i32 height = random.within({1, 2});
      const auto path = dungeon->path(from, to, height);
      const std::optional<i32> steps = steps_between(grid, from, to, height);
      RC_ASSERT(path.has_value() == steps.has_value());
      if (!path) continue;
      RC_ASSERT(std::ssize(*path) == *steps + 1);
      RC_ASSERT(path->front() == from && path->back() == to);
      for (std::size_t i = 1; i < path->size(); ++i)
        RC_ASSERT(distance((*path)[i - 1], (*path)[i]) == 1 && grid.fits((*path)[i], height));
    }
  });
}

TEST(Property, AClearLineIsClearBothWays) {
  for_seeds("on any ground", [](Random random) {
    Dungeon dungeon(random_rows(random));
    for (i32 query = 0; query < 100; ++query) {
      const Cell from = random_cell(random, dungeon->grid());
      const Cell to = random_cell(random, dungeon->grid());
      const bool is_clear = has_clear_line(dungeon->grid(), from, to);
      RC_ASSERT(is_clear == has_clear_line(dungeon->grid(), to, from));
      if (is_clear && dungeon->grid().fits(from, 1) && dungeon->grid().fits(to, 1)) {
        RC_ASSERT(steps_between(dungeon->grid(), from, to, 1) == distance(from, to));
      }
    }
  });
}

TEST(Property, AllOfAGeneratedMapCanBeWalkedTo) {
  for_seeds("of any kind and size", [](Random random) {
    const std::string width = std::to_string(random.within({3, 40}));
    const std::string height = std::to_string(random.within({3, 30}));
    const std::string kind(pick(random, enum_names<Layout>));
    const std::string spacing = std::to_string(random.within({2, 6}));
    Dungeon dungeon(R"({"map": {"generate": {"kind": ")" + kind + R"(", "width": )" + width + R"(, "height": )" +
                        height + R"(, "spacing_cells": )" + spacing +
                        R"(, "loops_percent": 10, "chambers_percent": 20}}})",
                    random.below(1000));
    const Cell entrance = dungeon->status().entrance.value();
    RC_ASSERT(entrance.y == 0);
    dungeon->grid().bounds().for_each_cell([&](Cell cell) {
      if (dungeon->grid().at(cell) != Terrain::soil) RC_ASSERT(dungeon->path(entrance, cell).has_value());
    });
  });
}

TEST(Property, InMazesThreeHeroesFindTheKingSoonerThanOne) {
  const auto total_ticks = [](i32 heroes) {
    Tick total = 0;
    for (i64 seed = 1; seed <= 60; ++seed) {
      Dungeon dungeon(R"({"map": {"generate": {"kind": "maze", "width": 31, "height": 21}},)" + party_of(heroes) + "}",
                      seed);
      dungeon.run_to_outcome(100'000);
      total += dungeon.events_of(EventType::capture).at(0).tick;
    }
    return total;
  };
  EXPECT_LT(total_ticks(3), total_ticks(1) * 9 / 10);
}

}  // namespace
}  // namespace undercroft
