// gather: draws from the soil around it.
#include <cstring>

#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/brains/behaviours.hpp"

namespace undercroft {
namespace {

// A square is read in strips this wide, each from top to bottom. A run is one row of a strip.
constexpr i32 strip_cells = 8;
constexpr i64 widest_square = (2 * field_at<1>(fields_of<Gather>).max) + 1;
constexpr i64 most_runs = widest_square * ((widest_square + strip_cells - 1) / strip_cells);

using Amounts [[gnu::vector_size(strip_cells * sizeof(u16))]] = u16;

Amounts amounts_from(const u16* first) {
  Amounts amounts;
  std::memcpy(&amounts, first, sizeof amounts);
  return amounts;
}

// A bit for each of the first `width` amounts that is above zero.
u8 stocked_in(Amounts amounts, i32 width) {
  using Bits [[gnu::vector_size(strip_cells)]] = u8;
  const Bits bits = __builtin_convertvector(amounts == 0 ? Amounts{} : Amounts{1, 2, 4, 8, 16, 32, 64, 128}, Bits);
  constexpr u64 sums_the_bytes = 0x0101010101010101;
  return ((std::bit_cast<u64>(bits) * sums_the_bytes) >> 56U) & ((1U << width) - 1);
}

// Four gatherers in five have emptied their square, which one pass shows if it is a single strip inside the grid.
bool is_surely_bare(const Grid& grid, const Gather& gather, u32 centre) {
  const std::vector<u16>& amounts = grid.layer(gather.resource);
  const std::size_t stride = grid.stride();
  const std::size_t to_corner = gather.radius_cells * (stride + 1);
  const i32 side = (2 * gather.radius_cells) + 1;
  if (side > strip_cells || centre < to_corner || centre + to_corner + strip_cells > amounts.size()) return false;
  Amounts any{};
  for (std::size_t run = centre - to_corner; run < centre + to_corner; run += stride)
    any |= amounts_from(&amounts[run]);
  return stocked_in(any, side) == 0;
}

// Which blocks are stocked cannot be predicted, so they are counted with no branch.
[[gnu::noinline]] Ticks draw_from_random_block(const Self& self, const Gather& gather) {
  const Grid& grid = self.world.grid;
  const Rect square = Rect::around(self.body.cell, gather.radius_cells).clipped_to(grid.bounds());
  // On the narrowest maps a run starts early, or one in the last row would end past the rim.
  const i32 lead = std::max(0, strip_cells - 2 - grid.stride());
  const u16* strip = &grid.layer(gather.resource)[grid.index({square.x, square.y}) - lead];
  std::array<u8, most_runs> stocked;
  std::array<u32, most_runs> before;
  u32 runs = 0;
  u32 count = 0;
  for (i32 left = square.width; left > 0; left -= strip_cells, strip += strip_cells) {
    for (std::ptrdiff_t y = 0; y < square.height; ++y, ++runs) {
      const u8 bits = stocked_in(amounts_from(strip + (y * grid.stride())), std::min(left, strip_cells) + lead) >> lead;
      stocked[runs] = bits;
      before[runs] = count;
      count += set_bits_of(bits).count;
    }
  }
  if (count == 0) return rest(self);
  const u32 chosen = self.world.random.below(count);
  i32 run = 0;
  for (u32 later = 1; later < runs; ++later) run += before[later] <= chosen ? 1 : 0;
  i32 x = square.x + set_bits_of(stocked[run]).positions[chosen - before[run]];
  for (; run >= square.height; run -= square.height) x += strip_cells;
  take_from_block(self.world, self.body, {x, square.y + run}, gather.resource, 1);
  return self.step_ticks();
}

Ticks gather_once(const Self& self, const Gather& gather) {
  const bool is_full = self.body.load(gather.resource) >= gather.up_to;
  return is_full || is_surely_bare(self.world.grid, gather, self.body.spot) ? rest(self)
                                                                            : draw_from_random_block(self, gather);
}

}  // namespace

[[gnu::flatten]] Behaviour behave(const Self& self, const Gather& gather) {
  while (true) co_yield gather_once(self, gather);
}

}  // namespace undercroft
