// Does one run, and reads what a manifest lists from its end.
#pragma once

#include <string>
#include <vector>

#include "server/lab/plan.hpp"

namespace undercroft::lab {

struct Measured {
  Outcome outcome = Outcome::undecided;
  std::string hash;
  std::vector<i64> numbers;  // The manifest's metrics, then its goals as 0 or 1.
};

// For one thread. The manifest must outlive it.
class RunMeter {
 public:
  explicit RunMeter(const Manifest& manifest);
  Measured run(const Variant& variant, i64 seed, decltype(TrialOptions::observer) observer = {});

 private:
  const Manifest* manifest_;
  std::vector<Gauge> gauges_;
};

}  // namespace undercroft::lab
