// gather: draws from the soil around it.
#include <cstring>

#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/brains/behaviours.hpp"

namespace undercroft {
namespace {

constexpr i32 run_cells = 8;
constexpr i64 widest_side = (2 * field_at<1>(fields_of<Gather>).max) + 1;
constexpr i64 most_runs = widest_side * ((widest_side + run_cells - 1) / run_cells);

// A bit for each of the eight amounts from `first` on that is above zero.
u8 stocked_from(const u16* first) {
  using Amounts [[gnu::vector_size(16)]] = u16;
  using Bits [[gnu::vector_size(8)]] = u8;
  Amounts amounts;
  std::memcpy(&amounts, first, sizeof amounts);
  const Bits bits = __builtin_convertvector(amounts == 0 ? Amounts{} : Amounts{1, 2, 4, 8, 16, 32, 64, 128}, Bits);
  constexpr u64 sums_the_bytes = 0x0101010101010101;
  return (std::bit_cast<u64>(bits) * sums_the_bytes) >> 56U;
}

// Which cells are stocked cannot be predicted, so they are counted with no branch, in strips one run wide.
std::optional<Cell> random_stocked_block(World& world, Rect area, Resource resource) {
  const std::ptrdiff_t stride = world.grid.stride();
  // On the narrowest maps a run starts early, or one in the last row would end past the rim.
  const i32 lead = std::max(0, run_cells - 2 - world.grid.stride());
  const u16* strip = &world.grid.layer(resource)[world.grid.index({area.x, area.y}) - lead];
  std::array<u8, most_runs> stocked;
  std::array<u32, most_runs> before;
  u32 runs = 0;
  u32 count = 0;
  for (i32 left = area.width; left > 0; left -= run_cells, strip += run_cells) {
    const u32 inside = ((1U << std::min(left, run_cells)) - 1) << lead;
    for (i32 y = 0; y < area.height; ++y, ++runs) {
      const u8 bits = stocked_from(strip + (y * stride)) & inside;
      stocked[runs] = bits;
      before[runs] = count;
      count += set_bits_of(bits).count;
    }
  }
  if (count == 0) return std::nullopt;
  const u32 chosen = world.random.below(count);
  i32 run = 0;
  for (u32 later = 1; later < runs; ++later) run += before[later] <= chosen ? 1 : 0;
  i32 x = area.x - lead + set_bits_of(stocked[run]).positions[chosen - before[run]];
  for (; run >= area.height; run -= area.height) x += run_cells;
  return Cell{x, area.y + run};
}

[[gnu::flatten]] Ticks gather_once(const Self& self, const Gather& gather) {
  if (self.body.load(gather.resource) >= gather.up_to) return rest(self);
  const Rect area = Rect::around(self.body.cell, gather.radius_cells).clipped_to(self.world.grid.bounds());
  const std::optional<Cell> block = random_stocked_block(self.world, area, gather.resource);
  if (!block) return rest(self);
  take_from_block(self.world, self.body, *block, gather.resource, 1);
  return self.kind.step_ticks;
}

}  // namespace

Behaviour behave(const Self& self, const Gather& gather) {
  while (true) co_yield gather_once(self, gather);
}

}  // namespace undercroft
