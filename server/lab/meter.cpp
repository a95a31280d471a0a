#include "server/lab/meter.hpp"

namespace undercroft::lab {

RunMeter::RunMeter(const Manifest& manifest) : manifest_(&manifest) {
  for (const std::string& metric : manifest.metrics) gauges_.emplace_back(metric);
}

Measured RunMeter::run(const Variant& variant, i64 seed, decltype(TrialOptions::observer) observer) {
  const auto judges = [&](const Expectation& expectation) { return is_goal(expectation, variant.scenario()); };
  Trial trial = variant.start({.seed = seed, .judges = judges, .observer = std::move(observer)});
  trial.advance();

  const Simulation& simulation = trial.simulation();
  Measured measured{simulation.outcome(), simulation.hash()};
  measured.numbers.reserve(gauges_.size() + manifest_->goals.size());
  for (Gauge& gauge : gauges_) measured.numbers.push_back(std::get<i64>(gauge.read(simulation)));
  const std::vector<Finding> findings = trial.findings();
  for (const Goal& goal : manifest_->goals) {
    const Finding* found = goal.among(findings);
    measured.numbers.push_back(found != nullptr && found->holds ? 1 : 0);
  }
  return measured;
}

}  // namespace undercroft::lab
