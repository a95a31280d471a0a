// Reading and writing each format, beside nlohmann doing the least that it could. The targets are to load in 3
// times its bare parse, and to write events 5 times as fast.
#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#include "core/game/simulation.hpp"
#include "proto/json/write.hpp"
#include "proto/keyframe/keyframe_bytes.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/load.hpp"

namespace undercroft {
namespace {

// A square map in rows, with a random third of it open, and creatures listed one by one.
std::string scenario_text(i64 side, i64 creatures) {
  Random random = Random::seeded(1);
  Map map{.rows = std::vector(side, std::string(side, '#'))};
  for (std::string& row : map.rows) {
    for (char& cell : row) cell = random.chance(1, 3) ? '.' : '#';
  }
  std::vector<Spawn> spawns;
  for (i64 i = 0; i < creatures; ++i) {
    const Spawn& spawn =
        spawns.emplace_back(Spawn{.species = "slime", .x = random.below(side), .y = random.below(side)});
    map.rows[*spawn.y][*spawn.x] = '.';
  }
  return "{\"map\":" + to_json<Defaults::omitted>(map) + ",\"creatures\":" + to_json<Defaults::omitted>(spawns) + "}";
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"side", "creatures"})->Args({40, 10})->Args({4096, 10})->Args({1024, 200'000});
  benchmark->Unit(benchmark::kMillisecond);
}

void load_bare_nlohmann_parse(benchmark::State& state) {
  const std::string text = scenario_text(state.range(0), state.range(1));
  for (auto _ : state) benchmark::DoNotOptimize(nlohmann::json::parse(text));
}
BENCHMARK(load_bare_nlohmann_parse)->Apply(sizes);

void load_and_start(benchmark::State& state) {
  const std::string text = scenario_text(state.range(0), state.range(1));
  for (auto _ : state) benchmark::DoNotOptimize(Simulation::start(load_scenario(text).value(), 1).value());
}
BENCHMARK(load_and_start)->Apply(sizes);

Simulation busy_world(i64 side, i64 creatures) {
  const std::array fertile{parse_setting("map.nutrient=[0,5]").value()};
  Simulation world = Simulation::start(load_scenario(scenario_text(side, creatures), fertile).value(), 1).value();
  for (int i = 0; i < 100; ++i) world.step();
  return world;
}

void keyframe_encode(benchmark::State& state) {
  const Keyframe keyframe = busy_world(state.range(0), state.range(1)).save();
  for (auto _ : state) state.counters["bytes"] = static_cast<double>(encode_keyframe(keyframe).size());
}
BENCHMARK(keyframe_encode)->Apply(sizes);

void keyframe_decode(benchmark::State& state) {
  const std::string bytes = encode_keyframe(busy_world(state.range(0), state.range(1)).save());
  for (auto _ : state) benchmark::DoNotOptimize(decode_keyframe(bytes).value());
}
BENCHMARK(keyframe_decode)->Apply(sizes);

Changes garden_events() {
  Simulation world = Simulation::start(load_scenario(find_built_in("garden").value()).value(), 1, {all_events}).value();
  for (int i = 0; i < 2000; ++i) world.step();
  Changes changes;
  world.take_changes(changes);
  return changes;
}

void events_nlohmann_tree(benchmark::State& state) {
  const Changes changes = garden_events();
  std::string lines;
  for (auto _ : state) {
    lines.clear();
    for (const Event& event : changes.events) {
      nlohmann::json tree;
      for_each_field<Event>([&]<class F>(const F& each) {
        if constexpr (NamedEnum<typename F::Type>) {
          tree[each.name] = name_of(event.*each.member);
        } else if (each.is_required || event.*each.member != default_of<Event>().*each.member) {
          tree[each.name] = event.*each.member;
        }
      });
      lines.append(tree.dump()) += '\n';
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(changes.events));
}
BENCHMARK(events_nlohmann_tree)->Unit(benchmark::kMillisecond);

void events_written_directly(benchmark::State& state) {
  const Changes changes = garden_events();
  JsonWriter lines;
  for (auto _ : state) {
    lines.clear();
    for (const Event& event : changes.events) {
      write_value<Defaults::omitted>(lines, event);
      lines.end_line();
    }
    benchmark::DoNotOptimize(lines.text().data());
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(changes.events));
}
BENCHMARK(events_written_directly)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace undercroft
