// Shortest four-way paths. The scratch space is kept for each thread, so a search allocates nothing.
#pragma once

#include <vector>

#include "core/base/limits.hpp"
#include "core/world/grid.hpp"

namespace undercroft {

// Where a search may go.
struct Passage {
  i32 height = hero_height;
  Rect window{0, 0, limits::map_side, limits::map_side};
  Cell anchor;
  i32 leash_cells = 2 * limits::map_side;

  [[nodiscard]] bool is_bounded() const { return window != Passage{}.window || leash_cells != Passage{}.leash_cells; }
  [[nodiscard]] bool allows(Cell cell) const { return window.contains(cell) && distance(anchor, cell) <= leash_cells; }
};

struct Search {
  bool found = false;
  i64 cells = 0;  // How many it looked at.
};

// A*. Fills `steps` with the cells from `to` back to the one after `from`, or leaves it empty if there is no path.
// `from` must be on the map.
Search find_path(const Grid& grid, Cell from, Cell to, const Passage& passage, std::vector<Cell>& steps);

// Breadth-first search, a ring at a time. One thread runs one search at once.
class Flood {
 public:
  Flood(const Grid& grid, Cell from, const Passage& passage);

  // The cells that are `cost()` steps from the start. It is empty once there are no more.
  [[nodiscard]] const std::vector<Cell>& ring() const { return ring_; }
  [[nodiscard]] i32 cost() const { return cost_; }
  [[nodiscard]] bool has_reached(Cell cell) const;
  void spread();

  // Calls `visit(cell, cost)` for all that can be reached, and returns their number.
  template <class Visit>
  i64 for_each(Visit visit) {
    i64 cells = 0;
    for (; !ring_.empty(); spread()) {
      for (const Cell cell : ring_) visit(cell, cost_);
      cells += std::ssize(ring_);
    }
    return cells;
  }

 private:
  const Grid& grid_;
  Passage passage_;
  std::vector<Cell>& ring_;
  u16 stamp_;
  i32 cost_ = 0;
};

}  // namespace undercroft
