// Ways of walking with nowhere in particular to go.
#pragma once

#include "core/actions/move.hpp"
#include "core/space/ground.hpp"

namespace undercroft {

inline Direction any_of(const Self& self, Ways ways) {
  return static_cast<Direction>(self.world.random.one_bit_of(ways));
}

// One of all the ways that its species moves in, open or not.
inline Direction random_way(const Self& self) {
  // For each movement, eight equally likely draws.
  static constexpr std::array<std::array<u8, 8>, 3> ways{
      {{0, 0, 1, 1, 2, 2, 3, 3}, {0, 1, 2, 3, 4, 5, 6, 7}, {2, 2, 2, 2, 3, 3, 3, 3}}};
  return static_cast<Direction>(ways[std::to_underlying(self.kind.moves)][self.world.random.below(8)]);
}

// The ways that a gait chooses among: never back, except in a dead end.
constexpr Ways choices_of(Gait gait, Direction facing, Ways open) {
  if (gait == Gait::random) return open;
  if (gait == Gait::straight && (open & bit_of(facing)) != 0) return bit_of(facing);
  const Ways onward = open & ~bit_of(opposite(facing));
  return onward != 0 ? onward : open;
}

// Corners cannot be predicted, so a table stands in for those branches, and for the choice. Among at most four ways, a
// draw below 12 picks the same one as a draw below their number would.
inline Direction choose_straight_way(const Self& self, Gait gait, Ways open) {
  constexpr u32 draws = 12;
  using ByDraw = std::array<Direction, 16>;
  static constexpr auto table = [] {
    std::array<std::array<std::array<ByDraw, straight_ways + 1>, count_of<Direction>>, count_of<Gait>> all{};
    for (u8 each = 0; each < count_of<Gait>; ++each) {
      for (u8 facing = 0; facing < count_of<Direction>; ++facing) {
        for (Ways ways = 1; ways <= straight_ways; ++ways) {
          const SetBits choices = set_bits_in(choices_of(Gait{each}, Direction{facing}, ways));
          for (u32 draw = 0; draw < draws; ++draw)
            all[each][facing][ways][draw] = Direction{choices.positions[draw * choices.count / draws]};
        }
      }
    }
    return all;
  }();
  const ByDraw& by_draw = table[std::to_underlying(gait)][std::to_underlying(self.body.facing)][open];
  return by_draw[self.world.random.below(draws)];
}

// One step, or a rest if it is walled in.
inline Ticks walk_by_choice(const Self& self, Gait gait) {
  const Ways open = open_ways(self);
  if (open == 0) [[unlikely]] {
    return rest(self);
  }
  return step(self, open <= straight_ways ? choose_straight_way(self, gait, open)
                                          : any_of(self, choices_of(gait, self.body.facing, open)));
}

// The same as a call, so that the loops around `walk` stay small.
[[gnu::flatten, gnu::noinline]] inline Ticks walk_by_choice(World& world, Creature& body, Gait gait) {
  return walk_by_choice({world, body}, gait);
}

// On open ground a random first guess nearly always does, and each open way is as likely as by choosing among them.
inline Ticks walk(const Self& self, Gait gait) {
  if (gait == Gait::random) [[likely]] {
    const Ways passable = passable_ways(self.world, self.body, self.kind);
    const Direction way = random_way(self);
    if ((passable & bit_of(way)) != 0) [[likely]] {
      return step(self, way);
    }
  }
  return walk_by_choice(self.world, self.body, gait);
}

}  // namespace undercroft
