#include "core/brains/travel.hpp"

#include <algorithm>

#include "core/actions/move.hpp"

namespace undercroft {
namespace {

// For when the tick's budget is spent. Nothing, if it must wait after all.
std::optional<Search> share_search(const Self& self, Cell goal, const Passage& passage) {
  World& world = self.world;
  if (passage.is_bounded() || !world.grid.contains(goal)) return std::nullopt;
  Plan& plan = self.plan();
  const auto cells = world.crowd_paths.find(self.ground(), self.kind.ground, world.layout, self.body.cell, goal,
                                            passage.height, plan.path);
  if (!cells) return std::nullopt;
  plan.layout = world.layout;
  return Search{!plan.path.empty() || self.body.cell == goal, *cells};
}

}  // namespace

Passage passage_of(const Kind& kind, Cell from, Rect window) {
  if (kind.moves == Movement::row) window = window.clipped_to({0, from.y, limits::map_side, 1});
  return {.height = kind.height, .window = window};
}

bool has_path(const Self& self) {
  Plan& plan = self.plan();
  if (!plan.path.empty() && std::exchange(plan.layout, self.world.layout) != self.world.layout) {
    constexpr i64 ordinary_cells = 1024;
    constexpr i64 cells_per_look = 4;
    self.world.charge_beyond(std::ssize(plan.path) / cells_per_look, ordinary_cells / cells_per_look, 1);
    const auto is_open = [&](Cell cell) { return self.ground().fits(cell, self.kind.height); };
    if (!std::ranges::all_of(plan.path, is_open)) plan.path.clear();
  }
  return !plan.path.empty();
}

Course may_search(const Self& self, Cell goal) {
  const Setback& setback = self.notes().setback;
  if (setback.count > 0 && setback.layout == self.world.layout && setback.target == self.plan().target) {
    if (setback.from == self.body.cell && setback.goal == goal) return Course::no_path;
    if (self.world.tick < setback.retry_tick) return Course::backing_off;
  }
  return self.world.path_budget > 0 ? Course::ready : Course::postponed;
}

Course give_up_search(const Self& self, Cell goal, i64 cells) {
  constexpr i32 most_doublings = 6;
  constexpr i64 cells_per_step = 8;
  Setback& setback = self.notes().setback;
  const CreatureId target = self.plan().target;
  const i32 count = setback.target == target ? std::min(setback.count + 1, most_doublings) : 1;
  const i64 steps = std::min(i64{1} << count, cells / cells_per_step);
  setback = {target, self.body.cell, goal, self.world.layout, self.world.tick + (steps * self.step_ticks()), count};
  if (Event* event = self.world.report(EventType::no_path, self.body, target_of(self))) event->name = self.state().name;
  return Course::no_path;
}

void forget_setback(const Self& self) {
  if (Setback& setback = self.notes().setback; setback.target == self.plan().target) setback = {};
}

Search search_path(const Self& self, Cell goal, const Passage& passage) {
  Plan& plan = self.plan();
  const Search search = find_path(self.ground(), self.body.cell, goal, passage, plan.path);
  self.world.path_budget -= search.cells;
  plan.layout = self.world.layout;
  return search;
}

Course plan_path(const Self& self, Cell goal, const Passage& passage) {
  const Course course = may_search(self, goal);
  if (course != Course::ready && course != Course::postponed) return course;
  const std::optional<Search> search =
      course == Course::ready ? search_path(self, goal, passage) : share_search(self, goal, passage);
  if (!search) return Course::postponed;
  if (!search->found) return give_up_search(self, goal, search->cells);
  forget_setback(self);
  return Course::ready;
}

Course head_for(const Self& self, Cell goal, const Passage& passage) {
  return has_path(self) && self.plan().path.front() == goal ? Course::ready : plan_path(self, goal, passage);
}

Search approach(const Self& self, Cell goal, const Passage& passage) {
  Cell best = self.body.cell;
  const i64 cells = Flood(self.ground(), best, passage).for_each([&](Cell cell, i32 /*cost*/) {
    if (distance(cell, goal) < distance(best, goal)) best = cell;
  });
  self.world.path_budget -= cells;
  return {best != self.body.cell && search_path(self, best, passage).found, cells};
}

Ticks proceed(const Self& self, Course course) {
  if (course == Course::postponed) return 1;
  std::vector<Cell>& path = self.plan().path;
  if (course != Course::ready || path.empty()) return rest(self);
  const Cell next = path.back();
  path.pop_back();
  return step_to(self, next);
}

Creature* target_of(const Self& self) {
  Plan& plan = self.plan();
  Roster& roster = self.world.roster;
  if (plan.target == nobody) return nullptr;
  if (plan.target_slot >= roster.slots() || !roster.holds(plan.target_slot, plan.target)) {
    plan.target_slot = roster.find(plan.target);
  }
  if (plan.target_slot == no_slot) plan.target = nobody;
  return plan.target_slot == no_slot ? nullptr : &roster[plan.target_slot];
}

std::optional<Cell> aim_of(const Self& self) {
  if (const Creature* target = target_of(self)) return target->cell;
  return self.plan().goal == nowhere ? std::nullopt : std::optional(self.plan().goal);
}

bool lock_enemy(const Self& self, i32 range, Sight sight) {
  if (aim_of(self)) return true;
  const Slot enemy = nearest(self.world, self.body, self.step().heeded, range, sight);
  if (enemy != no_slot) self.plan().target = self.world.roster[enemy].id;
  return enemy != no_slot;
}

}  // namespace undercroft
