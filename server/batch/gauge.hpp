// A metric that is read by name again and again, through any change of rules.
#pragma once

#include <memory>
#include <string>
#include <variant>

#include "core/game/simulation.hpp"

namespace undercroft {

using MetricValue = std::variant<i64, std::string>;

std::string to_text(const MetricValue& value);

// The metric RESOURCE.PART, such as nutrient.soil.
i64 read_book(const Simulation& simulation, Resource resource, std::string_view part);

class Gauge {
 public:
  explicit Gauge(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  // 0 while the rules in force lack its species.
  MetricValue read(const Simulation& simulation);

 private:
  std::string name_;
  std::shared_ptr<const Rules> rules_;
  const Metric* metric_ = nullptr;
};

}  // namespace undercroft
