// A sweep's results boiled down, in memory that does not grow with the seeds.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "server/lab/quantity.hpp"
#include "server/lab/results.hpp"
#include "server/lab/statistics.hpp"

namespace undercroft::lab {

// The runs of one setting, or of several together.
struct Sample {
  std::vector<Moments> moments;  // By quantity.
  // Settings share their seeds, so more settings are not more evidence: intervals count the seeds alone.
  i64 seeds = 0;

  void add(const Sample& other);
  [[nodiscard]] bool has(std::size_t quantity) const { return seeds > 0 && moments[quantity].count() > 0; }
};

// How a family's population is spread over the runs at one time: the 5th, 25th, 50th, 75th and 95th percentiles.
using Spread = std::array<double, 5>;

struct FamilyDetail {
  bool appears = false;
  std::vector<Spread> band;  // By sample, for as long as any run lasted.
  std::array<i64, count_of<DeathCause>> deaths{};
  std::vector<double> extinctions;  // For the traced runs that lost it, the tick by which it was gone. Sorted.
};

// A setting that is shown in detail.
struct SettingDetail {
  i64 setting = 0;
  Tick ticks = 0;
  std::vector<FamilyDetail> families;
  i64 typical_seed = 0;
  i64 worst_seed = 0;
};

struct Summary {
  Plan plan;
  std::vector<Quantity> quantities;
  std::vector<Sample> samples;  // By setting.
  std::vector<i64> ranking;     // The settings that have runs, from the best headline to the worst.
  std::vector<SettingDetail> details;
  i64 runs = 0;
  i64 refusing_runs = 0;  // Those in which a command was refused.

  [[nodiscard]] const Sample& sample(i64 setting) const { return samples[static_cast<std::size_t>(setting)]; }
  [[nodiscard]] Estimate estimate(const Sample& sample, std::size_t quantity) const;
  // What settings are ranked by. Nothing for one that lacks those whom the headline is about.
  [[nodiscard]] std::optional<double> score(i64 setting) const;
  // At most so many settings: all of them in their own order, or else spread from the best to the worst.
  [[nodiscard]] std::vector<i64> pick(std::size_t most) const;
};

// The sweep may be unfinished, but must have a run.
Summary summarise(const Path& folder);

}  // namespace undercroft::lab
