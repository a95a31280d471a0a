// chase: pursues one target, within a leash from where it began.
#include "core/actions/combat.hpp"
#include "core/actions/move.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/travel.hpp"

namespace undercroft {
namespace {

Passage leashed(const Self& self, const Chase& chase) {
  Passage passage = passage_of(self.kind, self.body.cell);
  passage.anchor = self.plan().anchor;
  passage.leash_cells = chase.leash_cells;
  return passage;
}

// A target beyond the leash draws it as far as the leash goes.
Course course_to(const Self& self, const Chase& chase, Cell target) {
  const Passage passage = leashed(self, chase);
  if (passage.allows(target) && self.ground().fits(target, self.kind.height)) return head_for(self, target, passage);
  if (const Course course = may_search(self, target); course != Course::ready) return course;
  const Search search = approach(self, target, passage);
  return search.found ? Course::ready : give_up_search(self, target, search.cells);
}

Behaviour lock_target(const Self& self, const Chase& chase) {
  self.plan().anchor = self.body.cell;
  self.plan().goal = nowhere;
  const i32 range = chase.give_up_cells - 1;
  const bool is_locked = lock_enemy(self, range, Sight::clear_line) || lock_enemy(self, range, Sight::through_walls);
  co_return is_locked ? Ending::finished : Ending::failed;
}

Behaviour pursue(const Self& self, const Chase& chase) {
  while (Creature* target = target_of(self)) {
    const i32 away = distance(self.body.cell, target->cell);
    if (away >= chase.give_up_cells) break;
    Ticks wait = 0;
    if (away <= chase.reach_cells && has_in_sight(self.world, self.body, target->cell)) {
      wait = can_strike(self.kind) ? strike(self, *target) : rest(self);
    } else if (distance(self.plan().anchor, self.body.cell) >= chase.leash_cells) {
      self.plan().gave_up = true;
      break;
    } else {
      const Course course = course_to(self, chase, target->cell);
      if (course == Course::no_path || course == Course::backing_off) {
        self.plan().target = nobody;
        co_return Ending::failed;
      }
      wait = proceed(self, course);
    }
    co_yield wait;
  }
  self.plan().target = nobody;
  co_return Ending::finished;
}

Behaviour walk_back(const Self& self) {
  while (self.plan().gave_up && self.body.cell != self.plan().anchor) {
    const Course course = head_for(self, self.plan().anchor);
    if (course == Course::no_path) co_return Ending::failed;
    co_yield proceed(self, course);
  }
  co_return Ending::finished;
}

}  // namespace

Behaviour behave(const Self& self, const Chase& chase) {
  co_await lock_target(self, chase);
  co_await pursue(self, chase);
  co_await walk_back(self);
  co_return Ending::finished;
}

}  // namespace undercroft
