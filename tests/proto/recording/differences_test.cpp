#include "proto/recording/differences.hpp"

#include <gmock/gmock.h>

#include "proto/scenario/load.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;

// What differs at tick 0 between two worlds of one corridor. Each argument is a scenario's other members.
std::vector<std::string> differences_between(const std::string& left, const std::string& right) {
  const auto start = [](const std::string& rest) {
    return Simulation::start(load_scenario(R"({"map": {"rows": ["E...K"]}, )" + rest + "}").value(), 1).value();
  };
  std::vector<std::string> lines;
  for (const Difference& each : find_differences(start(left), start(right), 10)) {
    lines.push_back(each.subject + ": " + each.field + " " + each.left + " | " + each.right);
  }
  return lines;
}

TEST(Differences, LeaveOutWhatACreatureHasFromTheRules) {
  EXPECT_THAT(differences_between(R"("creatures": [{"species": "slime", "x": 1, "y": 0, "hp": 5}])",
                                  R"("creatures": [{"species": "slime", "x": 1, "y": 0, "hp": 6}],
                                     "rules": {"species": {"slime": {"hp": 40}}})"),
              ElementsAre("creature 1 (slime): hp 5 | 6"));
}

TEST(Differences, LeaveOutTheWavesToCome) {
  EXPECT_THAT(differences_between(R"("rules": {"dig_power": 1})", R"("rules": {"dig_power": 2},
                                     "waves": [{"at": 90, "party": ["mage"], "repeat": {"ticks": 9}}])"),
              ElementsAre("game: dig_power 1 | 2"));
}

}  // namespace
}  // namespace undercroft
