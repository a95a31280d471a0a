// Estimates and tests. Every interval is a two-sided 95% one.
#pragma once

#include <span>
#include <vector>

#include "core/base/units.hpp"

namespace undercroft::lab {

inline constexpr double significance = 0.05;

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  // Of something that no run measured.
  static Estimate none();
  [[nodiscard]] bool is_none() const;
};

// A running mean and variance, by Welford's method.
class Moments {
 public:
  void add(double value);
  void add(const Moments& other);

  [[nodiscard]] i64 count() const { return count_; }
  [[nodiscard]] double mean() const { return mean_; }
  [[nodiscard]] double variance() const { return count_ < 2 ? 0 : squares_ / static_cast<double>(count_ - 1); }

 private:
  i64 count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

// Wilson's score interval.
Estimate estimate_rate(double share, i64 trials);
// Student's t interval. With fewer than two trials it is infinite.
Estimate estimate_mean(double mean, double variance, i64 trials);

struct Difference {
  Estimate estimate;
  double p = 1;
};

// Two measurements of each seed. Differences are the second less the first.
class Pairs {
 public:
  void add(double first, double second);

  [[nodiscard]] i64 count() const { return first_.count(); }
  [[nodiscard]] double first_mean() const { return first_.mean(); }
  [[nodiscard]] double second_mean() const { return second_.mean(); }
  [[nodiscard]] i64 unequal() const { return rises_ + falls_; }

  // The paired t-test, but never surer than tossing a coin for each unequal pair allows.
  [[nodiscard]] Difference of_means() const;
  // For zeros and ones: McNemar's exact test, and Agresti and Min's interval.
  [[nodiscard]] Difference of_rates() const;

 private:
  Moments first_;
  Moments second_;
  Moments differences_;
  i64 rises_ = 0;
  i64 falls_ = 0;
};

// Holm's adjustment, which keeps the chance of any false claim among several tests within the level of one.
std::vector<double> adjust_for_many(std::span<const double> p_values);

// Interpolated as R and NumPy do by default. There must be a value.
double quantile(std::span<const double> sorted, double share);

}  // namespace undercroft::lab
