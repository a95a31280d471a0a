#include "core/world/exits.hpp"

namespace undercroft {

Exits::Exits(const Grid& grid) : known_(grid.size()) {
  for (std::size_t way = 0; way < offsets.size(); ++way)
    offsets_[way] = (offsets[way].y * grid.stride()) + offsets[way].x;
}

void Exits::forget_around(u32 spot) {
  for (const i32 offset : offsets_) known_[spot + offset] = {};
}

Ways Exits::work_out(const Grid& grid, u32 spot, i32 height) const {
  using enum Direction;
  Ways open = 0;
  for (std::size_t way = 0; way < offsets_.size(); ++way) {
    open |= Ways{has_room(grid.terrain[spot + offsets_[way]], height)} << way;
  }
  const auto close_if_pinched = [&](Direction diagonal, Direction one, Direction other) {
    if ((open & (bit_of(one) | bit_of(other))) == 0) open &= ~bit_of(diagonal);
  };
  close_if_pinched(up_right, up, right);
  close_if_pinched(up_left, up, left);
  close_if_pinched(down_right, down, right);
  close_if_pinched(down_left, down, left);
  known_[spot][height - 1] = static_cast<u8>(open);
  return open;
}

}  // namespace undercroft
