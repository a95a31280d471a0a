// A sequential test by likelihood ratio. If the true share is on the wrong side of a bound, the ratio is a
// supermartingale, so by Ville's inequality it reaches 1 / risk with a chance of at most that risk. The nth attempt
// gets 1 / (n (n + 1)) of the whole risk, and those parts sum to 1. Values are wrongly confirmed only if the one bound
// that they break is wrongly proven, so more goals need no more risk.
#include "server/lab/confirmation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "server/lab/statistics.hpp"

namespace undercroft::lab {
namespace {

// How much likelier the counts are under some shares between the bound and the ideal than under the bound itself.
double likelihood_ratio(i64 held, i64 seeds, double bound, double ideal) {
  constexpr std::array ways_to_the_ideal{0.4, 0.7, 0.95};
  double sum = 0;
  for (const double way : ways_to_the_ideal) {
    const double share = std::lerp(bound, ideal, way);
    sum += std::exp((static_cast<double>(held) * std::log(share / bound)) +
                    (static_cast<double>(seeds - held) * std::log((1 - share) / (1 - bound))));
  }
  return sum / ways_to_the_ideal.size();
}

}  // namespace

double WantedShare::ideal() const {
  if (max_percent == 100 || min_percent == 0) return max_percent == 100 ? 1 : 0;
  return static_cast<double>(min_percent + max_percent) / 200;
}

bool WantedShare::is_met(i64 held, i64 seeds) const {
  return min_percent * seeds <= 100 * held && 100 * held <= max_percent * seeds;
}

bool WantedShare::is_proven(i64 held, i64 seeds, i64 attempt) const {
  const double risk = significance / static_cast<double>(attempt * (attempt + 1));
  const auto is_clear_of = [&](i64 percent) {
    return likelihood_ratio(held, seeds, static_cast<double>(std::clamp<i64>(percent, 1, 99)) / 100, ideal()) * risk >=
           1;
  };
  return is_met(held, seeds) && (min_percent == 0 || is_clear_of(min_percent)) &&
         (max_percent == 100 || is_clear_of(max_percent));
}

}  // namespace undercroft::lab
