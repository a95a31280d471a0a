#include "proto/messages/state.hpp"

#include <algorithm>

#include "proto/json/write.hpp"

namespace undercroft {
namespace {

template <class T>
std::span<const T> row_of(const Grid& grid, const std::vector<T>& layer, Rect patch, i32 y) {
  return std::span(layer).subspan(grid.index({patch.x, y}), patch.width);
}

void write_rows(JsonWriter& out, const Grid& grid, Rect patch) {
  std::string glyphs(patch.width, ' ');
  for (i32 y = patch.y; y < patch.bottom(); ++y) {
    std::ranges::transform(row_of(grid, grid.terrain, patch, y), glyphs.begin(), glyph_of);
    out.string(glyphs);
  }
}

template <auto layer>
void write_amounts(JsonWriter& out, const Grid& grid, Rect patch) {
  for (i32 y = patch.y; y < patch.bottom(); ++y) {
    for (const auto amount : row_of(grid, grid.*layer, patch, y)) out.number(amount);
  }
}

void write_lichen(JsonWriter& out, const Grid& grid, Rect patch) {
  for (i32 y = patch.y; y < patch.bottom() && !grid.lichen.empty(); ++y) {
    for (const Tick grown : row_of(grid, grid.lichen, patch, y))
      out.number(grown == never ? -1 : std::max<Tick>(grown, 0));
  }
}

}  // namespace

GameView game_of(const Simulation& simulation) {
  GameView game{simulation.status(), simulation.next_wave(), simulation.upgrades(), simulation.heroes()};
  game.heroes.resize(std::min(game.heroes.size(), GameView::listed_heroes));
  return game;
}

MapPatch map_patch_of(const Grid& grid, Rect patch) {
  if (patch.empty()) patch = {};
  return {.region = {patch},
          .rows = {write_rows, &grid, patch},
          .nutrient = {write_amounts<&Grid::nutrient>, &grid, patch},
          .mana = {write_amounts<&Grid::mana>, &grid, patch},
          .lichen = {write_lichen, &grid, patch}};
}

void write_event(JsonWriter& out, const Event& event) { write_value(out, event); }

std::string state_json(const Simulation& simulation, i64 seq, std::optional<Rect> region, bool exact) {
  const Grid& grid = simulation.grid();
  const Rect shown = region.value_or(grid.bounds()).clipped_to(grid.bounds());
  const std::string hash = simulation.hash();
  return to_json(StateView{.seq = seq,
                           .tick = simulation.tick(),
                           .hash = hash,
                           .exact = exact,
                           .width = grid.width,
                           .height = grid.height,
                           .game = game_of(simulation),
                           .metrics = {&simulation, hash},
                           .map = map_patch_of(grid, shown),
                           .creatures = simulation.creatures(shown)});
}

std::string inspection_json(Tick tick, const Inspection& inspection, std::span<const StateChange> transitions) {
  return to_json(InspectionView{tick, inspection.creature, inspection, transitions});
}

std::string rules_json(const Ruleset& rules) { return to_json(rules); }

std::string path_json(const std::optional<std::vector<Cell>>& path) {
  return to_json(path ? PathView{std::ssize(*path) - 1, *path} : PathView{});
}

}  // namespace undercroft
