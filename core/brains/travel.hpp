// Planning a path and walking it, within the tick's budget and without repeating a search that has just failed.
#pragma once

#include <optional>

#include "core/space/paths.hpp"
#include "core/space/senses.hpp"
#include "core/world/world.hpp"

namespace undercroft {

enum class Course : u8 {
  ready,        // The plan has a next step.
  no_path,      // There is none.
  backing_off,  // A search like this one failed a moment ago.
  postponed,    // The tick's budget is spent.
};

// Where its species can go, within a window if one is given.
Passage passage_of(const Kind& kind, Cell from, Rect window = Passage{}.window);
inline Rect window_around(Cell centre, i32 side) { return Rect::around(centre, side / 2); }

// Whether it has a path, which is dropped if the terrain under it has closed.
bool has_path(const Self& self);

// `ready` if a search for `goal` may start.
Course may_search(const Self& self, Cell goal);

// Records and reports a search that found nothing. The more it cost, and the oftener, the longer until the next.
Course give_up_search(const Self& self, Cell goal, i64 cells);

// For when it has a way all the way to its aim. Getting only nearer does not count.
void forget_setback(const Self& self);

// A* from where it stands, with no check of the budget.
Search search_path(const Self& self, Cell goal, const Passage& passage);

// A new path to `goal`. Once the budget is spent, it may still come from a search that a crowd shares.
Course plan_path(const Self& self, Cell goal, const Passage& passage);

// Keeps the path that it has to `goal`, or plans one.
Course head_for(const Self& self, Cell goal, const Passage& passage);
inline Course head_for(const Self& self, Cell goal) {
  return head_for(self, goal, passage_of(self.kind, self.body.cell));
}

// Plans a path to the reachable cell nearest `goal`. Not found means that it already stands there.
Search approach(const Self& self, Cell goal, const Passage& passage);

// The next step if the course is ready, or else the right wait.
Ticks proceed(const Self& self, Course course);

// Its living target, if it has one. A dead one is forgotten.
Creature* target_of(const Self& self);

// Where its target is, or else the cell that it was sent to.
std::optional<Cell> aim_of(const Self& self);

// With neither, makes the nearest of those whom its behaviour heeds its target. Returns whether it has an aim.
bool lock_enemy(const Self& self, i32 range, Sight sight);

}  // namespace undercroft
