// A world's summary, and the answers to commands and steps.
#pragma once

#include <expected>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/json/json.hpp"
#include "proto/json/metrics.hpp"
#include "proto/messages/problem.hpp"
#include "proto/messages/values.hpp"

namespace undercroft {

template <class Answer>
constexpr auto warnings_field() {
  return field("warnings", &Answer::warnings, "What `validate` says of the scenario or the rules that were sent");
}

struct Pace {
  bool running = false;
  double speed = 1;
  std::optional<Problem> stopped;

  static constexpr auto fields() {
    return field_table(field("running", &Pace::running), written_as<Speed>(field("speed", &Pace::speed)),
                       field("stopped", &Pace::stopped, "Why the server paused the world, until it is next run"));
  }
};

struct Parent {
  static constexpr std::string_view meaning = "Where a fork came from. That world may since have been deleted";
  static constexpr std::size_t max_rules_bytes = 4096;
  std::string id;
  Tick tick = 0;
  std::string_view rules;  // As JSON.
  std::optional<i64> seed;

  static constexpr auto fields() {
    return field_table(field("id", &Parent::id).required(), field("tick", &Parent::tick).required(),
                       written_as<Written<Json>>(
                           field("rules", &Parent::rules, "The fork's patch, if it had one of up to 4 KiB")),
                       field("seed", &Parent::seed, "The fork's new seed, if it had one"))
        .omissible();
  }
};

struct WorldSummary {
  std::string_view id;
  std::string name;
  i64 seed = 0;
  i32 width = 0;
  i32 height = 0;
  bool ephemeral = false;
  i64 seq = 0;
  Tick tick = 0;
  std::string_view outcome;
  Pace pace;
  std::string_view created;
  std::string_view parent;  // As JSON.
  std::optional<Tick> engine_changed_tick;
  const Simulation* metrics = nullptr;
  Mistakes warnings;

  static constexpr auto fields() {
    using W = WorldSummary;
    return field_table(field("id", &W::id), field("name", &W::name, "The scenario's, until it is renamed"),
                       field("seed", &W::seed), field("width", &W::width), field("height", &W::height),
                       field("ephemeral", &W::ephemeral)) +
           moment_fields<W>() +
           field_table(written_as<NameOf<Outcome>>(field("outcome", &W::outcome)),
                       field("pace", &W::pace).flattened()) +
           field_table(field("created", &W::created, "When it was made, in RFC 3339. Worlds from 0.1.0 have none"),
                       written_as<Written<Parent>>(field("parent", &W::parent)),
                       field("engine_changed_tick", &W::engine_changed_tick,
                             "Present when another engine revision ran the ticks up to this one"),
                       written_as<Metrics>(field("metrics", &W::metrics, "Left out of lists")), warnings_field<W>())
               .omissible();
  }
};

using CommandOutcome = std::expected<Applied, Refused>;

struct GivenCommand {
  CommandOutcome outcome;
  i64 seq = 0;
  Tick tick = 0;
  Mistakes warnings;
};

// How a command or a step went.
struct Performed {
  i64 seq = 0;
  Tick tick = 0;
  std::span<const GivenCommand> commands;
};

// What became of a command, the same over REST and on the stream.
struct CommandStatus {
  bool ok = true;
  CreatureId creature = nobody;
  std::string code;
  std::string detail;
  Mistakes errors;
  Mistakes warnings;

  static constexpr auto fields() {
    using S = CommandStatus;
    return field_table(field("ok", &S::ok).required(),
                       field("creature", &S::creature, "The id of the first creature that it brought into the world"),
                       field("code", &S::code, "Why not, as in a REST error"), field("detail", &S::detail),
                       field("errors", &S::errors), warnings_field<S>())
        .omissible();
  }
};

struct CommandResult {
  i64 seq = 0;
  Tick tick = 0;
  CommandStatus status;

  static constexpr auto fields() {
    return moment_fields<CommandResult>() + field_table(field("status", &CommandResult::status).flattened());
  }
};

struct StepResult {
  i64 seq = 0;
  Tick tick = 0;
  std::vector<CommandResult> results;
  Metrics metrics;

  static constexpr auto fields() {
    return moment_fields<StepResult>() + field_table(field("results", &StepResult::results, "One for each command"),
                                                     field("metrics", &StepResult::metrics));
  }
};

Problem problem_of(Refused refused);
CommandStatus status_of(Problem refusal);
CommandStatus status_of(const GivenCommand& given);

void write_summary(JsonWriter& out, const WorldSummary& world);
OrProblem<std::string> command_result_json(const Performed& command);
std::string step_result_json(const Performed& step, const Simulation& simulation);

}  // namespace undercroft
