// Reads what an expectation is about, other than events: a metric, a creature's or cell's field, or a count.
#pragma once

#include <memory>
#include <vector>

#include "server/batch/gauge.hpp"

namespace undercroft {

// Reads each metric once at a tick, however many expectations name it: some cost a pass over the map.
class MetricCache {
 public:
  MetricValue read(Gauge& gauge, const Simulation& simulation);

 private:
  Named<MetricValue> values_;
};

class Probe {
 public:
  struct Result {
    MetricValue value;       // A text that says why, if there is no number to be had.
    i64 divisor = 1;         // The true value is `value` divided by this, which is above 0.
    CreatureId id = nobody;  // Whom, and where, it is about.
    Cell cell = nowhere;
  };

  // The expectation must outlive it.
  explicit Probe(const Expectation& expectation);

  Result read(const Simulation& simulation, MetricCache& metrics);

 private:
  Result read_value(const Simulation& simulation, MetricCache& metrics);
  Result count(const Simulation& simulation);

  const Expectation* expectation_;
  Cell cell_;
  Gauge metric_;
  Gauge other_;
  std::shared_ptr<const Rules> rules_;  // What the rest was compiled for.
  bool fits_rules_ = false;
  SpeciesSet group_;
  std::vector<Test> tests_;
};

}  // namespace undercroft
