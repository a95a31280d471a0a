#include "core/world/crowd_paths.hpp"

#include "core/base/limits.hpp"

namespace undercroft {

void CrowdPaths::renew(i64 population) {
  if (!fields_.empty()) fields_.clear();
  search_budget_ = limits::shared_cells_per_tick;
  step_budget_ = limits::shared_steps_per_tick + (limits::shared_steps_per_creature * population);
}

std::optional<i64> CrowdPaths::find(const Grid& grid, u8 ground, i64 layout, Cell from, Cell to, i32 height,
                                    std::vector<Cell>& steps) {
  constexpr std::size_t most_goals = 1024;
  const Goal goal{layout, grid.index(to), height, ground};
  if (step_budget_ <= 0 || (fields_.size() == most_goals && !fields_.contains(goal))) return std::nullopt;
  Field& field = fields_[goal];
  if (++field.askers < limits::crowd || !spread_to(grid, goal, field, grid.index(from))) return std::nullopt;

  steps.clear();
  if (field.ways[grid.index(from)] == 0) return std::ssize(field.reached);
  for (Cell cell = from; cell != to; steps.push_back(cell)) {
    cell = cell + static_cast<Direction>(field.ways[grid.index(cell)] - 1);
  }
  std::ranges::reverse(steps);
  step_budget_ -= std::ssize(steps);
  return std::ssize(field.reached);
}

// Returns whether it is now known if there is a path from that spot. A search that starts within the budget runs on
// until it is.
bool CrowdPaths::spread_to(const Grid& grid, const Goal& goal, Field& field, u32 spot) {
  constexpr i64 cleared_per_cell = 16;
  const auto is_known = [&] { return field.ways[spot] != 0 || field.spread == field.reached.size(); };
  if (!field.ways.empty() && is_known()) return true;
  if (search_budget_ <= 0) return false;
  if (field.ways.empty()) {
    field.ways.resize(grid.size());
    search_budget_ -= std::ssize(field.ways) / cleared_per_cell;
    if (!has_room(grid.terrain[goal.spot], goal.height)) return true;
    field.ways[goal.spot] = 1;
    field.reached.push_back(goal.spot);
  }
  const i32 stride = grid.stride();
  for (; !is_known(); ++field.spread, --search_budget_) {
    const u32 nearer = field.reached[field.spread];
    for (const Direction way : four_ways) {
      const u32 further = nearer + (offset_of(way).y * stride) + offset_of(way).x;
      if (field.ways[further] != 0 || !has_room(grid.terrain[further], goal.height)) continue;
      field.ways[further] = 1 + std::to_underlying(opposite(way));
      field.reached.push_back(further);
    }
  }
  return true;
}

}  // namespace undercroft
