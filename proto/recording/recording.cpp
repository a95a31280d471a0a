#include "proto/recording/recording.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "proto/json/read.hpp"
#include "proto/json/write.hpp"
#include "proto/recording/damage.hpp"

namespace undercroft {
namespace {

constexpr std::string_view first_words = "undercroft recording ";

template <class Owner>
constexpr auto count(std::string_view name, i64 Owner::* member) {
  return field(name, member).range(0, limits::safe_integer).required();
}

struct KeyframeEntry : PackedKeyframe {
  static constexpr auto fields() {
    using K = PackedKeyframe;
    return field_table(count("tick", &K::tick), count("commands", &K::commands), count("engine", &K::engine),
                       count("bytes", &K::size_bytes));
  }
};

// The second line. The sections that it measures follow it, in this order.
struct Contents {
  i64 engine = 0;
  i64 tick = 0;
  std::string hash;
  i64 scenario_bytes = 0;
  i64 log_bytes = 0;
  i64 chronicle_bytes = 0;
  std::vector<KeyframeEntry> keyframes;

  static constexpr auto fields() {
    using C = Contents;
    return field_table(count("engine", &C::engine), count("tick", &C::tick),
                       field("hash", &C::hash).at_most(limits::name_bytes), count("scenario_bytes", &C::scenario_bytes),
                       count("log_bytes", &C::log_bytes), count("chronicle_bytes", &C::chronicle_bytes),
                       field("keyframes", &C::keyframes).at_most(10'000));
  }
};

std::string_view take_bytes(std::string_view& rest, std::size_t size) {
  if (size > rest.size()) throw Damaged("it is cut short, or was sent as text; curl needs --data-binary");
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(size);
  return taken;
}

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = take_bytes(rest, rest.find(separator));
  rest.remove_prefix(1);
  return taken;
}

i64 take_number(std::string_view& rest, char separator) {
  const std::string_view digits = take_until(rest, separator);
  i64 number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    throw Damaged("a number is unreadable; was the file sent as text? curl needs --data-binary");
  }
  return number;
}

std::string pack_log(const std::vector<LoggedCommand>& log) {
  std::string lines;
  for (const LoggedCommand& command : log) {
    fmt::format_to(std::back_inserter(lines), "{} {}\n", command.tick, command.json);
  }
  return compress(lines);
}

std::vector<LoggedCommand> unpack_log(std::string_view packed, std::size_t max_bytes) {
  const std::string lines = unpack_text("its log", packed, max_bytes);
  const auto count = static_cast<std::size_t>(std::ranges::count(lines, '\n'));
  if (lines.size() + (count * sizeof(LoggedCommand)) > max_bytes) {
    throw Damaged(fmt::format("its log of {} commands is past the limit of {} bytes", count, max_bytes));
  }
  std::vector<LoggedCommand> log;
  log.reserve(count);
  for (std::string_view rest = lines; !rest.empty();) {
    log.push_back({.tick = take_number(rest, ' '), .json = std::string(take_until(rest, '\n'))});
  }
  return log;
}

}  // namespace

bool is_recording(std::string_view bytes) { return bytes.starts_with(first_words); }

std::string encode_recording(const Recording& recording) {
  const std::string log = pack_log(recording.log);
  Contents contents{.engine = recording.engine,
                    .tick = recording.tick,
                    .hash = recording.hash,
                    .scenario_bytes = std::ssize(recording.scenario),
                    .log_bytes = std::ssize(log),
                    .chronicle_bytes = std::ssize(recording.chronicle)};
  for (const PackedKeyframe& keyframe : recording.keyframes) contents.keyframes.push_back({keyframe});
  std::string file = fmt::format("{}{}\n{}\n{}{}{}", first_words, recording_version, to_json(contents),
                                 recording.scenario, log, recording.chronicle);
  for (const PackedKeyframe& keyframe : recording.keyframes) file += *keyframe.bytes;
  return file;
}

Recording decode_recording(std::string_view bytes, std::size_t max_log_bytes) {
  if (!is_recording(bytes)) throw Damaged("it is not an undercroft recording");
  bytes.remove_prefix(first_words.size());
  if (const i64 version = take_number(bytes, '\n'); version != recording_version) {
    throw Damaged(fmt::format("it has format {}, and this undercroft reads up to format {}; upgrade undercroft",
                              version, recording_version));
  }
  Contents contents = value_or_damaged("its contents line", read_json<Contents>(take_until(bytes, '\n')));
  Recording recording{.engine = contents.engine,
                      .tick = contents.tick,
                      .hash = std::move(contents.hash),
                      .scenario = std::string(take_bytes(bytes, contents.scenario_bytes)),
                      .log = unpack_log(take_bytes(bytes, contents.log_bytes), max_log_bytes)};
  recording.chronicle = take_bytes(bytes, contents.chronicle_bytes);
  for (PackedKeyframe& keyframe : contents.keyframes) {
    keyframe.bytes = std::make_shared<const std::string>(take_bytes(bytes, keyframe.size_bytes));
    recording.keyframes.push_back(std::move(keyframe));
  }
  if (!bytes.empty()) throw Damaged("something follows its end");
  check_order(recording);
  return recording;
}

void check_order(const Recording& recording) {
  const std::vector<LoggedCommand>& log = recording.log;
  if (recording.tick < 0 || !std::ranges::is_sorted(log, {}, &LoggedCommand::tick) ||
      (!log.empty() && (log.front().tick < 0 || log.back().tick > recording.tick))) {
    throw Damaged("its log is out of order");
  }
  i64 previous_tick = -1;
  for (const PackedKeyframe& keyframe : recording.keyframes) {
    const auto of_its_tick = std::ranges::equal_range(log, keyframe.tick, {}, &LoggedCommand::tick);
    if (keyframe.tick <= std::exchange(previous_tick, keyframe.tick) || keyframe.tick > recording.tick ||
        keyframe.commands < of_its_tick.begin() - log.begin() || keyframe.commands > of_its_tick.end() - log.begin()) {
      throw Damaged(fmt::format("its keyframe of tick {} is out of place", keyframe.tick));
    }
  }
}

}  // namespace undercroft
