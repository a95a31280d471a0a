#include "proto/recording/recording.hpp"

#include <gmock/gmock.h>

#include "proto/recording/as_scenario.hpp"
#include "proto/recording/chronicle.hpp"
#include "proto/recording/replay.hpp"
#include "proto/scenario/load.hpp"
#include "proto/scenario/save.hpp"

namespace undercroft {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Recording sample() {
  return {.engine = 3,
          .tick = 90,
          .hash = "00ff",
          .scenario = std::string("s\0\n", 3),
          .log = {{5, "{}"}, {50, "{ }"}, {50, "[]"}},
          .keyframes = {{.tick = 50, .commands = 2, .size_bytes = 2, .bytes = std::make_shared<std::string>("kf")}},
          .chronicle = "chronicle"};
}

auto is_damaged(const char* words) { return ThrowsMessage<Damaged>(HasSubstr(words)); }

TEST(Recording, ReadsBackTheSame) {
  const Recording read = decode_recording(encode_recording(sample()));
  EXPECT_EQ(read.log, sample().log);
  EXPECT_EQ(read.scenario, sample().scenario);
  EXPECT_EQ(*read.keyframes.at(0).bytes, "kf");
  EXPECT_EQ(encode_recording(read), encode_recording(sample()));
}

TEST(Recording, ItsLogIsLimitedOnlyByTheMemoryThatItTakes) {
  Recording recording{.log = {2'000'001, {.json = "{}"}}};
  const std::string file = encode_recording(recording);
  EXPECT_EQ(decode_recording(file).log.size(), recording.log.size());
  EXPECT_THAT([&] { return decode_recording(file, 50'000'000); }, is_damaged("2000001 commands is past the limit"));

  recording.log = {70, {.json = std::string(1'000'000, ' ')}};
  EXPECT_EQ(decode_recording(encode_recording(recording)).log, recording.log);
  EXPECT_THAT([&] { return decode_recording(encode_recording(recording), 1000); }, is_damaged("the limit is 1000"));
}

TEST(Recording, AFileCutAnywhereIsRefused) {
  const std::string file = encode_recording(sample());
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_THROW(std::ignore = decode_recording(file.substr(0, size)), Damaged) << size;
  }
}

TEST(Recording, SaysWhyItCannotBeRead) {
  EXPECT_THAT([] { return decode_recording("{}"); }, is_damaged("not an undercroft recording"));
  EXPECT_THAT([] { return decode_recording("undercroft recording 2\n"); }, is_damaged("upgrade undercroft"));
  std::string posted_as_text = encode_recording(sample());
  std::erase(posted_as_text, '\n');
  EXPECT_THAT([&] { return decode_recording(posted_as_text); }, is_damaged("--data-binary"));

  Recording misplaced = sample();
  misplaced.keyframes[0].commands = 0;
  EXPECT_THAT([&] { check_order(misplaced); }, is_damaged("keyframe of tick 50 is out of place"));
  Recording early_end = sample();
  early_end.tick = 49;
  EXPECT_THAT([&] { check_order(early_end); }, is_damaged("log is out of order"));
}

TEST(Recording, AScenarioThatCouldNotBeReadBackIsNotPacked) {
  const Scenario scenario{.map = {.rows = {std::string(limits::document_bytes, '#')}}};
  EXPECT_THAT(pack_scenario(scenario).error().at(0).message, HasSubstr("with its rules written out in full"));
}

// A later release may balance the ruleset anew, and the game must still play as it did.
TEST(Export, OfALivingGameNeedsNothingOfThatRuleset) {
  const auto played = load_scenario(R"({"ruleset": "living", "map": {"rows": ["E.K"]},
                                       "rules": {"species": {"knight": {"hp": 7}}}})")
                          .value();
  const Scenario recorded = scenario_of({.scenario = pack_scenario(played->scenario).value()});
  for (const Scenario& scenario : {played->scenario, recorded}) {
    const auto exported = load_scenario(write_exported_scenario(scenario)).value();
    EXPECT_EQ(exported->scenario.ruleset, BaseRules::classic);
    EXPECT_EQ(write_rules(exported->scenario.rules), write_rules(played->scenario.rules));
  }
}

TEST(Chronicle, StaysBoundedEvenAndTrueThroughARewind) {
  const auto blueprint = load_scenario(std::string_view(R"({"map": {"rows": ["..."]},
    "rules": {"species": {"walker": {"decay_hp": 0, "brain": {"states": {"walk": {"do": "wander"}}}}}},
    "creatures": [{"species": "walker"}]})"));
  Simulation simulation = Simulation::start(blueprint.value(), 1).value();
  Chronicle chronicle;
  std::vector<i64> actions;
  const auto run_to = [&](Tick end) {
    for (actions.resize(simulation.tick()); simulation.tick() < end; simulation.step()) {
      chronicle.leave(simulation, simulation.tick());
      actions.push_back(simulation.actions());
    }
  };
  run_to(15'000);
  const Simulation saved = simulation;
  run_to(25'000);
  chronicle = Chronicle::unpack(chronicle.pack());
  chronicle.rewind_to(saved.tick());
  simulation = saved;
  run_to(50'001);

  EXPECT_EQ(chronicle.every_ticks, 160);
  ASSERT_EQ(chronicle.samples.size(), 313);
  const auto column = std::ranges::find(chronicle.columns, "actions") - chronicle.columns.begin();
  for (std::size_t sample = 0; sample < chronicle.samples.size(); ++sample) {
    ASSERT_EQ(chronicle.values_of(sample).at(column), actions.at(sample * 160)) << sample;
  }
}

}  // namespace
}  // namespace undercroft
