#include "core/game/setup.hpp"

#include <algorithm>
#include <numeric>

#include "core/actions/upkeep.hpp"
#include "core/game/spawning.hpp"
#include "core/rules/check_input.hpp"
#include "core/space/generators.hpp"

namespace undercroft {
namespace {

void read_rows(World& world, const std::vector<std::string>& rows) {
  std::array<Terrain, 256> terrain_of{};
  terrain_of.fill(Terrain::floor);
  for (u8 i = 0; i < count_of<Terrain>; ++i) terrain_of[terrain_glyphs[i]] = static_cast<Terrain>(i);
  for (i32 y = 0; y < world.grid.height; ++y) {
    const std::string& row = rows[y];
    std::ranges::transform(row, &world.grid.terrain[world.grid.index({0, y})],
                           [&](u8 glyph) { return terrain_of[glyph]; });
    if (const std::size_t x = row.find(entrance_glyph); x != row.npos) world.entrance = {static_cast<i32>(x), y};
    if (const std::size_t x = row.find(king_glyph); x != row.npos) world.king = {static_cast<i32>(x), y};
  }
}

void stock(World& world, Cell cell, Resource resource, Range range) {
  world.grid.layer(resource)[world.grid.index(cell)] = static_cast<u16>(world.random.within(range));
}

void plant(World& world, Cell cell, Range range) {
  world.grid.plant_lichen(cell, std::max(0, world.random.within(range)));
}

void fill_map(World& world, const Map& map) {
  const bool has_amounts = map.nutrient.most > 0 || map.mana.most > 0;
  if (!has_amounts && !map.lichen) return;
  world.grid.bounds().for_each_cell([&](Cell cell) {
    const Terrain terrain = world.grid.at(cell);
    if (terrain == Terrain::floor && map.lichen) plant(world, cell, *map.lichen);
    if (terrain != Terrain::soil || !has_amounts) return;
    if (map.fertile_percent < 100 && !world.random.chance(map.fertile_percent, 100)) return;
    stock(world, cell, Resource::nutrient, map.nutrient);
    stock(world, cell, Resource::mana, map.mana);
  });
}

void apply_patch(World& world, const Patch& patch) {
  Rect{patch.x, patch.y, patch.width, patch.height}.for_each_cell([&](Cell cell) {
    if (patch.terrain) world.grid.set_terrain(cell, *patch.terrain);
    const Terrain terrain = world.grid.at(cell);
    if (terrain == Terrain::soil && patch.nutrient) stock(world, cell, Resource::nutrient, *patch.nutrient);
    if (terrain == Terrain::soil && patch.mana) stock(world, cell, Resource::mana, *patch.mana);
    if (terrain == Terrain::floor && patch.lichen) plant(world, cell, *patch.lichen);
  });
}

// An area may span any terrain, but what is asked of one drawn cell must be possible there.
void check_patch(const Grid& grid, const Patch& patch, std::size_t index, const JsonPath& place) {
  if (patch.width > 1 || patch.height > 1) return;
  const Cell cell{patch.x, patch.y};
  const Terrain terrain = grid.at(cell);
  const auto report = [&](std::string_view needed) {
    (place / "cells" / index)
        .report(to_text(cell) + " is " + std::string(name_of(terrain)) + ", and " + std::string(needed));
  };
  const bool holds_amounts = patch.nutrient.value_or(Range{}).most > 0 || patch.mana.value_or(Range{}).most > 0;
  if (holds_amounts && terrain != Terrain::soil) report("only soil holds nutrient or mana");
  if (patch.lichen && terrain != Terrain::floor) report("lichen grows only on floor");
}

void check_on_floor(const Grid& grid, Cell cell, std::string_view what, const JsonPath& place) {
  if (cell == nowhere || grid.at(cell) == Terrain::floor) return;
  place.report("the " + std::string(what) + " must be on floor, but " + to_text(cell) + " is " +
               std::string(name_of(grid.at(cell))));
}

void lay_ground(World& world, const Blueprint& blueprint, const JsonPath& place) {
  const Map& map = blueprint.scenario.map;
  world.grid = Grid::filled(blueprint.width, blueprint.height, Terrain::soil);
  if (map.generate) {
    world.entrance = carve(world.grid, *map.generate, world.random);
  } else {
    read_rows(world, map.rows);
  }
  fill_map(world, map);
  for (std::size_t i = 0; i < map.cells.size(); ++i) {
    apply_patch(world, map.cells[i]);
    if (!map.generate) check_patch(world.grid, map.cells[i], i, place);
  }
  world.entrance = map.entrance.value_or(world.entrance);
  world.king = map.king.value_or(world.king);
  check_on_floor(world.grid, world.entrance, "entrance", map.entrance ? place / "entrance" : place / "cells");
  check_on_floor(world.grid, world.king, "king", map.king ? place / "king" : place / "cells");

  for (const Resource resource : resources) {
    const std::vector<u16>& amounts = world.grid.layer(resource);
    world.book(resource).soil = world.book(resource).initial =
        std::reduce(amounts.begin(), amounts.end(), i64{0}, std::plus<i64>());
  }
}

}  // namespace

Mistakes set_up(World& world, const Blueprint& blueprint, i64 seed) {
  const Scenario& scenario = blueprint.scenario;
  Mistakes mistakes;
  const JsonPath place(mistakes);
  world.adopt(blueprint.rules);
  world.random = Random::seeded(static_cast<u64>(seed));
  world.dig_power = scenario.rules.dig_power;
  world.tallies.resize(world.rules->kinds.size());
  lay_ground(world, blueprint, place / "map");
  if (!scenario.waves.empty() && world.entrance == nowhere) {
    (place / "map").report("waves need an entrance: put an E in the rows, or give \"entrance\": [x, y]");
  }
  if (!mistakes.empty()) return mistakes;

  world.holdings.counters = carry_over(scenario.rules.counters, {}, {});
  world.reindex();
  rebuild_upkeep(world);
  world.renew_budgets();
  Spawner spawner(world, Spawner::Occasion::start);
  for (std::size_t i = 0; i < scenario.creatures.size() && !place.is_full(); ++i) {
    const Spawn& spawn = scenario.creatures[i];
    const Kind& kind = *world.rules->find_species(spawn.species);
    const Cell cell = spawn.x && spawn.y ? Cell{*spawn.x, *spawn.y} : nowhere;
    if (const std::optional<Refused> refused = spawner.check(spawn, kind, cell)) {
      (place / "creatures" / i).report(refused->message);
    } else {
      spawner.apply(spawn, kind, cell);
    }
  }
  return mistakes;
}

}  // namespace undercroft
