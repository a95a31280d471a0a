// gather: draws from the soil around it.
#include <cstring>

#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/brains/behaviours.hpp"

namespace undercroft {
namespace {

// A square's blocks are counted in strips this wide, each row by row. The usual square is one strip.
constexpr i32 strip_cells = 8;

// The square may take in the grid's rim.
Ticks draw_from(const Self& self, Resource resource, Rect square) {
  constexpr i64 widest_square = (2 * field_at<1>(fields_of<Gather>).max) + 1;
  const Grid& grid = self.world.grid;
  const u16* corner = &grid.layer(resource)[grid.index({square.x, square.y})];
  std::array<std::array<u8, 2>, (widest_square * widest_square) + 1> stocked;
  std::size_t count = 0;
  for (i32 left = 0; left < square.width; left += strip_cells) {
    for (i32 y = 0; y < square.height; ++y) {
      const u16* row = corner + (std::ptrdiff_t{y} * grid.stride());
      for (i32 x = left; x < std::min(left + strip_cells, square.width); ++x) {
        // Kept only if it is stocked, which a branch could not predict.
        stocked[count] = {static_cast<u8>(x), static_cast<u8>(y)};
        count += row[x] != 0 ? 1 : 0;
      }
    }
  }
  if (count == 0) return rest(self);
  const auto [x, y] = stocked[self.world.random.below(count)];
  take_from_block(self.world, self.body, {square.x + x, square.y + y}, resource, 1);
  return self.step_ticks();
}

[[gnu::flatten, gnu::noinline]] Ticks draw_from_any_square(World& world, Creature& body, const Gather& gather) {
  return draw_from({world, body}, gather.resource,
                   Rect::around(body.cell, gather.radius_cells).clipped_to(world.grid.bounds()));
}

template <i32 Radius>
[[gnu::flatten, gnu::noinline]] Ticks draw_from_whole_square(World& world, Creature& body, const Gather& gather) {
  return draw_from({world, body}, gather.resource, Rect::around(body.cell, Radius));
}

// Four gatherers in five have emptied their square. Each row is read as two words, which overlap.
template <i32 Radius>
bool is_bare(const u16* centre, std::ptrdiff_t stride) {
  using Word = std::conditional_t<Radius == 1, u32, u64>;
  Word any = 0;
  for (i32 y = -Radius; y <= Radius; ++y) {
    for (const i32 x : {-Radius, Radius + 1 - i32{sizeof(Word) / sizeof(u16)}}) {
      Word word = 0;
      std::memcpy(&word, centre + (y * stride) + x, sizeof word);
      any |= word;
    }
  }
  return any == 0;
}

// A `Radius` of 0 is any whose square is wider than a strip.
template <i32 Radius>
Ticks gather_once(const Self& turn, const Gather& gather) {
  const Self self = turn.local();
  if (self.body.load(gather.resource) >= gather.up_to) return rest(self);
  if constexpr (Radius != 0) {
    const Grid& grid = self.world.grid;
    constexpr i32 margin = Radius - 1;
    const Cell cell = self.body.cell;
    if (std::min(cell.x, cell.y) >= margin && cell.x + margin < grid.width && cell.y + margin < grid.height)
        [[likely]] {
      if (is_bare<Radius>(&grid.layer(gather.resource)[self.body.spot], grid.stride())) return rest(self);
      return draw_from_whole_square<Radius>(self.world, self.body, gather);
    }
  }
  return draw_from_any_square(self.world, self.body, gather);
}

template <i32 Radius>
[[gnu::flatten]] Behaviour gather_within(const Self& self, const Gather& gather) {
  while (true) co_yield gather_once<Radius>(self, gather);
}

}  // namespace

Behaviour behave(const Self& self, const Gather& gather) {
  static constexpr std::array by_radius{gather_within<0>, gather_within<1>, gather_within<2>, gather_within<3>};
  return by_radius[gather.radius_cells < std::ssize(by_radius) ? gather.radius_cells : 0](self, gather);
}

}  // namespace undercroft
