// Keeps a hero's trail true however he moves: a simple path from where he entered to where he stands.
#pragma once

#include "core/world/world.hpp"

namespace undercroft {

inline bool has_bit(const std::vector<u64>& bits, u32 index) { return ((bits[index / 64] >> (index % 64)) & 1U) != 0; }
inline std::size_t bit_words(const Grid& grid) { return (grid.size() + 63) / 64; }

inline Trail& trail_of(Creature& hero) { return *hero.notes->trail; }
inline const Trail& trail_of(const Creature& hero) { return *hero.notes->trail; }

// A hero who appears away from the entrance is taken to have come by the shortest way, if there is one and the
// budget for paths allows the search.
void begin_trail(World& world, Creature& hero);

// After a step. Stepping onto the trail cuts it back to there. A carrier brings the king along.
void follow_step(World& world, Creature& hero);

void rebuild_trail_bits(const Grid& grid, Trail& trail);

// Forgets the visited cells off his trail, and whom the party has followed where, so that the search is whole again.
void search_afresh(World& world, Creature& hero);

inline bool is_beside_king(const World& world, const Creature& hero) {
  return world.king != nowhere && distance(hero.cell, world.king) <= 1;
}

// Returns the pause that it costs.
Ticks capture_king(World& world, const Creature& hero);

// Leaves the king where his carrier stands.
void drop_king(World& world, const Creature& carrier);

}  // namespace undercroft
