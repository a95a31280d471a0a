// graze: walks about, and eats lichen when hungry.
#include <algorithm>

#include "core/actions/feeding.hpp"
#include "core/brains/behaviours.hpp"
#include "core/brains/gait.hpp"
#include "core/brains/travel.hpp"

namespace undercroft {
namespace {

// The first grown lichen that a flood from its cell comes to.
std::optional<Cell> nearest_lichen(const Self& self, const Passage& passage) {
  World& world = self.world;
  Flood flood(self.ground(), self.body.cell, passage);
  for (flood.spread(); !flood.ring().empty(); flood.spread()) {
    world.path_budget -= std::ssize(flood.ring());
    const auto found =
        std::ranges::find_if(flood.ring(), [&](Cell cell) { return world.grid.lichen_tick(cell) <= world.tick; });
    if (found != flood.ring().end()) return *found;
  }
  return std::nullopt;
}

// It keeps its path while the lichen at its end lasts.
Ticks head_for_lichen(const Self& self, const Graze& graze) {
  const World& world = self.world;
  if (self.is_hungry() && has_path(self) && world.grid.lichen_tick(self.plan().path.front()) <= world.tick) {
    return proceed(self, Course::ready);
  }
  self.plan().path.clear();
  if (!self.is_hungry() || world.path_budget <= 0) return walk(self, graze.gait);
  const Passage passage = passage_of(self.kind, self.body.cell, window_around(self.body.cell, graze.window_cells));
  const std::optional<Cell> food = nearest_lichen(self, passage);
  return food && search_path(self, *food, passage).found ? proceed(self, Course::ready) : walk(self, graze.gait);
}

template <bool HasWindow>
Ticks graze_once(const Self& turn, const Graze& graze) {
  const Self self = turn.local();
  const Ticks wait = HasWindow ? head_for_lichen(self, graze) : walk(self, graze.gait);
  const bool breeds = graze.breeds && feels_like_breeding(self);
  if (self.is_hungry()) graze_here(self);
  if (breeds) breed_if_ready(self.world, self.body, self.kind);
  return wait;
}

[[gnu::flatten]] Behaviour graze_blindly(const Self& self, const Graze& graze) {
  while (true) co_yield graze_once<false>(self, graze);
}

Behaviour graze_in_window(const Self& self, const Graze& graze) {
  while (true) co_yield graze_once<true>(self, graze);
}

}  // namespace

Behaviour behave(const Self& self, const Graze& graze) {
  return graze.window_cells == 0 ? graze_blindly(self, graze) : graze_in_window(self, graze);
}

}  // namespace undercroft
