// A world with its history, and the file that holds one. docs/history.md describes the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace undercroft {

inline constexpr std::int32_t recording_version = 1;

using SharedBytes = std::shared_ptr<const std::string>;

struct LoggedCommand {
  std::int64_t tick = 0;
  std::string json;

  // What it counts for in a limit on history, which is about what it takes in memory.
  [[nodiscard]] std::size_t size_bytes() const { return sizeof(LoggedCommand) + json.size(); }
  bool operator==(const LoggedCommand&) const = default;
};

struct PackedKeyframe {
  std::int64_t tick = 0;
  std::int64_t commands = 0;  // how much of the log it includes
  std::int64_t engine = 0;    // the revision that wrote it
  std::int64_t size_bytes = 0;
  SharedBytes bytes;  // null while they are only on disk
};

struct Recording {
  std::int64_t engine = 0;  // the revision that ran the ticks after the last keyframe
  std::int64_t tick = 0;
  std::string hash;      // of the state at `tick`; empty when it is not known
  std::string scenario;  // packed, with the rules fully resolved
  std::vector<LoggedCommand> log;
  std::vector<PackedKeyframe> keyframes;  // oldest first
  std::string chronicle;                  // packed, and good at least up to the last keyframe
};

[[nodiscard]] bool is_recording(std::string_view bytes);
[[nodiscard]] std::string encode_recording(const Recording& recording);
// Throws Damaged, as it does for a log that expands past the limit. The default is twice what a world may hold under
// the server's default limits.
[[nodiscard]] Recording decode_recording(std::string_view bytes, std::size_t max_log_bytes = std::size_t{2} << 30U);

// Throws Damaged unless the log and the keyframes are in order, and agree with each other.
void check_order(const Recording& recording);

}  // namespace undercroft
