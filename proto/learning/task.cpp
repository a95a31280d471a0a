#include "proto/learning/task.hpp"

#include <algorithm>

#include "core/rules/rules.hpp"

namespace undercroft {

LearningTask::LearningTask(const Simulation& example, const TaskSettings& settings, Outcome win, const JsonPath& place)
    : rules_(example.rules()), max_ticks_(settings.max_ticks), win_(win) {
  for (const auto& [name, weight] : settings.reward) {
    const Metric* metric = rules_->find_metric(name, place / "reward" / name);
    if (metric != nullptr && metric->measure == Measure::hash)
      (place / "reward" / name).report("this metric is not a number");
    terms_.push_back({metric, weight});
  }
}

double LearningTask::score(const Simulation& simulation) const {
  const Outcome outcome = simulation.outcome();
  const i64 verdict = outcome == Outcome::undecided ? 0 : outcome == win_ ? 1 : -1;
  double sum = 0;
  for (const auto& [first, weight] : terms_) {
    // New rules number their species afresh, and may have lost the metric.
    const Metric* metric = simulation.rules() == rules_ ? first : simulation.rules()->find_metric(first->name);
    if (metric != nullptr) sum += weight * static_cast<double>(metric->is_text() ? verdict : simulation.read(*metric));
  }
  return sum;
}

void LearningTask::run(Playthrough& playthrough, Tick ticks, Until until) const {
  Tick left = std::min(ticks, max_ticks_ - playthrough.simulation().tick());
  while (left > 0 && !playthrough.has_reached(until)) left = playthrough.run_some(left, until);
}

TaskStep LearningTask::step(Playthrough& playthrough, i64 action) const {
  const Simulation& simulation = playthrough.simulation();
  const double before = score(simulation);
  TaskStep result{.refusal = take(playthrough, action)};
  result.reward = score(simulation) - before;
  result.is_terminated = simulation.outcome() != Outcome::undecided;
  result.is_truncated = !result.is_terminated && simulation.tick() >= max_ticks_;
  return result;
}

}  // namespace undercroft
