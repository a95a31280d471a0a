// gather: draws from the soil around it.
#include <cstring>

#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/brains/behaviours.hpp"

namespace undercroft {
namespace {

// A square's blocks are counted in strips this wide, each row by row. The usual square is one strip, whose rows are
// read whole.
constexpr i32 strip_cells = 8;

using Amounts [[gnu::vector_size(strip_cells * sizeof(u16))]] = u16;

Amounts amounts_from(const u16* first) {
  Amounts amounts;
  std::memcpy(&amounts, first, sizeof amounts);
  return amounts;
}

// A bit for each amount that is above zero.
u64 stocked_in(Amounts amounts) {
  using Bits [[gnu::vector_size(strip_cells)]] = u8;
  const Bits bits = __builtin_convertvector(amounts == 0 ? Amounts{} : Amounts{1, 2, 4, 8, 16, 32, 64, 128}, Bits);
  return (std::bit_cast<u64>(bits) * each_byte) >> 56U;
}

// The rows of a square that is one strip, within the layer. At the map's sides a wide one runs over into other rows.
struct Strip {
  const u16* corner = nullptr;  // Null for any other square.
  std::size_t stride = 0;
  u32 side = 0;

  [[nodiscard]] u32 columns() const { return (1U << side) - 1; }
};

Strip strip_around(const Grid& grid, const Gather& gather, u32 centre) {
  const std::vector<u16>& amounts = grid.layer(gather.resource);
  const auto stride = static_cast<u32>(grid.stride());
  const auto radius = static_cast<u32>(gather.radius_cells);
  const u32 to_corner = radius * (stride + 1);
  if (2 * radius >= strip_cells || centre < to_corner || centre + to_corner + strip_cells > amounts.size()) return {};
  return {amounts.data() + (centre - to_corner), stride, (2 * radius) + 1};
}

// Four gatherers in five have emptied their square.
bool is_bare(const Strip& strip) {
  Amounts any{};
  const u16* row = strip.corner;
  for (u32 left = strip.side; left != 0; --left, row += strip.stride) any |= amounts_from(row);
  return (stocked_in(any) & strip.columns()) == 0;
}

Ticks draw_from(World& world, Creature& body, const Gather& gather, Cell block) {
  take_from_block(world, body, block, gather.resource, 1);
  return Self{world, body}.step_ticks();
}

// The strip must be stocked, and keep to its own rows.
[[gnu::noinline]] Ticks draw_from_strip(World& world, Creature& body, const Gather& gather, const u16* corner) {
  const Strip strip{corner, static_cast<u32>(world.grid.stride()), (2U * gather.radius_cells) + 1};
  u64 stocked = 0;
  for (std::size_t y = strip.side; y-- != 0;)
    stocked = (stocked << strip_cells) | stocked_in(amounts_from(corner + (y * strip.stride)));
  const auto place = static_cast<i32>(world.random.one_bit_of_word(stocked & (strip.columns() * each_byte)));
  const i32 x = body.cell.x - gather.radius_cells + (place % strip_cells);
  const i32 y = body.cell.y - gather.radius_cells + (place / strip_cells);
  return draw_from(world, body, gather, {x, y});
}

[[gnu::noinline]] Ticks draw_from_any_square(World& world, Creature& body, const Gather& gather) {
  constexpr i64 widest_square = (2 * field_at<1>(fields_of<Gather>).max) + 1;
  const Grid& grid = world.grid;
  const std::vector<u16>& amounts = grid.layer(gather.resource);
  const Rect square = Rect::around(body.cell, gather.radius_cells).clipped_to(grid.bounds());
  std::array<u32, (widest_square * widest_square) + 1> stocked;
  u32 count = 0;
  for (i32 left = square.x; left < square.right(); left += strip_cells) {
    const auto width = static_cast<u32>(std::min(strip_cells, square.right() - left));
    for (i32 y = square.y; y < square.bottom(); ++y) {
      for (u32 spot = grid.index({left, y}), end = spot + width; spot != end; ++spot) {
        stocked[count] = spot;  // Kept only if it is stocked, which a branch could not predict.
        count += amounts[spot] != 0 ? 1 : 0;
      }
    }
  }
  if (count == 0) return rest({world, body});
  const auto spot = static_cast<i32>(stocked[world.random.below(count)]);
  return draw_from(world, body, gather, {(spot % grid.stride()) - 1, (spot / grid.stride()) - 1});
}

Ticks gather_once(const Self& self, const Gather& gather) {
  World& world = self.world;
  Creature& body = self.body;
  if (body.load(gather.resource) >= gather.up_to) return rest(self);
  const Strip strip = strip_around(world.grid, gather, body.spot);
  if (strip.corner == nullptr) return draw_from_any_square(world, body, gather);
  if (is_bare(strip)) return rest(self);
  // The rims of two rows stand between one's last cell and the next one's first.
  const bool keeps_to_its_rows =
      gather.radius_cells <= 2 + std::min<i32>(body.cell.x, world.grid.width - 1 - body.cell.x);
  return keeps_to_its_rows ? draw_from_strip(world, body, gather, strip.corner)
                           : draw_from_any_square(world, body, gather);
}

}  // namespace

[[gnu::flatten]] Behaviour behave(const Self& self, const Gather& gather) {
  while (true) co_yield gather_once(self, gather);
}

}  // namespace undercroft
