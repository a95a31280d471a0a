// Where the set bits of a byte are.
#pragma once

#include <array>
#include <bit>

#include "core/base/units.hpp"

namespace undercroft {

struct SetBits {
  u8 count = 0;
  std::array<u8, 8> positions{};  // Rising.
};

constexpr SetBits set_bits_in(u32 byte) {
  SetBits set;
  for (; byte != 0; byte &= byte - 1) set.positions[set.count++] = static_cast<u8>(std::countr_zero(byte));
  return set;
}

// The same from a table, with no branch.
inline const SetBits& set_bits_of(u8 byte) {
  static constexpr auto table = [] {
    std::array<SetBits, 256> all{};
    for (u32 each = 0; each < all.size(); ++each) all[each] = set_bits_in(each);
    return all;
  }();
  return table[byte];
}

}  // namespace undercroft
