#include "core/actions/trail.hpp"

#include <algorithm>
#include <limits>

#include "core/space/paths.hpp"

namespace undercroft {
namespace {

void set_bit(std::vector<u64>& bits, u32 index) { bits[index / 64] |= u64{1} << (index % 64); }
void clear_bit(std::vector<u64>& bits, u32 index) { bits[index / 64] &= ~(u64{1} << (index % 64)); }

void forget_dead_ends(const World& world, Trail& trail) {
  trail.visited = trail.on_trail;
  trail.layout = world.layout;
  trail.strayed = false;
}

}  // namespace

[[gnu::noinline]] void begin_trail(World& world, Creature& hero) {
  Trail& trail = hero.notes.or_emplace().trail.or_emplace();
  trail.cells.clear();
  const Passage passage{.height = world.kind_of(hero).height};
  const bool may_search = world.entrance != nowhere && world.path_budget > -limits::overdraft_path_cells;
  const Search search =
      may_search ? find_path(world.ground_of(world.kind_of(hero)), world.entrance, hero.cell, passage, trail.cells)
                 : Search{};
  world.path_budget -= search.cells;
  trail.cells.push_back(search.found ? world.entrance : hero.cell);
  std::ranges::reverse(trail.cells);
  rebuild_trail_bits(world.grid, trail);
  forget_dead_ends(world, trail);
  world.grid.footprints.resize(world.grid.size());
}

void follow_step(World& world, Creature& hero) {
  Trail& trail = trail_of(hero);
  const u32 index = world.grid.index(hero.cell);
  if (has_bit(trail.on_trail, index)) {
    for (; trail.cells.back() != hero.cell; trail.cells.pop_back()) {
      clear_bit(trail.on_trail, world.grid.index(trail.cells.back()));
    }
  } else {
    trail.cells.push_back(hero.cell);
    set_bit(trail.on_trail, index);
    set_bit(trail.visited, index);
  }
  trail.strayed = true;
  if (u8& entered = world.grid.footprints[index]; entered < std::numeric_limits<u8>::max()) ++entered;
  if (world.carrier == hero.id) world.king = hero.cell;
}

void rebuild_trail_bits(const Grid& grid, Trail& trail) {
  trail.on_trail.assign(bit_words(grid), 0);
  for (const Cell cell : trail.cells) set_bit(trail.on_trail, grid.index(cell));
}

void search_afresh(World& world, Creature& hero) {
  constexpr i64 ordinary_words = 4096;
  world.charge_beyond(static_cast<i64>(bit_words(world.grid)), ordinary_words, 1);
  forget_dead_ends(world, trail_of(hero));
  std::ranges::fill(world.grid.footprints, 0);
}

Ticks capture_king(World& world, const Creature& hero) {
  world.carrier = hero.id;
  world.king = hero.cell;
  world.report(EventType::capture, hero);
  return world.rules->source.capture_ticks;
}

void drop_king(World& world, const Creature& carrier) {
  world.carrier = nobody;
  ++world.layout;
  for (const Slot slot : world.heroes) forget_dead_ends(world, trail_of(world.roster[slot]));
  std::ranges::fill(world.grid.footprints, 0);
  world.report(EventType::rescue, carrier);
}

}  // namespace undercroft
