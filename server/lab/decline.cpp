// Where a family's final decline begins. Routine deaths go on at the best of times, so a decline that is dated too
// early buries its cause under them.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "server/lab/diagnosis.hpp"

namespace undercroft::lab {
namespace {

// Looking back from the end, the first snapshot after the family last showed that it could live on: by recovering from
// a fall, or by holding its numbers for some generations.
std::size_t since_it_last_throve(const Census& census, std::size_t family, std::size_t last, i64 least_start) {
  constexpr i64 generations = 3;
  constexpr i64 chance_births = 20;  // A handful can do either by luck.
  constexpr i64 chance_recovery = 8;
  const Account* crest = &census.at(last, family);
  const Account* level = crest;
  std::size_t crest_index = last;
  std::size_t first = last;
  for (; first > 0; --first) {
    const Account& earlier = census.at(first - 1, family);
    if (earlier.population > crest->population) std::tie(crest, crest_index) = std::pair{&earlier, first - 1};
    if (4 * earlier.population > 5 * level->population) level = &earlier;
    const bool has_recovered =
        earlier.population == 0 || crest->population >= (2 * earlier.population) + chance_recovery;
    const bool has_held = level->offspring() - earlier.offspring() >= (generations * level->population) + chance_births;
    if ((has_recovered || has_held) && crest->population >= least_start) break;
  }
  return std::min(first, crest_index);
}

// Those who set upon a family midway through an ordinary dip begin a decline of their own, if they take many of the
// rest. A dip is ordinary until the family has collapsed, and is far below any numbers that it has risen from.
std::size_t onset_of(const Toll& toll, const Census& census, std::size_t family, Decline decline) {
  const Account& start = census.at(decline.first, family);
  std::size_t onset = decline.first;
  while (onset < decline.last && toll(census.at(onset + 1, family)) == toll(start)) ++onset;
  const Account& then = census.at(onset, family);
  const Account after = census.at(decline.last, family).since(then);
  bool is_ordinary = !has_collapsed(then.population, start.population);
  for (std::size_t i = 0; i < decline.first; ++i) {
    const i64 earlier = census.at(i, family).population;
    is_ordinary |= earlier > 0 && earlier <= 3 * then.population;
  }
  return is_ordinary && after.population < 0 && 3 * toll(after) >= after.all_deaths() ? onset : decline.first;
}

}  // namespace

// Of the stretches that end at `last`, the one in which losses outran births by the most standard deviations.
Decline find_decline(const Census& census, std::size_t family, std::size_t last) {
  while (last > 0 && census.at(last, family).population == 0 && census.at(last - 1, family).population == 0) --last;
  const Account& end = census.at(last, family);
  Decline decline{last, last};
  double steepest = 0;
  // The ups and downs of a remnant are no decline.
  const i64 least_start = 3 * end.population;
  const std::size_t earliest = since_it_last_throve(census, family, last, least_start);
  for (std::size_t first = last; first-- > earliest;) {
    const Account change = end.since(census.at(first, family));
    const auto fall = static_cast<double>(-change.population);
    if (fall <= 0 || census.at(first, family).population < least_start) continue;
    const double steepness = fall / std::sqrt(fall + (2 * static_cast<double>(change.all_births())));
    // Hunger begins long before the first death from it.
    const bool is_famine = 2 * change.starved() > change.all_deaths();
    if (steepness > steepest || (steepness == steepest && is_famine)) {
      steepest = steepness;
      decline.first = first;
    }
  }
  for (const Toll& toll : {Toll(&Account::killed), Toll(&Account::eaten)})
    decline.first = onset_of(toll, census, family, decline);
  return decline;
}

}  // namespace undercroft::lab
