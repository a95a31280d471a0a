#include "proto/messages/world.hpp"

#include <utility>

#include "proto/json/write.hpp"

namespace undercroft {

Problem problem_of(Refused refused) {
  if (refused.code != Refusal::invalid) {
    return {Problem::Kind::conflict, std::string(name_of(refused.code)), std::move(refused.message)};
  }
  if (refused.mistakes.empty()) refused.mistakes.push_back({.message = std::move(refused.message)});
  return bad_input("invalid_command", std::move(refused.mistakes)).error();
}

CommandStatus status_of(Problem refusal) {
  return {.ok = false,
          .code = std::move(refusal.code),
          .detail = std::move(refusal.detail),
          .errors = std::move(refusal.errors)};
}

CommandStatus status_of(const GivenCommand& given) {
  if (!given.outcome) return status_of(problem_of(given.outcome.error()));
  return {.creature = given.outcome->first_id, .warnings = given.warnings};
}

void write_summary(JsonWriter& out, const WorldSummary& world) { write_value(out, world); }

OrProblem<std::string> command_result_json(const Performed& command) {
  const GivenCommand& given = command.commands.front();
  if (!given.outcome) return std::unexpected(problem_of(given.outcome.error()));
  return to_json(CommandResult{given.seq, given.tick, status_of(given)});
}

std::string step_result_json(const Performed& step, const Simulation& simulation) {
  StepResult result{.seq = step.seq, .tick = step.tick, .metrics = {&simulation}};
  for (const GivenCommand& given : step.commands) result.results.push_back({given.seq, given.tick, status_of(given)});
  return to_json(result);
}

}  // namespace undercroft
