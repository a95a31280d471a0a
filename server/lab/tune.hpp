// Searches ranges of values for some that meet a scenario's expectations.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "proto/json/json.hpp"
#include "server/lab/subject.hpp"
#include "server/lab/values.hpp"

namespace undercroft::lab {

struct TuneOptions {
  i64 candidates = 24;  // New ones in each round.
  i64 rounds = 5;
  i64 search_seeds = 32;
  i64 confirm_seeds = 100;  // The fewest. More are run while they leave a goal in doubt.
  i64 percent = 95;         // The share of seeds for an expectation that names none.
  i64 jobs = 1;
  // Told what it is doing, after each run.
  std::function<void(std::string_view stage, i64 done, i64 total)> progress = [](auto...) {};
};

struct GoalScore {
  std::string goal;
  i64 min_percent = 0;
  i64 max_percent = 100;
  i64 held = 0;
  bool is_met = false;
  bool is_proven = false;

  static constexpr auto fields() {
    using G = GoalScore;
    return field_table(field("goal", &G::goal), field("min_percent", &G::min_percent),
                       field("max_percent", &G::max_percent), field("held", &G::held, "On how many seeds"),
                       field("met", &G::is_met, "On those seeds"),
                       field("proven", &G::is_proven, "Beyond chance, for all seeds"));
  }
};

// If nothing was found, the rest describes the nearest miss.
struct Tuning {
  bool found = false;
  Assignments set;  // Only what differs from the scenario.
  Json patch;
  i64 first_seed = 0;
  i64 seeds = 0;
  std::vector<GoalScore> goals;
  i64 candidates = 0;
  i64 dropped = 0;
  i64 confirmations = 0;
  i64 runs = 0;

  static constexpr auto fields() {
    using T = Tuning;
    return field_table(field("found", &T::found), field("set", &T::set),
                       field("patch", &T::patch, "A merge patch over the scenario"),
                       field("first_seed", &T::first_seed, "Of the seeds that the goals were counted on"),
                       field("seeds", &T::seeds), field("goals", &T::goals), field("candidates", &T::candidates),
                       field("dropped", &T::dropped, "The candidates that proved hopeless before their last seed"),
                       field("confirmations", &T::confirmations, "How many candidates were tried on fresh seeds"),
                       field("runs", &T::runs));
  }
};

// With no expectations, the goal is that every family survives. The result does not depend on the number of jobs.
Tuning tune(const Subject& subject, std::span<const Axis> axes, const TuneOptions& options);

}  // namespace undercroft::lab
