// W/state and snapshots of a large world, beside building and dumping an nlohmann tree of the same content.
// The target is 5 times as fast.
#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#include "proto/messages/state.hpp"
#include "proto/messages/stream.hpp"
#include "proto/scenario/load.hpp"

namespace undercroft {
namespace {

Simulation dungeon(const benchmark::State& state) {
  const nlohmann::json scenario{
      {"map",
       {{"generate", {{"kind", "maze"}, {"width", state.range(0)}, {"height", state.range(0)}}},
        {"nutrient", {0, 20}}}},
      {"creatures", {{{"species", "slime"}, {"count", state.range(1)}}}}};
  Simulation simulation = Simulation::start(load_scenario(scenario.dump()).value(), 1).value();
  while (simulation.tick() < 40) simulation.step();
  return simulation;
}

// It leaves out the hash, the metrics and the game, which favours it a little.
std::string tree_json(const Simulation& simulation) {
  const Grid& grid = simulation.grid();
  nlohmann::json rows;
  nlohmann::json nutrient;
  nlohmann::json mana;
  for (i32 y = 0; y < grid.height; ++y) {
    std::string row;
    for (i32 x = 0; x < grid.width; ++x) {
      row += glyph_of(grid.at({x, y}));
      nutrient.push_back(grid.nutrient[grid.index({x, y})]);
      mana.push_back(grid.mana[grid.index({x, y})]);
    }
    rows.push_back(std::move(row));
  }
  nlohmann::json tree;
  tree["map"]["rows"] = std::move(rows);
  tree["map"]["nutrient"] = std::move(nutrient);
  tree["map"]["mana"] = std::move(mana);
  for (const CreatureView& creature : simulation.creatures()) {
    nlohmann::json& item = tree["creatures"].emplace_back();
    item["id"] = creature.id;
    item["species"] = creature.species;
    item["x"] = creature.x;
    item["y"] = creature.y;
    item["hp"] = creature.hp;
    item["max_hp"] = creature.max_hp;
    item["state"] = creature.state;
    item["facing"] = name_of(creature.facing);
    item["nutrient"] = creature.nutrient;
    item["mana"] = creature.mana;
  }
  return tree.dump();
}

void state_by_nlohmann_tree(benchmark::State& state) {
  const Simulation simulation = dungeon(state);
  for (auto _ : state) benchmark::DoNotOptimize(tree_json(simulation));
}

void world_state(benchmark::State& state) {
  const Simulation simulation = dungeon(state);
  for (auto _ : state) benchmark::DoNotOptimize(state_json(simulation, 0, {}));
}

void snapshot(benchmark::State& state) {
  const Simulation simulation = dungeon(state);
  for (auto _ : state) benchmark::DoNotOptimize(snapshot_messages(simulation, 0, {}, simulation.grid().bounds(), {}));
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"side", "creatures"})->Unit(benchmark::kMillisecond);
  benchmark->Args({97, 1000})->Args({511, 1000})->Args({511, 50'000})->Args({1601, 500'000});
}

BENCHMARK(state_by_nlohmann_tree)->Apply(sizes);
BENCHMARK(world_state)->Apply(sizes);
BENCHMARK(snapshot)->Apply(sizes);

}  // namespace
}  // namespace undercroft
