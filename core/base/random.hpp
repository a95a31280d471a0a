// Seeded random numbers that are the same on every compiler and standard library.
#pragma once

#include <span>
#include <utility>

#include "core/base/bits.hpp"
#include "core/base/fields.hpp"
#include "core/base/geometry.hpp"

namespace undercroft {

// The finaliser of SplitMix64.
constexpr u64 scramble(u64 bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

// The wyrand generator: one addition and one wide multiplication a number.
struct Random {
  u64 state = 0;

  static Random seeded(u64 seed) { return {scramble(seed)}; }

  u64 next() {
    state += 0x2d358dccaa6c78a5;
    // In two halves, since GCC keeps a wide product on the stack.
    const u64 other = state ^ 0x8bb84b93962eacc9;
    return static_cast<u64>((static_cast<__uint128_t>(state) * other) >> 64U) ^ (state * other);
  }

  u32 below(u32 bound) { return scaled(static_cast<u32>(next()), bound); }
  bool chance(i32 in, i32 of) { return static_cast<i32>(below(static_cast<u32>(of))) < in; }

  i32 within(Range range) {
    if (range.least == range.most) return range.least;
    return range.least + static_cast<i32>(below(static_cast<u32>(range.most - range.least) + 1));
  }

  Cell cell_in(Rect area) {
    const u64 bits = next();
    return {area.x + static_cast<i32>(scaled(static_cast<u32>(bits), area.width)),
            area.y + static_cast<i32>(scaled(static_cast<u32>(bits >> 32U), area.height))};
  }

  // The position of one of the set bits, of which there must be one.
  u32 one_bit_of(u8 bits) {
    const SetBits& set = set_bits_of(bits);
    return set.positions[below(set.count)];
  }

  // Each number drawn makes two swaps.
  template <class T>
  void shuffle(std::span<T> items) {
    Random local = *this;  // Kept in a register, which a member that the items might alias is not.
    for (std::size_t left = items.size(); left > 1; left -= 2) {
      const u64 bits = local.next();
      std::swap(items[left - 1], items[(u64{static_cast<u32>(bits)} * left) >> 32U]);
      std::swap(items[left - 2], items[((bits >> 32U) * (left - 1)) >> 32U]);
    }
    *this = local;
  }

  static u32 scaled(u32 bits, u32 bound) { return static_cast<u32>((u64{bits} * bound) >> 32U); }

  static constexpr auto fields() { return field_table(field("state", &Random::state)); }
};

}  // namespace undercroft
