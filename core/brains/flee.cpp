// flee: away from the nearest enemy or predator.
#include <algorithm>
#include <optional>
#include <vector>

#include "core/brains/behaviours.hpp"
#include "core/brains/gait.hpp"
#include "core/brains/travel.hpp"

namespace undercroft {
namespace {

Ways ways_away(const Self& self, Cell threat) {
  const Cell here = self.body.cell;
  Ways away = 0;
  for (Ways left = open_ways(self); left != 0; left &= left - 1) {
    const auto way = static_cast<Direction>(std::countr_zero(left));
    if (distance(here + way, threat) > distance(here, threat)) away |= bit_of(way);
  }
  return away;
}

// What one who flees knows of each cell of its window.
class Outlook {
 public:
  Outlook(const Self& self, const Creature& threat, Rect window)
      : self_(self), window_(window), cells_(static_cast<std::size_t>(window.width) * window.height) {
    World& world = self.world;
    const Kind& hunter = world.kind_of(threat);
    // The threat may stand outside the window, and come round by any way that is near.
    const i32 reach = (window.width / 2) + distance(self.body.cell, threat.cell);
    const Passage passage = passage_of(hunter, threat.cell, Rect::around(self.body.cell, reach));
    window.for_each_cell([&](Cell cell) { at(cell).threat_steps = (2 * reach) + distance(cell, threat.cell); });
    world.path_budget -= Flood(world.ground_of(hunter), threat.cell, passage).for_each([&](Cell cell, i32 cost) {
      if (window.contains(cell)) at(cell).threat_steps = cost;
    });
    world.path_budget -= std::ssize(cells_);
    window.for_each_cell([&](Cell cell) { mark_dead_end_from(cell); });
  }

  // The first step towards the best of the cells that it can reach before the threat can: one that is in no dead end,
  // and then one that is far from the threat. None if that is where it stands.
  std::optional<Direction> best_way() {
    struct Reached {
      Cell cell;
      i32 steps;
      std::optional<Direction> first;
    };
    const auto worth = [&](const Reached& each) {
      return std::pair(!at(each.cell).is_dead_end, at(each.cell).threat_steps);
    };
    std::vector<Reached> queue{{self_.body.cell, 0, std::nullopt}};
    Reached best = queue.front();
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Reached from = queue[next];
      // To stand still is worth less than to move on, where the threat is about to arrive.
      if (worth(from) > worth(best) || (!best.first && at(best.cell).threat_steps <= 1)) best = from;
      for (const Direction way : four_ways) {
        const Cell to = from.cell + way;
        if ((ways_of(self_.kind) & bit_of(way)) == 0 || !window_.contains(to) || !is_open(to) || to == self_.body.cell)
          continue;
        if (from.steps + 1 >= at(to).threat_steps || std::exchange(at(to).is_reached, true)) continue;
        queue.push_back({to, from.steps + 1, from.first.value_or(way)});
      }
    }
    return best.first;
  }

 private:
  struct Known {
    i32 threat_steps = 0;
    bool is_dead_end = false;
    bool is_reached = false;
  };

  Known& at(Cell cell) {
    return cells_[((cell.y - window_.y) * static_cast<std::size_t>(window_.width)) + cell.x - window_.x];
  }
  [[nodiscard]] bool is_open(Cell cell) const { return self_.ground().fits(cell, self_.kind.height); }

  // A cell with at most one way out is a dead end, and then so may the cell be that it leads to. Any way out of the
  // window is taken to lead on.
  void mark_dead_end_from(Cell cell) {
    while (window_.contains(cell) && is_open(cell) && !at(cell).is_dead_end) {
      i32 ways = 0;
      Cell onward = nowhere;
      for (const Direction way : four_ways) {
        const Cell next = cell + way;
        if (!is_open(next) || (window_.contains(next) && at(next).is_dead_end)) continue;
        ++ways;
        onward = next;
      }
      if (ways > 1) return;
      at(cell).is_dead_end = true;
      cell = onward;
    }
  }

  const Self& self_;
  Rect window_;
  std::vector<Known> cells_;
};

// Returns the wait, or 0 if it is cornered.
Ticks flee_once(const Self& self, const Flee& flee, const Creature& threat) {
  if (flee.window_cells > 0 && self.world.path_budget > 0) {
    const Rect window =
        window_around(self.body.cell, std::max(2, flee.window_cells)).clipped_to(self.world.grid.bounds());
    if (const std::optional<Direction> way = Outlook(self, threat, window).best_way()) return step(self, *way);
    if (distance(self.body.cell, threat.cell) > 1) return rest(self);
  }
  const Ways away = ways_away(self, threat.cell);
  return away == 0 ? 0 : step(self, any_of(self, away));
}

}  // namespace

Behaviour behave(const Self& self, const Flee& flee) {
  while (true) {
    const Slot threat = nearest(self.world, self.body, self.step().heeded, flee.safe_cells, Sight::through_walls);
    if (threat == no_slot) co_return Ending::finished;
    const Ticks wait = flee_once(self, flee, self.world.roster[threat]);
    if (wait == 0) co_return Ending::failed;
    co_yield wait;
  }
}

}  // namespace undercroft
