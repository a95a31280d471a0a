// Where the set bits of a byte or a word are, found with no branch.
#pragma once

#include <array>
#include <bit>

#include "core/base/units.hpp"

namespace undercroft {

struct SetBits {
  u8 count = 0;
  std::array<u8, 8> positions{};  // Rising.
};

inline const SetBits& set_bits_of(u8 byte) {
  static constexpr auto table = [] {
    std::array<SetBits, 256> all{};
    for (u32 each = 0; each < all.size(); ++each) {
      for (u32 left = each; left != 0; left &= left - 1) {
        all[each].positions[all[each].count++] = static_cast<u8>(std::countr_zero(left));
      }
    }
    return all;
  }();
  return table[byte];
}

inline constexpr u64 each_byte = 0x0101010101010101;

// For each byte, how many bits are set in it and in those below. The top byte is therefore the total.
constexpr u64 running_counts(u64 bits) {
  bits -= (bits >> 1U) & (0x55 * each_byte);
  bits = (bits & (0x33 * each_byte)) + ((bits >> 2U) & (0x33 * each_byte));
  return ((bits + (bits >> 4U)) & (0x0f * each_byte)) * each_byte;
}

// The position of the set bit that has `rank` others below it. There must be one.
inline u32 position_of_rank(u64 bits, u32 rank) {
  const u64 counts = running_counts(bits);
  const u64 bytes_passed = ((((rank | 0x80U) * each_byte) - counts) >> 7U) & each_byte;
  const auto shift = static_cast<u32>((bytes_passed * each_byte) >> 56U) * 8;
  const auto passed = static_cast<u8>((counts << 8U) >> shift);
  return shift + set_bits_of(static_cast<u8>(bits >> shift)).positions[rank - passed];
}

}  // namespace undercroft
