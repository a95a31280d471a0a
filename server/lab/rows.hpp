// The lines of a sweep's two tables: runs.csv, with a line a run, and populations.csv, with a line a run and family.
#pragma once

#include <string>
#include <vector>

#include "server/lab/meter.hpp"

namespace undercroft::lab {

// Whole lines, for each of the tables.
struct Rows {
  std::string runs;
  std::string populations;
};

Rows headers_of(const Plan& plan);

// The cells that start a run's lines in both tables: the varied values and the seed, each with its comma.
class RowLabels {
 public:
  explicit RowLabels(const Plan& plan) : plan_(&plan) {}
  std::string of(i64 run);

 private:
  const Plan* plan_;
  i64 setting_ = -1;
  std::string cells_;
};

// Does runs, on one thread. It keeps its last setting loaded.
class Runner {
 public:
  Runner(const Subject& subject, const Plan& plan);
  Rows operator()(i64 run);

 private:
  void load(i64 setting);
  void sample(const Simulation& simulation);
  [[nodiscard]] std::string population_lines(std::string_view label) const;

  const Subject* subject_;
  const Plan* plan_;
  RowLabels labels_;
  i64 setting_ = -1;
  Variant variant_;
  RunMeter meter_;
  std::vector<Gauge> families_;
  std::vector<i64> samples_;  // By time, then family.
  i64 spans_sampled_ = 0;
};

}  // namespace undercroft::lab
