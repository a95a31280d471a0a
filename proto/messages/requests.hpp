// What clients send: the bodies of REST calls, and stream messages. An empty body reads as {}.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/rules/command.hpp"
#include "proto/messages/problem.hpp"
#include "proto/messages/values.hpp"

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
  std::optional<Speed> speed;
  std::optional<bool> wait_for_player;
  std::optional<std::string> name;

  static constexpr auto fields() {
    return field_table(field("running", &PacePatch::running, "True runs it, and false pauses it"),
                       field("speed", &PacePatch::speed, R"(A multiple of 20 ticks a second, or `"max"`)"),
                       field("wait_for_player", &PacePatch::wait_for_player,
                             "This run pauses, as `no_player`, 3 seconds after the last owner's or player's stream "
                             "closes, and at a restart"),
                       field("name", &PacePatch::name, "A new title for it").at_most(limits::text_bytes));
  }
};

struct StepRequest {
  static constexpr std::string_view meaning = "Gives some commands, and runs some ticks";
  Tick ticks = 1;
  std::vector<Command> commands;
  std::optional<Tick> expected_tick;

  static constexpr auto fields() {
    using S = StepRequest;
    return field_table(
        field("ticks", &S::ticks, "How many to run").range(0, limits::safe_integer),
        field("commands", &S::commands,
              "Given first, in order. Each has its entry in `results`; a refused one stops neither the others nor the "
              "step")
            .at_most(max_step_commands),
        field("expected_tick", &S::expected_tick, "The step gets 409 `stale_tick` unless the world is at this tick")
            .range(0, limits::safe_integer));
  }
};

struct ForkRequest {
  std::optional<Tick> tick;
  std::optional<RulesPatch> rules;
  std::string id;
  std::optional<bool> ephemeral;
  std::optional<i64> seed;

  static constexpr auto fields() {
    using F = ForkRequest;
    return field_table(field("tick", &F::tick, "Where to fork. By default the present").range(0, limits::safe_integer),
                       field("rules", &F::rules, "A merge patch over the rules in force then, logged as `set_rules`"),
                       field("seed", &F::seed, "Gives it other random numbers from then on, logged as `reseed`")
                           .range(0, limits::safe_integer),
                       field("id", &F::id, "The new world's id. By default the server picks one"),
                       field("ephemeral", &F::ephemeral, "Keeps it in memory only. By default as the original"));
  }
};

// The settings that a stream's query and its `subscribe` spell alike.
template <class S>
constexpr auto frame_fields() {
  return field_table(field("fps", &S::fps, "The highest frame rate. At first 30").range(1, max_fps),
                     field("form", &S::form, "`compact` sends only what changed. At first `full`"),
                     field("bytes_per_second", &S::bytes_per_second,
                           "The budget for deltas, in JSON before compression. At first 1 MiB")
                         .range(min_stream_bytes_per_second, max_stream_bytes_per_second));
}

struct SubscribeRequest {
  static constexpr std::string_view meaning =
      "Changes the settings that it names, keeps the rest, and brings a snapshot";
  struct Watched : Region {
    using Shape = std::variant<Region, std::array<i32, 4>>;
  };

  std::optional<Watched> region;
  std::optional<std::vector<EventType>> events;
  std::optional<i32> fps;
  std::optional<StreamForm> form;
  std::optional<i64> bytes_per_second;

  static constexpr auto fields() {
    using S = SubscribeRequest;
    return field_table(field("region", &S::region, "Also [x, y, width, height], or null for the whole map"),
                       field("events", &S::events, "The types to send. Null is all")) +
           frame_fields<S>();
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

OrProblem<Command> read_command_request(std::string_view body);
OrProblem<StepRequest> read_step_request(std::string_view body);
ClientMessage read_client_message(std::string_view text);

// `parameter` names the query parameter, for the error.
OrProblem<EventTypes> read_event_types(std::span<const std::string> names, std::string_view parameter);

}  // namespace undercroft
