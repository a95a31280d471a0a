// One search that serves all who head for the same cell in a tick. It spreads out from that cell, only as far as the
// furthest who has asked. Nothing here outlasts the tick, so a reloaded world has all that the original had.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/world/grid.hpp"

namespace undercroft {

class CrowdPaths {
 public:
  // Forgets every search, and renews the budgets.
  void renew(i64 population);

  // Fills `steps` as `find_path` does, and returns how many cells the search has covered. Returns nothing if too few
  // have asked for that cell yet, or the budgets are spent. `layout` is the world's count of changes to the terrain,
  // and `ground` tells the grids of different species apart.
  std::optional<i64> find(const Grid& grid, u8 ground, i64 layout, Cell from, Cell to, i32 height,
                          std::vector<Cell>& steps);

 private:
  struct Field {
    i32 askers = 0;
    std::vector<u8> ways;      // By spot: 0 if it has not been reached, or else 1 plus the way towards the goal.
    std::vector<u32> reached;  // In the order of their distance.
    std::size_t spread = 0;    // How many of those have had their neighbours looked at.
  };
  struct Goal {
    i64 layout;
    u32 spot;
    i32 height;
    u8 ground;
    auto operator<=>(const Goal&) const = default;
  };

  bool spread_to(const Grid& grid, const Goal& goal, Field& field, u32 spot);

  std::map<Goal, Field> fields_;
  i64 search_budget_ = 0;
  i64 step_budget_ = 0;
};

}  // namespace undercroft
