#include <gmock/gmock.h>

#include "proto/json/parse.hpp"
#include "server/batch/csv.hpp"
#include "server/batch/exam.hpp"
#include "server/batch/pins.hpp"
#include "tests/proto/formats/samples.hpp"

namespace undercroft {
namespace {

using testing::HasSubstr;

// One rock from the start, a second from tick 10, and only the second from tick 20. The soil holds 0 or 1, by seed.
std::string rocks(std::string_view expectations) {
  return R"({"ticks": 30, "map": {"rows": ["..#"], "nutrient": [0, 1]},
    "ruleset": "none", "rules": {"species": {"rock": {"decay_hp": 0}}},
    "creatures": [{"species": "rock"}],
    "commands": [{"at": 10, "op": "spawn", "species": "rock", "x": 1, "y": 0}, {"at": 20, "op": "remove", "id": 1}],
    "expect": [)" +
         std::string(expectations) + "]}";
}

// "holds", or the tick and the actual value.
std::string verdict_on(std::string_view expectation) {
  const auto blueprint = must_load(rocks(expectation));
  std::vector<SeedFindings> seeds;
  for (i32 nth = 0; nth < count_seeds(blueprint->scenario); ++nth) {
    Trial trial = Trial::start(blueprint, nth_trial(blueprint->scenario.seed, nth)).value();
    trial.advance();
    seeds.push_back({trial.seed(), trial.findings()});
  }
  const auto failures = find_failures(blueprint->scenario.expect, seeds);
  return failures.empty() ? "holds" : std::to_string(failures[0].tick) + ": " + failures[0].actual;
}

TEST(Expectation, ReadsAMetricAtItsTime) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("at": 0, "equals": 1)", "holds"},
      {R"("at": 9, "equals": 2)", "9: 1"},
      {R"("at": 10, "equals": 2)", "holds"},
      {R"("at": 31, "min": 0)", "30: never reached: the run ended at tick 30"},
      {R"("min": 1, "max": 1)", "holds"},
      {R"("at": "end", "min": 2)", "30: 1"},
      {R"("at": "always", "min": 1)", "holds"},
      {R"("at": "always", "max": 1)", "10: 2"},
      {R"("at": "always", "from": 10, "by": 19, "equals": 2)", "holds"},
      {R"("at": "always", "from": 10, "by": 20, "equals": 2)", "20: 1"},
      {R"("at": "always", "from": 31, "min": 0)", "30: never reached: the run ended at tick 30"},
      {R"("at": "always", "by": 30, "min": 0)", "holds"},
      {R"("at": "always", "by": 31, "min": 0)", "30: never reached: the run ended at tick 30"},
      {R"("at": "ever", "min": 2)", "holds"},
      {R"("at": "ever", "by": 9, "min": 2)", "9: 1"},
      {R"("at": "ever", "from": 20, "min": 2)", "30: 1"},
  };
  for (const auto& [rest, verdict] : cases) {
    EXPECT_EQ(verdict_on(R"({"metric": "Population.Rock", )" + rest + "}"), verdict) << rest;
  }
  EXPECT_EQ(verdict_on(R"({"metric": "outcome", "equals": "Undecided"})"), "holds");
  EXPECT_EQ(verdict_on(R"({"metric": "outcome", "equals": "heroes_won"})"), "30: undecided");
}

TEST(Expectation, CountsEvents) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"type": "death", "species": "ROCK", "id": 1, "cause": "removed"})", "holds"},
      {R"({"type": "death", "id": 2})", "30: 0"},
      {R"({"type": "death"}, "by": 19)", "19: 0"},
      {R"({"type": "death"}, "from": 21)", "30: 0"},
      {R"({"type": "death", "tick": 20}, "equals": 1)", "holds"},
      {R"({"type": "death"}, "min": 2)", "30: 1"},
      {R"({"type": "death"}, "max": 0)", "20: 1"},
      {R"({"type": "dig"}, "max": 0)", "holds"},
      {R"({"type": "dig"}, "max": 0, "by": 31)", "30: never reached: the run ended at tick 30"},
      {R"({"type": "dig"}, "max": 0, "from": 31)", "30: never reached: the run ended at tick 30"},
  };
  for (const auto& [rest, verdict] : cases) EXPECT_EQ(verdict_on(R"({"event": )" + rest + "}"), verdict) << rest;
}

TEST(Expectation, ReadsCreaturesCellsMeansAndOneMetricAgainstAnother) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("at": 5, "id": 1, "metric": "HP", "equals": 10)", "holds"},
      {R"("at": 15, "id": 2, "metric": "x", "max": 0)", "15: 1"},
      {R"("at": "always", "id": 1, "metric": "species", "equals": "rock")", "20: creature 1 is not alive"},
      {R"("at": "always", "id": 1, "when": {"hurt": false})", "20: 0"},
      {R"("at": "ever", "id": 2, "by": 9)", "9: 0"},
      {R"("x": 2, "y": 0, "metric": "terrain", "equals": "floor")", "30: soil"},
      {R"("x": 2, "y": 0, "when": {"ground": "soil"})", "holds"},
      {R"("x": 1, "y": 0, "species": "side.monster", "equals": 1)", "holds"},
      {R"("x": 0, "y": 0, "species": "rock")", "30: 0"},
      {R"("at": 10, "species": ["rock"], "when": {"near": {"species": "rock", "within": 1}}, "equals": 2)", "holds"},
      {R"("at": "ever", "when": {"metric": {"population.rock": 2, "tick": {"min": 19}}})", "holds"},
      {R"("at": 10, "metric": "population.rock", "minus": "births.rock", "equals": 1)", "holds"},
      {R"("at": 10, "metric": "births.rock", "percent_of": "population.rock", "equals": 50)", "holds"},
      {R"("at": 3, "metric": "population.rock", "percent_of": "tick", "max": 33)", "3: 34"},
      {R"("at": 0, "metric": "tick", "percent_of": "births.rock", "min": 0)",
       "0: no percentage, since births.rock is 0"},
      {R"("at": "mean", "metric": "tick", "equals": 15)", "holds"},
      {R"("at": "mean", "from": 10, "by": 19, "metric": "population.rock", "equals": 2)", "holds"},
      {R"("at": "mean", "metric": "population.rock", "max": 1)", "30: 2"},
      {R"("at": "mean", "from": 9, "by": 19, "species": "rock", "min": 2)", "19: 1"},
      {R"("at": "mean", "by": 31, "metric": "tick", "min": 0)", "30: never reached: the run ended at tick 30"},
      {R"("event": {"type": "death", "tick": {"min": 15, "max": 25}, "id": {"max": 1}})", "holds"},
  };
  for (const auto& [keys, verdict] : cases) EXPECT_EQ(verdict_on("{" + keys + "}"), verdict) << keys;
}

TEST(Expectation, IsRefusedWhereASlipCouldLetItPass) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("id": 1, "metric": "hpp", "min": 1)", R"(did you mean "hp")"},
      {R"("id": 1, "metric": "species", "equals": "rok")", R"(did you mean "rock")"},
      {R"("x": 0, "y": 0, "metric": "terrain", "equals": "flor")", R"(did you mean "floor")"},
      {R"("x": 3, "y": 0, "species": "rock", "max": 0)", "off the map"},
      {R"("x": 0, "species": "rock")", R"(both "x" and "y")"},
      {R"("species": "rok", "max": 0)", R"(did you mean "rock")"},
      {R"("id": 1, "when": {"status": "asleep"}, "max": 0)", "unknown status"},
      {R"("metric": "tick", "minus": "hash", "min": 0)", "not a number"},
      {R"("at": "mean", "metric": "outcome", "equals": "undecided")", "cannot be reckoned with"},
      {R"("id": 1, "event": {"type": "death"})", R"(inside an "event")"},
      {R"("metric": "tick", "when": {"hurt": true}, "min": 0)", "count instead"},
  };
  for (const auto& [keys, words] : cases) {
    EXPECT_THAT(complaints(load_scenario(rocks("{" + keys + "}"))), testing::Contains(HasSubstr(words))) << keys;
  }
}

TEST(Expectation, HoldsOnAShareOfSeeds) {
  const auto verdict = [](const std::string& share) {
    return verdict_on(R"({"at": 0, "metric": "nutrient.soil", "equals": 1, "seeds": 100)" + share + "}");
  };
  EXPECT_EQ(verdict(R"(, "min_percent": 30, "max_percent": 70)"), "holds");
  EXPECT_EQ(verdict(R"(, "max_percent": 70)"), "holds");
  EXPECT_THAT(verdict(""), HasSubstr("of 100 seeds; on this one, 0"));
  EXPECT_THAT(verdict(R"(, "max_percent": 10)"), HasSubstr("of 100 seeds; on this one, 1"));
}

TEST(Exam, GivesOneResultHoweverItIsSliced) {
  const auto blueprint = must_load(rocks(R"({"at": 5, "metric": "nutrient.soil", "equals": 1, "seeds": 20})"));
  Exam whole(blueprint, 7, 25);
  EXPECT_EQ(whole.most_ticks(), 500);
  EXPECT_FALSE(whole.advance());
  Exam sliced(blueprint, 7, 25);
  int slices = 0;
  while (sliced.advance(Deadline::min())) ++slices;
  EXPECT_GT(slices, 100);
  EXPECT_EQ(sliced.result().value(), whole.result().value());
  EXPECT_THAT(whole.result().value(), testing::StartsWith(R"({"seed":7,"metrics":{"tick":25,)"));
  EXPECT_THAT(whole.result().value(), HasSubstr(R"("passed":false,"failures":[{"pointer":"/expect/0",)"));
}

TEST(Pins, ReplaceOnlyStaleHashes) {
  const auto text_with = [](const std::string& early, const std::string& late) {
    return "\xEF\xBB\xBF" +
           rocks(R"({"equals": ")" + early + R"(", "at": 5, "metric": "hash"}, /* "kept" */)" + "\r\n" +
                 R"({"metric": "tick", "equals": 1}, {"metric": "HASH", "Equals":")" + late + "\"}");
  };
  std::string text = text_with("", R"(a \"b\")");
  const auto blueprint = must_load(text);
  Trial trial = Trial::start(blueprint, nth_trial(1, 0)).value();
  trial.advance();
  std::vector<Finding> findings = trial.findings();
  EXPECT_EQ(repin_hashes(text, blueprint->scenario.expect, findings), 2);
  EXPECT_EQ(text, text_with(to_text(findings[0].actual.value()), trial.simulation().hash()));
  EXPECT_FALSE(findings[1].holds);
}

TEST(Csv, TextStaysText) {
  EXPECT_EQ(csv_text("population.slime"), "population.slime");
  EXPECT_EQ(csv_text("=1+1"), "'=1+1");
  EXPECT_EQ(csv_text("a,\"b\""), R"("a,""b""")");
}

}  // namespace
}  // namespace undercroft
