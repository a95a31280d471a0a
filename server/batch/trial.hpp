// One headless run of a blueprint on one seed, with its expectations judged on the way.
#pragma once

#include <chrono>
#include <expected>
#include <functional>
#include <memory>
#include <optional>

#include "server/batch/judge.hpp"

namespace undercroft {

using Deadline = std::chrono::steady_clock::time_point;

struct TrialOptions {
  std::optional<i64> seed;    // By default the scenario's.
  std::optional<Tick> ticks;  // Likewise.
  // Picks the expectations to judge. With none, nothing is judged, and a tick costs only what the simulation does.
  std::function<bool(const Expectation&)> judges;
  bool stops_once_decided = false;  // When no later tick could change a finding.
  std::function<bool()> stops;      // Asked before each tick.
  // Called at tick 0 and after every tick. It is given that tick's events of these types, and maybe of others.
  std::function<void(const Simulation&, std::span<const Event>)> observer;
  EventTypes events = 0;
};

class Trial {
 public:
  static std::expected<Trial, Mistakes> start(const std::shared_ptr<const Blueprint>& blueprint, TrialOptions options);

  // Runs to the last tick or an outcome, and returns false; or returns true at the deadline, with more to run.
  // To cancel a trial, stop advancing it.
  bool advance(Deadline deadline = Deadline::max());

  [[nodiscard]] i64 seed() const { return *options_.seed; }
  [[nodiscard]] Tick last_tick() const { return *options_.ticks; }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  // One for each expectation that it judged, once it has run.
  [[nodiscard]] std::vector<Finding> findings() { return judge_.conclude(simulation_); }

 private:
  Trial(Simulation simulation, Judge judge, TrialOptions options);

  [[nodiscard]] bool is_over() const;
  void look();

  Simulation simulation_;
  Judge judge_;
  TrialOptions options_;
  Changes changes_;
};

}  // namespace undercroft
