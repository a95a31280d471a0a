// raid: a hero's exact depth-first search for the king, the capture, and the way home.
#include "core/actions/life.hpp"
#include "core/actions/move.hpp"
#include "core/actions/trail.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/travel.hpp"

namespace undercroft {
namespace {

bool is_carrier(const Self& hero) { return hero.world.carrier == hero.body.id; }

// The one that companions have entered fewest times, then the nearest to the king, then up, down, right, left.
std::optional<Cell> best_unvisited_neighbour(const Self& hero) {
  const Grid& grid = hero.world.grid;
  const Grid& ground = hero.ground();
  const auto rank = [&](Cell cell) {
    return std::pair(grid.footprints[grid.index(cell)], distance(cell, hero.world.king));
  };
  std::optional<Cell> best;
  for (const Direction way : four_ways) {
    const Cell next = hero.body.cell + way;
    if (!ground.fits(next, hero.kind.height) || has_bit(trail_of(hero.body).visited, grid.index(next))) continue;
    if (!best || rank(next) < rank(*best)) best = next;
  }
  return best;
}

// A thing has closed the way that he came by. He takes another, or waits until there is one.
Ticks find_another_way(const Self& hero) {
  const Course course = hero.world.entrance == nowhere ? Course::no_path : head_for(hero, hero.world.entrance);
  hero.plan().path.clear();
  if (course == Course::ready) begin_trail(hero.world, hero.body);
  return course == Course::ready ? 1 : proceed(hero, course);
}

bool is_closed(const Self& hero, Cell cell) { return !hero.ground().fits(cell, hero.kind.height); }

Ticks search_once(const Self& hero) {
  World& world = hero.world;
  Trail& trail = trail_of(hero.body);
  if (trail.strayed) search_afresh(world, hero.body);
  std::optional<Cell> next = best_unvisited_neighbour(hero);
  if (!next && trail.cells.size() == 1 && trail.layout != world.layout) {
    search_afresh(world, hero.body);
    next = best_unvisited_neighbour(hero);
  }
  if (!next && trail.cells.size() == 1) {
    depart(world, hero.body);
    return hero.step_ticks();
  }
  if (!next) next = trail.cells[trail.cells.size() - 2];
  if (is_closed(hero, *next)) return find_another_way(hero);
  const Ticks wait = step_to(hero, *next);
  trail.strayed = false;
  return wait;
}

// Looks back only as far as that cell, and the step then cuts off all that it looked at.
Cell earliest_adjacent_on_trail(const Self& hero) {
  const Trail& trail = trail_of(hero.body);
  i32 unseen =
      std::popcount(sides_where(hero.world.grid, hero.body.spot, [&](u32 i) { return has_bit(trail.on_trail, i); }));
  return *std::find_if(trail.cells.rbegin(), trail.cells.rend(),
                       [&](Cell cell) { return distance(cell, hero.body.cell) == 1 && --unseen == 0; });
}

// One who was put where no way leads home goes back to that cell, and steps onto it, in case that puts him back.
Ticks drag_once(const Self& hero) {
  const Trail& trail = trail_of(hero.body);
  const bool leads_home = trail.cells.front() == hero.world.entrance;
  if (!leads_home) {
    const Course course = head_for(hero, hero.world.entrance);
    if (!trail.was_put || course == Course::ready || course == Course::postponed) return proceed(hero, course);
  }
  if (trail.cells.size() == 1) {
    const Ways open = open_ways(hero);
    return open == 0 ? rest(hero) : step(hero, static_cast<Direction>(std::countr_zero(open)));
  }
  const Cell back = earliest_adjacent_on_trail(hero);
  return is_closed(hero, back) ? find_another_way(hero) : step_to(hero, back);
}

Behaviour search_for_king(const Self& hero) {
  while (!is_carrier(hero)) {
    if (hero.world.king == nowhere || hero.world.carrier != nobody) co_return Ending::failed;
    if (is_beside_king(hero.world, hero.body)) break;
    co_yield search_once(hero);
  }
  co_return Ending::finished;
}

Behaviour tie_up_king(const Self& hero) {
  while (hero.world.carrier == nobody) co_yield capture_king(hero.world, hero.body);
  co_return Ending::finished;
}

Behaviour drag_king_home(const Self& hero) {
  while (is_carrier(hero) && hero.body.cell != hero.world.entrance) {
    if (hero.world.entrance == nowhere) co_return Ending::failed;
    co_yield drag_once(hero);
  }
  co_return Ending::finished;
}

}  // namespace

Behaviour behave(const Self& self, const Raid& /*raid*/) {
  if (self.kind.side != Side::hero) co_return Ending::failed;
  co_await search_for_king(self);
  co_await tie_up_king(self);
  co_await drag_king_home(self);
  co_return Ending::finished;
}

}  // namespace undercroft
