// Waves of heroes as they are written, and which one comes next when the last repeats.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/fields.hpp"
#include "core/base/limits.hpp"

namespace undercroft {

struct Repeat {
  Ticks ticks = 0;
  i32 levels = 1;

  static constexpr auto fields() {
    return field_table(
        field("ticks", &Repeat::ticks, "How much later each is due").range(1, limits::wait_ticks, "ticks").required(),
        field("levels", &Repeat::levels, "How much higher each one's level is").range(0, limits::level));
  }
};

struct Wave {
  Tick at = 0;
  std::vector<std::string> party;
  i32 level = 0;
  std::optional<Repeat> repeat;

  static constexpr auto fields() {
    return field_table(field("at", &Wave::at, "When it is due").range(0, limits::safe_integer, "tick"),
                       field("party", &Wave::party, "Its heroes' species").at_most(limits::heroes).required(),
                       field("level", &Wave::level, "Their level, as for upgrades").range(0, limits::level),
                       field("repeat", &Wave::repeat, "Makes the last wave come again for ever"));
  }
};

// A wave that is written, with the time and level that it has when it comes.
struct DueWave {
  const Wave* written = nullptr;
  Tick at = 0;
  i32 level = 0;
};

inline bool is_endless(std::span<const Wave> waves) { return !waves.empty() && waves.back().repeat; }

// The written waves that are still to come after so many have entered.
inline std::span<const Wave> waves_after(std::span<const Wave> waves, i64 entered) {
  return waves.subspan(std::min(entered, std::ssize(waves) - (is_endless(waves) ? 1 : 0)));
}

inline std::optional<DueWave> wave_after(std::span<const Wave> waves, i64 entered) {
  const std::span<const Wave> left = waves_after(waves, entered);
  if (left.empty() || entered >= limits::number) return std::nullopt;
  const Wave& wave = left.front();
  if (!wave.repeat) return DueWave{&wave, wave.at, wave.level};
  const i64 times = entered - (std::ssize(waves) - 1);
  return DueWave{&wave, wave.at + (times * wave.repeat->ticks),
                 static_cast<i32>(std::min<i64>(wave.level + (times * wave.repeat->levels), limits::level))};
}

}  // namespace undercroft
