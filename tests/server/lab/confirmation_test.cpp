#include "server/lab/confirmation.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/base/random.hpp"
#include "server/lab/tune.hpp"

namespace undercroft::lab {
namespace {

// The share of searches that confirm values which hold on `permille` of all seeds, if each makes so many attempts.
double share_confirmed(WantedShare wanted, u32 permille, i64 attempts) {
  constexpr int searches = 400;
  Random random = Random::seeded(permille);
  const auto confirms = [&](i64 attempt) {
    for (i64 seeds = 1, held = 0; seeds <= 1000; ++seeds) {
      held += random.below(1000) < permille ? 1 : 0;
      if (seeds < 100 || seeds % 25 != 0) continue;
      if (wanted.is_proven(held, seeds, attempt)) return true;
      if (!wanted.is_met(held, seeds)) break;
    }
    return false;
  };
  int confirmed = 0;
  for (int search = 0; search < searches; ++search) {
    i64 attempt = 1;
    while (attempt <= attempts && !confirms(attempt)) ++attempt;
    confirmed += attempt <= attempts ? 1 : 0;
  }
  return static_cast<double>(confirmed) / searches;
}

TEST(Confirmation, OfValuesThatJustMissIsRareOverManyRetries) {
  EXPECT_LE(share_confirmed({95, 100}, 949, 30), 0.05);
  EXPECT_LE(share_confirmed({40, 60}, 601, 30), 0.05);
  EXPECT_LE(share_confirmed({0, 10}, 101, 30), 0.05);
  EXPECT_LE(share_confirmed({100, 100}, 989, 30), 0.05);
}

TEST(Confirmation, OfGoodValuesIsUsualAtTheFirstAttempt) {
  EXPECT_TRUE(WantedShare(95, 100).is_proven(100, 100, 1));
  EXPECT_GE(share_confirmed({95, 100}, 980, 1), 0.9);
  EXPECT_GE(share_confirmed({40, 60}, 500, 1), 0.9);
  EXPECT_EQ(share_confirmed({100, 100}, 1000, 1), 1);
}

// The one block is empty on one seed in `most` + 1, and no value that is searched changes that.
i64 searches_confirmed(i32 most, i64 searches) {
  const std::vector<Axis> axes = parse_axes(std::array{std::string("rules.poke_hp=1..12")});
  i64 found = 0;
  for (i64 search = 0; search < searches; ++search) {
    const std::string text =
        fmt::format(R"({{"seed": {}, "ticks": 0, "ruleset": "none", "map": {{"rows": ["#"], "nutrient": [0, {}]}},
        "expect": [{{"metric": "nutrient.soil", "min": 1}}]}})",
                    search * 10'000'000, most);
    found += tune(Subject("block", text, {}), axes, {.search_seeds = 4}).found ? 1 : 0;
  }
  return found;
}

TEST(Tune, DoesNotRetryUntilChanceConfirmsAMiss) {
  EXPECT_LE(searches_confirmed(15, 40), 2);
  EXPECT_EQ(searches_confirmed(199, 5), 5);
}

}  // namespace
}  // namespace undercroft::lab
