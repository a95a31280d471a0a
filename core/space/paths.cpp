#include "core/space/paths.hpp"

#include <algorithm>

namespace undercroft {
namespace {

// A mark is the stamp of the search that reached the cell, plus the way that it came in by.
constexpr u16 way_bits = 0b11;

struct Open {
  Cell cell;
  u32 index_and_way;
};

struct Scratch {
  std::vector<u16> marks;
  u16 stamp = 0;
  std::vector<Open> now, later;
  std::vector<Cell> ring, next_ring;

  // A stamp above every mark.
  u16 begin(const Grid& grid) {
    if (marks.size() < grid.size()) marks.resize(grid.size());
    stamp += way_bits + 1;
    if (stamp == 0) {
      std::ranges::fill(marks, 0);
      stamp = way_bits + 1;
    }
    return stamp;
  }
};

Scratch& scratch() {
  thread_local Scratch kept;
  return kept;
}

// Every step costs 1 and changes the Manhattan estimate by 1, so a neighbour's total is the same or 2 more. Two
// stacks therefore do the work of a heap, and taking the newest first heads straight for the goal on open ground.
template <bool IsBounded>
Search search(const Grid& grid, Cell from, Cell to, const Passage& passage, Scratch& space) {
  const u16 stamp = space.begin(grid);
  u16* marks = space.marks.data();
  const Terrain* terrain = grid.terrain.data();
  const auto stride = static_cast<u32>(grid.stride());
  const i32 height = passage.height;
  std::vector<Open>* now = &space.now;
  std::vector<Open>* later = &space.later;
  now->assign(1, {from, grid.index(from) << 2U});
  later->clear();

  i64 cells = 0;
  for (; !now->empty(); std::swap(now, later)) {
    while (!now->empty()) {
      const Open open = now->back();
      now->pop_back();
      const Cell cell = open.cell;
      const u32 index = open.index_and_way >> 2U;
      if (marks[index] >= stamp) continue;
      marks[index] = static_cast<u16>(stamp | (open.index_and_way & way_bits));
      ++cells;
      if (cell == to) return {true, cells};
      const auto consider = [&](Direction way, u32 next, bool is_nearer) {
        if (!has_room(terrain[next], height) || marks[next] >= stamp) return;
        if (IsBounded && !passage.allows(cell + way)) return;
        (is_nearer ? now : later)->push_back({cell + way, (next << 2U) | std::to_underlying(way)});
      };
      consider(Direction::up, index - stride, to.y < cell.y);
      consider(Direction::down, index + stride, to.y > cell.y);
      consider(Direction::right, index + 1, to.x > cell.x);
      consider(Direction::left, index - 1, to.x < cell.x);
    }
  }
  return {false, cells};
}

}  // namespace

Search find_path(const Grid& grid, Cell from, Cell to, const Passage& passage, std::vector<Cell>& steps) {
  steps.clear();
  if (!grid.contains(to) || !grid.fits(to, passage.height) || !passage.allows(to)) return {};
  Scratch& space = scratch();
  const Search result = passage.is_bounded() ? search<true>(grid, from, to, passage, space)
                                             : search<false>(grid, from, to, passage, space);
  if (!result.found) return result;
  for (Cell cell = to; cell != from;) {
    steps.push_back(cell);
    cell = cell + opposite(static_cast<Direction>(space.marks[grid.index(cell)] & way_bits));
  }
  return result;
}

Flood::Flood(const Grid& grid, Cell from, const Passage& passage)
    : grid_(grid), passage_(passage), ring_(scratch().ring), stamp_(scratch().begin(grid)) {
  ring_.assign(1, from);
  scratch().marks[grid.index(from)] = stamp_;
}

bool Flood::has_reached(Cell cell) const { return scratch().marks[grid_.index(cell)] >= stamp_; }

// Which neighbours are new cannot be predicted, so each is written down, and kept only if it is.
void Flood::spread() {
  Scratch& space = scratch();
  if (space.next_ring.size() < four_ways.size() * ring_.size()) space.next_ring.resize(four_ways.size() * ring_.size());
  Cell* kept = space.next_ring.data();
  u16* marks = space.marks.data();
  const Terrain* terrain = grid_.terrain.data();
  const auto stride = static_cast<u32>(grid_.stride());
  const Passage passage = passage_;
  // The window's edges are test enough, but for a leash or a start that may lie outside it.
  const bool needs_full_test = passage.leash_cells != Passage{}.leash_cells || cost_ == 0;
  const u16 stamp = stamp_;
  for (const Cell cell : ring_) {
    const auto consider = [&](Direction way, u32 spot, bool is_in_window) {
      if (!is_in_window || (needs_full_test && !passage.allows(cell + way))) return;
      const u16 mark = marks[spot];
      const u32 is_open = has_room(terrain[spot], passage.height) ? 1 : 0;
      marks[spot] = std::max<u16>(mark, stamp * is_open);
      *kept = beside(cell, way);
      kept += is_open & (mark < stamp ? 1U : 0U);
    };
    const u32 spot = grid_.index(cell);
    consider(Direction::up, spot - stride, cell.y > passage.window.y);
    consider(Direction::down, spot + stride, cell.y + 1 < passage.window.bottom());
    consider(Direction::right, spot + 1, cell.x + 1 < passage.window.right());
    consider(Direction::left, spot - 1, cell.x > passage.window.x);
  }
  ring_.assign(space.next_ring.data(), kept);
  ++cost_;
}

}  // namespace undercroft
