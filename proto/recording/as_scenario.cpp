#include "proto/recording/as_scenario.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "proto/recording/chronicle.hpp"
#include "proto/scenario/expectations.hpp"

namespace undercroft {
namespace {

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

// Only a keyframe that has all of its tick's commands shows the world as a scenario's expectation sees it.
void pin_keyframes(Scenario& scenario, const Recording& recording, const std::shared_ptr<const Blueprint>& blueprint) {
  constexpr std::size_t most_pins = 16;
  for (std::size_t i = 0; i < recording.keyframes.size(); i += 1 + (recording.keyframes.size() / most_pins)) {
    const PackedKeyframe& keyframe = recording.keyframes[i];
    const auto later = std::ranges::upper_bound(recording.log, keyframe.tick, {}, &LoggedCommand::tick);
    if (keyframe.tick >= scenario.ticks || keyframe.commands != later - recording.log.begin()) continue;
    try {
      scenario.expect.push_back(
          pin_of_hash(Replay(ReplayPlan{.blueprint = blueprint, .start = keyframe}).simulation()));
    } catch (const DamagedKeyframe&) {
      continue;  // The scenario plays from its start, and needs none.
    }
  }
}

}  // namespace

Scenario with_log(const Blueprint& blueprint, std::span<const LoggedCommand> log, Tick until) {
  Scenario scenario = blueprint.scenario;
  // Reactions run between one spawn and the next, and any change of rules may bring some.
  const auto changes_rules = [](const TimedCommand& each) { return std::holds_alternative<SetRules>(each.command); };
  const auto logs_a_change = [](const LoggedCommand& each) { return each.json.contains("set_rules"); };
  const bool joins_spawns = blueprint.rules->all_reactions.empty() &&
                            std::ranges::none_of(scenario.commands, changes_rules) &&
                            std::ranges::none_of(log, logs_a_change);
  scenario.ticks = until;
  std::erase_if(scenario.commands, [&](const TimedCommand& command) { return command.at > until; });
  std::ranges::move(script_of(log, until, joins_spawns), std::back_inserter(scenario.commands));
  std::ranges::stable_sort(scenario.commands, {}, &TimedCommand::at);
  return scenario;
}

Expectation pin_of_hash(const Simulation& simulation) {
  return {.at = simulation.tick(), .metric = "hash", .equals = simulation.hash()};
}

Scenario scenario_of(const Recording& recording) {
  const std::shared_ptr<const Blueprint> blueprint = unpack_scenario(recording.scenario);
  const std::optional<Tick> outcome_tick =
      recording.chronicle.empty() ? std::nullopt : Chronicle::unpack(recording.chronicle).outcome_tick;
  Scenario scenario = with_log(*blueprint, recording.log, std::min(recording.tick, outcome_tick.value_or(never)));
  // A pinned hash is of the scenario alone, which the recording may have been played on from, or have another seed
  // than.
  std::erase_if(scenario.expect, [&](const Expectation& each) {
    const auto [from, by] = window_of(each);
    return same_name(each.metric, "hash") ||
           (!outcome_tick && from != never && (by == never ? from : by) > scenario.ticks);
  });
  pin_keyframes(scenario, recording, blueprint);
  if (scenario.ticks == recording.tick && !recording.hash.empty()) {
    scenario.expect.push_back({.at = recording.tick, .metric = "hash", .equals = recording.hash});
  }
  scenario.expect.resize(std::min<std::size_t>(scenario.expect.size(), limits::expectations));
  return scenario;
}

}  // namespace undercroft
