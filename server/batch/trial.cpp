#include "server/batch/trial.hpp"

namespace undercroft {

std::expected<Trial, Mistakes> Trial::start(const std::shared_ptr<const Blueprint>& blueprint, TrialOptions options) {
  const Scenario& scenario = blueprint->scenario;
  Judge judge(scenario.expect, options.judges);
  options.seed = options.seed.value_or(scenario.seed);
  options.ticks = options.ticks.value_or(scenario.ticks);
  options.events |= judge.events();
  auto simulation = Simulation::start(blueprint, *options.seed, {.events = options.events});
  if (!simulation) return std::unexpected(std::move(simulation.error()));
  return Trial(std::move(*simulation), std::move(judge), std::move(options));
}

Trial::Trial(Simulation simulation, Judge judge, TrialOptions options)
    : simulation_(std::move(simulation)), judge_(std::move(judge)), options_(std::move(options)) {
  look();
}

bool Trial::advance(Deadline deadline) {
  while (!is_over()) {
    simulation_.step();
    look();
    if (deadline != Deadline::max() && Deadline::clock::now() >= deadline) break;
  }
  return !is_over();
}

bool Trial::is_over() const {
  return simulation_.tick() >= last_tick() || simulation_.outcome() != Outcome::undecided ||
         (options_.stops_once_decided && judge_.is_decided()) || (options_.stops && options_.stops());
}

void Trial::look() {
  if (options_.events != 0) simulation_.take_changes(changes_);
  if (!judge_.is_decided()) judge_.look(simulation_, changes_.events);
  if (options_.observer) options_.observer(simulation_, changes_.events);
}

}  // namespace undercroft
