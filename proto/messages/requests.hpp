// What clients send: the bodies of REST calls, and stream messages. An empty body reads as {}.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/rules/command.hpp"
#include "proto/messages/problem.hpp"

namespace undercroft {

inline constexpr i32 max_fps = 240;
// A stream's budget, in JSON as it is before compression.
inline constexpr i64 min_stream_bytes_per_second = i64{16} << 10;
inline constexpr i64 default_stream_bytes_per_second = i64{1} << 20;
inline constexpr i64 max_stream_bytes_per_second = i64{64} << 20;

enum class StreamForm : u8 { full, compact };
constexpr auto names_of(StreamForm /*tag*/) { return names("full", "compact"); }
inline constexpr std::size_t max_step_commands = 1000;
inline constexpr std::size_t max_message_id_bytes = 128;

struct PacePatch {
  std::optional<bool> running;
  std::optional<double> speed;
  std::optional<bool> wait_for_player;
};

struct StepRequest {
  Tick ticks = 1;
  std::vector<Command> commands;
  std::optional<Tick> expected_tick;

  static constexpr auto fields() {
    return field_table(field("ticks", &StepRequest::ticks).range(0, limits::safe_integer),
                       field("commands", &StepRequest::commands).at_most(max_step_commands),
                       field("expected_tick", &StepRequest::expected_tick).range(0, limits::safe_integer));
  }
};

struct ForkRequest {
  std::optional<Tick> tick;
  std::optional<RulesPatch> rules;
  std::string id;
  std::optional<bool> ephemeral;

  static constexpr auto fields() {
    return field_table(field("tick", &ForkRequest::tick).range(0, limits::safe_integer),
                       field("rules", &ForkRequest::rules), field("id", &ForkRequest::id),
                       field("ephemeral", &ForkRequest::ephemeral));
  }
};

// What is absent stays as it is.
struct Subscribe {
  std::optional<Rect> region;
  std::optional<EventTypes> events;
  std::optional<i32> fps;
  std::optional<StreamForm> form;
  std::optional<i64> bytes_per_second;
};

inline constexpr Rect whole_map{0, 0, limits::map_side, limits::map_side};

struct ClientMessage {
  std::string id = "null";  // As JSON.
  OrProblem<std::variant<Subscribe, Command, StepRequest>> request;
};

OrProblem<PacePatch> read_pace_patch(std::string_view body);
OrProblem<Command> read_command_request(std::string_view body);
OrProblem<StepRequest> read_step_request(std::string_view body);
OrProblem<ForkRequest> read_fork_request(std::string_view body);
ClientMessage read_client_message(std::string_view text);

// `parameter` names the query parameter, for the error.
OrProblem<EventTypes> read_event_types(std::span<const std::string> names, std::string_view parameter);

}  // namespace undercroft
