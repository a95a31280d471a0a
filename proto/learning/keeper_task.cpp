#include "proto/learning/keeper_task.hpp"

#include <algorithm>

#include "core/rules/rules.hpp"

namespace undercroft {

std::expected<KeeperTask, Mistakes> KeeperTask::make(const Simulation& example, TaskSettings settings) {
  KeeperTask task;
  task.rules_ = example.rules();
  task.width_ = example.grid().width;
  const i64 cells = i64{task.width_} * example.grid().height;
  Mistakes mistakes;
  const Place root(mistakes);
  if (settings.step_ticks < 1) (root / "step_ticks").report("must be at least 1");
  for (std::size_t i = 0; i < settings.ops.size(); ++i) {
    const std::string& op = settings.ops[i];
    if (op == Dig::name) {
      task.runs_.push_back({Dig(), cells});
    } else if (op == Poke::name) {
      task.runs_.push_back({Poke(), cells});
    } else if (op == PlaceKing::name) {
      task.runs_.push_back({PlaceKing(), cells});
    } else if (op == StartWave::name) {
      task.runs_.push_back({StartWave()});
    } else if (op == Upgrade::name) {
      for (const UpgradeView& offer : example.upgrades()) task.runs_.push_back({Upgrade{std::string(offer.family)}});
    } else {
      constexpr auto ops = names(Dig::name, Poke::name, PlaceKing::name, StartWave::name, Upgrade::name);
      (root / "actions" / i).report(unknown_name("keeper's command", op, ops));
    }
  }
  for (const Run& run : task.runs_) task.actions_ += run.count;
  for (const auto& [name, weight] : settings.reward) {
    const Place place = root / "reward" / name;
    const Metric* metric = task.rules_->find_metric(name, place);
    if (metric != nullptr && metric->measure == Measure::hash) place.report("this metric is not a number");
    task.terms_.push_back({metric, weight});
  }
  if (!mistakes.empty()) return std::unexpected(std::move(mistakes));
  task.settings_ = std::move(settings);
  return task;
}

std::optional<Command> KeeperTask::command_of(i64 action) const {
  if (action-- <= 0) return std::nullopt;
  for (const Run& run : runs_) {
    if (action >= run.count) {
      action -= run.count;
      continue;
    }
    Command command = run.first;
    const auto aim = [&]<class Op>(Op* chosen) {
      if (chosen != nullptr) *chosen = {static_cast<i32>(action % width_), static_cast<i32>(action / width_)};
    };
    aim(std::get_if<Dig>(&command));
    aim(std::get_if<Poke>(&command));
    aim(std::get_if<PlaceKing>(&command));
    return command;
  }
  return std::nullopt;
}

void KeeperTask::write_mask(const Simulation& simulation, std::span<u8> legal) const {
  legal.front() = 1;
  std::size_t at = 1;
  for (const Run& run : runs_) {
    simulation.find_legal(run.first, legal.subspan(at, static_cast<std::size_t>(run.count)));
    at += static_cast<std::size_t>(run.count);
  }
}

double KeeperTask::score(const Simulation& simulation) const {
  const Outcome outcome = simulation.outcome();
  const i64 verdict = outcome == Outcome::undecided ? 0 : outcome == Outcome::dungeon_won ? 1 : -1;
  double sum = 0;
  for (const auto& [first, weight] : terms_) {
    // New rules number their species afresh, and may have lost the metric.
    const Metric* metric = simulation.rules() == rules_ ? first : simulation.rules()->find_metric(first->name);
    if (metric != nullptr) sum += weight * static_cast<double>(metric->is_text() ? verdict : simulation.read(*metric));
  }
  return sum;
}

TaskStep KeeperTask::step(Playthrough& playthrough, i64 action) const {
  const Simulation& simulation = playthrough.simulation();
  const double before = score(simulation);
  TaskStep result;
  if (const std::optional<Command> command = command_of(action)) {
    if (const auto applied = playthrough.apply(*command); !applied) result.refusal = applied.error().code;
  }
  Tick left = std::min<Tick>(settings_.step_ticks, settings_.max_ticks - simulation.tick());
  while (left > 0 && simulation.outcome() == Outcome::undecided) left = playthrough.run_some(left, Until::outcome);
  result.reward = score(simulation) - before;
  result.is_terminated = simulation.outcome() != Outcome::undecided;
  result.is_truncated = !result.is_terminated && simulation.tick() >= settings_.max_ticks;
  return result;
}

}  // namespace undercroft
