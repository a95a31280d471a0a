// roam: to a random cell on the edge of its window, again and again.
#include "core/brains/behaviours.hpp"
#include "core/brains/travel.hpp"

namespace undercroft {
namespace {

Course choose_destination(const Self& self, const Roam& roam) {
  World& world = self.world;
  if (world.path_budget <= 0) return Course::postponed;
  const Cell here = self.body.cell;
  const Passage passage = passage_of(self.kind, here, window_around(here, roam.window_cells));
  const Rect inner = Rect::around(here, (roam.window_cells / 2) - 1);
  self.plan().anchor = here;
  self.plan().window_cells = roam.window_cells;

  thread_local std::vector<Cell> on_edge;
  thread_local std::vector<Cell> inside;
  on_edge.clear();
  inside.clear();
  world.path_budget -= Flood(self.ground(), here, passage).for_each([&](Cell cell, i32 cost) {
    if (cost > 0) (inner.contains(cell) ? inside : on_edge).push_back(cell);
  });
  const std::vector<Cell>& choices = on_edge.empty() ? inside : on_edge;
  if (choices.empty()) return Course::no_path;
  search_path(self, choices[world.random.below(static_cast<u32>(choices.size()))], passage);
  return Course::ready;
}

}  // namespace

Behaviour behave(const Self& self, const Roam& roam) {
  while (true) {
    const Course course = has_path(self) ? Course::ready : choose_destination(self, roam);
    co_yield proceed(self, course);
  }
}

}  // namespace undercroft
