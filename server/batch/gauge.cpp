#include "server/batch/gauge.hpp"

namespace undercroft {

std::string to_text(const MetricValue& value) {
  const i64* number = std::get_if<i64>(&value);
  return number != nullptr ? std::to_string(*number) : std::get<std::string>(value);
}

i64 read_book(const Simulation& simulation, Resource resource, std::string_view part) {
  return simulation.read(*simulation.rules()->find_metric(std::string(name_of(resource)).append(".").append(part)));
}

MetricValue Gauge::read(const Simulation& simulation) {
  if (rules_ != simulation.rules()) {
    rules_ = simulation.rules();
    metric_ = rules_->find_metric(name_);
  }
  if (metric_ == nullptr) return 0;
  if (metric_->measure == Measure::hash) return simulation.hash();
  if (metric_->measure == Measure::outcome) return std::string(name_of(simulation.outcome()));
  return simulation.read(*metric_);
}

}  // namespace undercroft
