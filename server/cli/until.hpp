// `run --until`: a condition that stops a run on the first tick at which it holds.
#pragma once

#include <span>
#include <string>

#include "server/batch/judge.hpp"
#include "server/lab/subject.hpp"

namespace undercroft {

class Until {
 public:
  // An expectation as JSON; a comparison, such as `population.slime<10`; or an event's type. It is checked against the
  // scenario as one of its expectations would be. Throws BadInput.
  Until(const std::string& condition, const lab::Subject& subject);

  [[nodiscard]] EventTypes events() const { return judge_.events(); }
  void look(const Simulation& simulation, std::span<const Event> events);
  [[nodiscard]] bool is_decided() const { return judge_.is_decided(); }

  // Once the run has stopped.
  Finding finding(const Simulation& simulation) { return judge_.conclude(simulation).front(); }
  [[nodiscard]] std::string in_words(const Finding& finding) const;

 private:
  std::string condition_;
  std::shared_ptr<const Blueprint> holder_;  // Its one expectation is the condition.
  Judge judge_;
  std::string last_event_;
};

}  // namespace undercroft
