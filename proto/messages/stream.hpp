// What the server sends on a stream. A message that would be too long comes as several.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/messages/world.hpp"

namespace undercroft {

inline constexpr i32 protocol_version = 1;
inline constexpr i64 max_watched_cells = i64{512} * 512;

constexpr bool is_watchable(Rect region) { return i64{region.width} * region.height <= max_watched_cells; }

// The ticks whose events a viewer was not sent.
struct Missed {
  Tick from_tick = 0;
  Tick to_tick = 0;

  static constexpr auto fields() {
    return field_table(field("from_tick", &Missed::from_tick), field("to_tick", &Missed::to_tick));
  }
};

struct Delta {
  std::vector<CreatureView> creatures;
  std::vector<CreatureId> removed;
  std::vector<CellView> cells;
  std::vector<Event> events;
  std::optional<Missed> missed;
};

std::vector<std::string> hello_messages(const Simulation& simulation);
std::string hello_json(const Simulation& simulation);  // In one piece, however long.
std::vector<std::string> snapshot_messages(const Simulation& simulation, i64 seq, const Pace& pace, Rect region,
                                           std::optional<Missed> missed);
std::vector<std::string> delta_messages(const Simulation& simulation, i64 seq, const Delta& delta);
std::string status_message(Tick tick, const Pace& pace);

// `id` is JSON.
std::string refusal_message(std::string_view id, const Problem& refusal);
OrProblem<std::string> command_result_message(std::string_view id, const Performed& command);
std::string step_result_message(std::string_view id, const Performed& step);

}  // namespace undercroft
