// The whole-number types that the simulation counts in.
#pragma once

#include <cstdint>
#include <limits>

namespace undercroft {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

using Tick = i64;        // A moment.
using Ticks = i32;       // A length of time.
using CreatureId = i64;  // Counts up from 1, and is never reused.

inline constexpr Ticks ticks_per_second = 20;
inline constexpr Tick never = std::numeric_limits<Tick>::max();
inline constexpr CreatureId nobody = 0;

// Rises whenever the same scenario, seed and commands give another result.
inline constexpr i32 engine_revision = 2;

}  // namespace undercroft
