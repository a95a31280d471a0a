// Shortest paths beside Boost.Graph's astar_search, on generated maps and on the Moving AI maps in $UNDERCROFT_MAPS.
// The target is 4 times as fast.
#include <cstdlib>
#include <filesystem>

#include <benchmark/benchmark.h>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>
#include <fmt/format.h>

#include "core/base/random.hpp"
#include "core/space/paths.hpp"
#include "proto/movingai/movingai.hpp"
#include "tests/bench/timing.hpp"
#include "tests/text_of_file.hpp"

namespace {
std::size_t allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace undercroft {
namespace {

// A graph of the open cells alone, built once, with its maps reused between queries.
class BoostGraph {
 public:
  explicit BoostGraph(const Grid& grid) : grid_(grid), vertex_of_(grid.size()) {
    grid.bounds().for_each_cell([&](Cell cell) {
      if (!grid.fits(cell, hero_height)) return;
      const std::size_t vertex = vertex_of_[grid.index(cell)] = boost::add_vertex(graph_);
      cells.push_back(cell);
      for (const Direction way : {Direction::up, Direction::left}) {
        if (grid.fits(cell + way, hero_height)) boost::add_edge(vertex, vertex_of_[grid.index(cell + way)], 1, graph_);
      }
    });
    costs_.resize(cells.size());
    ranks_.resize(cells.size());
    before_.resize(cells.size());
    colours_.resize(cells.size());
  }

  i64 steps(Cell from, Cell to) {
    const std::size_t goal = vertex_of_[grid_.index(to)];
    const auto estimate = [&](std::size_t vertex) { return distance(cells[vertex], to); };
    try {
      boost::astar_search(graph_, vertex_of_[grid_.index(from)], estimate,
                          boost::predecessor_map(before_.data())
                              .distance_map(costs_.data())
                              .rank_map(ranks_.data())
                              .color_map(colours_.data())
                              .visitor(StopAt{{}, goal}));
    } catch (const Arrived&) {
      return costs_[goal];
    }
    return 0;
  }

  std::vector<Cell> cells;

 private:
  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                      boost::property<boost::edge_weight_t, i32>>;
  struct Arrived {};
  struct StopAt : boost::default_astar_visitor {
    std::size_t goal;
    void examine_vertex(std::size_t vertex, const Graph& /*graph*/) const {
      if (vertex == goal) throw Arrived{};
    }
  };

  const Grid& grid_;
  Graph graph_;
  std::vector<std::size_t> vertex_of_, before_;
  std::vector<i32> costs_, ranks_;
  std::vector<boost::default_color_type> colours_;
};

void compare(benchmark::State& state, const Simulation& world) {
  constexpr i32 queries = 100;
  BoostGraph graph(world.grid());
  Random random = Random::seeded(1);
  std::vector<std::array<Cell, 2>> ends(queries);
  for (auto& pair : ends) {
    for (Cell& end : pair) end = graph.cells[random.below(static_cast<u32>(graph.cells.size()))];
  }
  std::vector<Cell> steps;
  const auto ours = [&] {
    i64 total = 0;
    for (const auto& [from, to] : ends) {
      find_path(world.grid(), from, to, {}, steps);
      total += std::ssize(steps);
    }
    return total;
  };
  i64 unmatched_steps = ours();  // This first pass also sizes the scratch space.
  for ([[maybe_unused]] auto once : state) {
    const std::size_t before = allocations;
    const double our_ns = cpu_ns([&] { benchmark::DoNotOptimize(ours()); });
    const std::size_t allocated = allocations - before;
    const double boost_ns = cpu_ns([&] {
      for (const auto& [from, to] : ends) unmatched_steps -= graph.steps(from, to);
    });
    if (unmatched_steps != 0) state.SkipWithError("the two searches disagree");
    state.counters["us_per_query"] = our_ns / queries / 1e3;
    state.counters["times_faster"] = boost_ns / our_ns;
    state.counters["allocations"] = static_cast<double>(allocated);
  }
}

void generated(benchmark::State& state, std::string_view kind) {
  compare(state, started(fmt::format(
                     R"({{"map": {{"generate": {{"kind": "{}", "width": 512, "height": 512, "loops_percent": 10}}}}}})",
                     kind)));
}

void moving_ai(benchmark::State& state, std::string_view name) {
  const char* folder = std::getenv("UNDERCROFT_MAPS");
  if (folder == nullptr) return state.SkipWithError("set UNDERCROFT_MAPS to a folder of Moving AI maps");
  const std::string text = text_of_file(std::filesystem::path(folder) / name);
  compare(state, started(compile_scenario({.map = read_movingai_map(text).value()})));
}

BENCHMARK_CAPTURE(generated, maze, "maze")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(generated, caves, "caves")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(generated, rooms, "rooms")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(moving_ai, den520d, "den520d.map")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(moving_ai, brc202d, "brc202d.map")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(moving_ai, 8room_000, "8room_000.map")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(moving_ai, maze512_8_0, "maze512-8-0.map")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace undercroft
