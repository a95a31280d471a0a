#include "server/lab/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace undercroft::lab {
namespace {

double normal_limit() {
  static const double limit = boost::math::quantile(boost::math::normal(), 1 - significance / 2);
  return limit;
}

boost::math::students_t student(i64 trials) { return {static_cast<double>(trials - 1)}; }

// The two-sided chance of a split this uneven, if each way is as likely.
double sign_test(i64 one_way, i64 other_way) {
  if (one_way == other_way) return 1;
  const boost::math::binomial tosses(static_cast<double>(one_way + other_way));
  return std::min(1.0, 2 * cdf(tosses, static_cast<double>(std::min(one_way, other_way))));
}

}  // namespace

Estimate Estimate::none() {
  constexpr double nothing = std::numeric_limits<double>::quiet_NaN();
  return {nothing, nothing, nothing};
}

bool Estimate::is_none() const { return std::isnan(value); }

void Moments::add(double value) {
  const double gap = value - mean_;
  mean_ += gap / static_cast<double>(++count_);
  squares_ += gap * (value - mean_);
}

void Moments::add(const Moments& other) {
  if (other.count_ == 0) return;
  const double gap = other.mean_ - mean_;
  const double weight = static_cast<double>(other.count_) / static_cast<double>(count_ + other.count_);
  squares_ += other.squares_ + gap * gap * static_cast<double>(count_) * weight;
  mean_ += gap * weight;
  count_ += other.count_;
}

Estimate estimate_rate(double share, i64 trials) {
  const double spread = normal_limit() * normal_limit() / static_cast<double>(trials);
  const double centre = (share + spread / 2) / (1 + spread);
  const double reach = std::sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread);
  return {share, share <= 0 ? 0 : centre - reach, share >= 1 ? 1 : centre + reach};
}

Estimate estimate_mean(double mean, double variance, i64 trials) {
  const double reach = trials < 2 ? std::numeric_limits<double>::infinity()
                                  : boost::math::quantile(student(trials), 1 - significance / 2) *
                                        std::sqrt(variance / static_cast<double>(trials));
  return {mean, mean - reach, mean + reach};
}

void Pairs::add(double first, double second) {
  first_.add(first);
  second_.add(second);
  differences_.add(second - first);
  rises_ += second > first ? 1 : 0;
  falls_ += second < first ? 1 : 0;
}

Difference Pairs::of_means() const {
  const i64 count = differences_.count();
  const double error = std::sqrt(differences_.variance() / static_cast<double>(count));
  const double by_t = error > 0 ? 2 * cdf(student(count), -std::abs(differences_.mean()) / error) : 0;
  return {estimate_mean(differences_.mean(), differences_.variance(), count), std::max(by_t, sign_test(unequal(), 0))};
}

Difference Pairs::of_rates() const {
  const auto count = static_cast<double>(differences_.count() + 2);
  const auto gain = static_cast<double>(rises_ - falls_);
  const double reach = normal_limit() * std::sqrt(static_cast<double>(unequal() + 1) - gain * gain / count);
  return {{differences_.mean(), std::max(-1.0, (gain - reach) / count), std::min(1.0, (gain + reach) / count)},
          sign_test(rises_, falls_)};
}

std::vector<double> adjust_for_many(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  for (std::size_t left = order.size(); const std::size_t i : order) {
    adjusted[i] = highest = std::clamp(p_values[i] * static_cast<double>(left--), highest, 1.0);
  }
  return adjusted;
}

double quantile(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
}

}  // namespace undercroft::lab
