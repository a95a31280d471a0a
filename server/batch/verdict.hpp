// From the findings on each seed to the expectations that failed, in words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "proto/json/metrics.hpp"
#include "server/batch/trial.hpp"

namespace undercroft {

struct Failure {
  std::string pointer;
  std::string note;
  i64 seed = 0;
  Tick tick = 0;
  std::string expected;
  std::string actual;
  std::size_t index = 0;    // In the scenario's `expect`.
  bool was_reached = true;  // Whether the run lasted until its time.

  static constexpr auto fields() {
    return field_table(field("pointer", &Failure::pointer, "The expectation's place in the scenario"),
                       field("note", &Failure::note, "Its note"),
                       field("seed", &Failure::seed, "A seed that shows the failure"),
                       field("tick", &Failure::tick, "When it shows"), field("expected", &Failure::expected),
                       field("actual", &Failure::actual));
  }
};

struct RunResult {
  i64 seed = 0;
  Metrics metrics;
  bool passed = true;
  std::span<const Failure> failures;

  static constexpr auto fields() {
    using R = RunResult;
    return field_table(field("seed", &R::seed), field("metrics", &R::metrics), field("passed", &R::passed),
                       field("failures", &R::failures, "The expectations that did not hold"));
  }
};

struct SeedFindings {
  i64 seed = 0;
  std::vector<Finding> findings;
};

// The least and the most of its seeds that an expectation may hold on.
std::pair<i32, i32> percent_bounds(const Expectation& expectation);
// How many seeds the expectations need.
i32 count_seeds(const Scenario& scenario);
// The trial of the nth of those seeds, from 0, which judges the expectations that reach so far.
TrialOptions nth_trial(i64 first_seed, i32 nth);

// An expectation that no trial judged does not fail.
std::vector<Failure> find_failures(std::span<const Expectation> expect, std::span<const SeedFindings> trials);

// Such as `population.slime at least 1 at tick 500`.
std::string in_words(const Expectation& expectation);

// As a RunResult.
void write_result(JsonWriter& out, const Trial& trial, std::span<const Failure> failures);

}  // namespace undercroft
