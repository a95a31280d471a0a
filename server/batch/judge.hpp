// Judges a scenario's expectations against one run, tick by tick.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "server/batch/probe.hpp"

namespace undercroft {

// How one expectation fared on one seed.
struct Finding {
  std::size_t index = 0;  // In the scenario's `expect`.
  bool holds = false;
  Tick tick = 0;                      // When that was settled.
  std::optional<MetricValue> actual;  // The value or count then. Nothing if its time was never reached.
  CreatureId id = nobody;             // Whom, and where, it last counted.
  Cell cell = nowhere;
};

// The least and the most that an expectation's number may be.
std::pair<i64, i64> bounds_of(const Expectation& expectation);

class Judge {
 public:
  // The expectations must outlive the judge.
  Judge(std::span<const Expectation> expectations, const std::function<bool(const Expectation&)>& judges);

  [[nodiscard]] EventTypes events() const { return events_; }
  [[nodiscard]] bool is_decided() const { return waiting_.empty() && open_.empty(); }

  void look(const Simulation& simulation, std::span<const Event> events);
  std::vector<Finding> conclude(const Simulation& simulation);

 private:
  struct Case {
    const Expectation* expectation;
    Tick from;  // `never` for one that is read at the end.
    Tick by;
    Probe probe;
    Finding finding;
    i64 count = 0;  // Of events, or of the ticks in a mean.
    long double sum = 0;

    // Returns whether the case is settled.
    bool look(const Simulation& simulation, std::span<const Event> events);
    bool read(const Simulation& simulation, MetricCache& metrics);
    // Returns whether the value is as expected.
    bool record(MetricValue value, Tick tick);
  };

  std::vector<Case> waiting_;  // The last is the next to open.
  std::vector<Case> open_;
  std::vector<Finding> settled_;
  EventTypes events_ = 0;
};

}  // namespace undercroft
