// A world as a file: a regression scenario, or a recording.
#include <algorithm>
#include <iterator>
#include <utility>

#include "proto/scenario/load.hpp"
#include "proto/scenario/save.hpp"
#include "server/host/queries/replay.hpp"

namespace undercroft::hosting {
namespace {

std::vector<Expectation> pins(const Simulation& simulation) {
  const auto pin = [&](std::string metric, std::variant<i64, std::string> value) {
    return Expectation{.at = simulation.tick(), .metric = std::move(metric), .equals = std::move(value)};
  };
  std::vector<Expectation> expectations{pin("outcome", std::string(name_of(simulation.outcome())))};
  for (const auto& [metric, value] : simulation.readings()) {
    if (metric->name.starts_with("population.")) expectations.push_back(pin(metric->name, value));
  }
  expectations.push_back(pin("hash", simulation.hash()));
  return expectations;
}

std::string without_count(Spawn spawn) {
  spawn.count = 1;
  return pack_command(0, spawn).json;
}

// A file may hold only so many random spawns on one tick. Like ones in a row do the same as one with their total count.
bool join_spawns(TimedCommand& earlier, const TimedCommand& later) {
  auto* first = std::get_if<Spawn>(&earlier.command);
  const auto* second = std::get_if<Spawn>(&later.command);
  if (first == nullptr || second == nullptr || earlier.at != later.at) return false;
  if (without_count(*first) != without_count(*second)) return false;
  first->count += second->count;
  return true;
}

std::vector<TimedCommand> script_of(std::span<const LoggedCommand> log, Tick until, bool joins_spawns) {
  std::vector<TimedCommand> script;
  for (const LoggedCommand& logged : log) {
    if (logged.tick > until) break;
    TimedCommand next{.at = logged.tick, .command = unpack_command(logged)};
    if (script.empty() || !joins_spawns || !join_spawns(script.back(), next)) script.push_back(std::move(next));
  }
  return script;
}

std::string regression_scenario(const Simulation& simulation, std::span<const LoggedCommand> log) {
  Scenario scenario = simulation.blueprint()->scenario;
  scenario.ticks = simulation.tick();
  std::erase_if(scenario.commands, [&](const TimedCommand& command) { return command.at > scenario.ticks; });
  // Reactions run between one spawn and the next.
  const bool joins_spawns =
      simulation.rules()->all_reactions.empty() && simulation.blueprint()->rules->all_reactions.empty();
  std::ranges::move(script_of(log, scenario.ticks, joins_spawns), std::back_inserter(scenario.commands));
  std::ranges::stable_sort(scenario.commands, {}, &TimedCommand::at);
  scenario.expect = pins(simulation);
  std::string text = write_scenario(scenario);
  // A file is held to limits and checks that a live world's commands are not.
  if (auto loaded = load_scenario(text); !loaded) {
    throw ProblemError(Problem{Problem::Kind::conflict, "not_exportable",
                               "a scenario file cannot hold this world's commands; download its recording instead",
                               std::move(loaded.error())});
  }
  return text;
}

}  // namespace

// A batch run stops at the outcome, so the scenario does too. It starts from tick 0 under this engine, so that is how
// the pins are found if another engine ran any of the world.
QueryPlan export_scenario(const Timeline& timeline, const std::optional<Tick>& asked) {
  const Chronicle& chronicle = timeline.chronicle();
  const Tick tick = std::min(tick_so_far(timeline, asked), chronicle.outcome_tick.value_or(never));
  const auto log = timeline.history().log_until(tick);
  auto visitor = [tick, log = std::vector(log.begin(), log.end())](Replay& replay) -> std::optional<std::string> {
    if (replay.tick() < tick && replay.simulation().outcome() == Outcome::undecided) return std::nullopt;
    return regression_scenario(replay.simulation(), log);
  };
  return ReplayJob{.plan = timeline.plan(chronicle.engine_changed_tick ? -1 : tick, tick),
                   .base = tick,
                   .visitor = std::move(visitor)};
}

QueryPlan export_recording(const Timeline& timeline) {
  Recording recording = timeline.sealed_recording();
  std::erase_if(recording.keyframes, [](const PackedKeyframe& keyframe) { return keyframe.bytes->empty(); });
  return encode_recording(recording);
}

}  // namespace undercroft::hosting
