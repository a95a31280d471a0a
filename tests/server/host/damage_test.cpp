// Worlds whose stored keyframes are damaged or gone.
#include <mutex>

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include "proto/recording/recording.hpp"
#include "tests/server/host/hosted.hpp"
#include "tests/server/host/walkers.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* spoil = "UPDATE keyframes SET data = substr(data, 1, length(data) - 1)";
constexpr const char* lose = "DELETE FROM keyframes";

// The world "w" is at tick 10800, with keyframes at 3600, 7200 and 10800, and commands just before and after them.
class Damage : public testing::TestWithParam<const char*> {
 protected:
  Damage() {
    must(host.create("w", walkers));
    for (int part = 0; part < 3; ++part) {
      add_a_walker();
      must(host.step("w", 3600));
      add_a_walker();
      host.restart();
    }
  }

  void add_a_walker() { must(host.ask(&Host::command, "w", R"({"op": "spawn", "species": "walker"})")); }

  void harm(const std::string& statement, const std::string& where) {
    SQLite::Database database((host.folder() / "undercroft.db").string(), SQLite::OPEN_READWRITE, 60'000);
    ASSERT_GT(database.exec(statement + " WHERE " + where), 0);
  }

  OrProblem<std::string> state(const std::string& world, std::optional<Tick> tick = {}) {
    return host.ask(&Host::state, world, StateQuery{.tick = tick});
  }

  OrProblem<MadeWorld> fork(const std::string& world, const char* body) {
    return host.begin(&Host::fork, Call{.world = world}, body).get();
  }

  std::vector<std::string> all_about(const std::string& world) {
    return {must(state(world)),
            must(state(world, 7200)),
            must(state(world, 7300)),
            must(host.ask(&Host::events, world, EventQuery{.from = 7201})),
            must(host.ask(&Host::series, world, SeriesQuery())),
            must(host.ask(&Host::series, world, SeriesQuery{.from = 7250, .metrics = {"hash"}})),
            must(host.ask(&Host::scenario, world, Tick{7300}))};
  }

  // "old" is "w" as another engine left it at tick 10800, and then run on to keyframes at 14400 and 18000.
  void change_engine() {
    Recording recording = decode_recording(must(host.ask(&Host::recording, "w")));
    recording.engine = engine_revision - 1;
    for (PackedKeyframe& keyframe : recording.keyframes) keyframe.engine = recording.engine;
    must(host.upload("old", encode_recording(recording)));
    for (int part = 0; part < 2; ++part) {
      must(host.step("old", 3600));
      host.restart();
    }
  }

  std::vector<std::string> take_warnings() {
    const std::scoped_lock lock(mutex);
    return std::exchange(warnings, {});
  }

  std::mutex mutex;
  std::vector<std::string> warnings;
  Hosted host{{.warn = [this](const std::string& world, const std::string& message) {
    const std::scoped_lock lock(mutex);
    warnings.push_back(world + ": " + message);
  }}};
};

TEST_P(Damage, AWorldLoadsTheSameFromAnEarlierKeyframeOrItsScenario) {
  const std::vector<std::string> before = all_about("w");
  for (const char* keyframes : {"tick = 10800", "tick >= 7200", "true"}) {
    host.restart();
    harm(GetParam(), keyframes);
    EXPECT_EQ(all_about("w"), before) << keyframes;
  }
}

TEST_P(Damage, SeeksAndForksGoRoundAKeyframe) {
  const std::vector<std::string> before = all_about("w");
  const auto viewer = host.watch("w");
  for (const char* keyframes : {"tick = 7200", "tick = 3600"}) {
    harm(GetParam(), keyframes);
    EXPECT_EQ(all_about("w"), before) << keyframes;
  }
  EXPECT_EQ(host->stats().viewers, 1);
  take_warnings();
  must(fork("w", R"({"id": "fork", "tick": 7300})"));
  EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("tick 7200"), HasSubstr("tick 3600")));
  EXPECT_EQ(host.hash("fork"), host.hash("w", 7300));
  must(fork("w", R"({"id": "twin"})"));
  EXPECT_EQ(all_about("twin"), before);
  must(host.upload("copy", must(host.ask(&Host::recording, "w"))));
  EXPECT_EQ(all_about("copy"), before);

  take_warnings();
  must(state("w", 3700));
  EXPECT_THAT(take_warnings(),
              ElementsAre(HasSubstr("w: this world's stored history is damaged (its keyframe of tick 3600")));
}

TEST_P(Damage, NoReplayCrossesAnEngineChange) {
  change_engine();
  const std::string past = must(state("old", 14500));
  harm(GetParam(), "world = 'old' AND tick = 14400");
  EXPECT_EQ(must(state("old", 14500)), past);

  // Loaded afresh, it has forgotten the bookmark that the last seek left.
  host.restart();
  must(state("old"));
  harm(GetParam(), "world = 'old' AND tick IN (7200, 10800)");
  for (const Tick tick : {7300, 10900, 14500}) EXPECT_EQ(code_of(state("old", tick)), "world_damaged") << tick;
  for (const char* body : {R"({"tick": 7200})", R"({"tick": 14500})"}) {
    EXPECT_EQ(code_of(fork("old", body)), "world_damaged") << body;
  }

  host.restart();
  harm(GetParam(), "world = 'old' AND tick = 18000");
  const OrProblem<std::string> lost = state("old");
  ASSERT_EQ(code_of(lost), "world_damaged");
  EXPECT_THAT(lost.error().detail, HasSubstr("keyframe of tick 10800"));
}

INSTANTIATE_TEST_SUITE_P(SpoiltAndLost, Damage, testing::Values(spoil, lose),
                         [](const auto& each) { return each.index == 0 ? "Spoilt" : "Lost"; });

TEST_F(Damage, ALoadWarnsOnceAndThenStoresASoundKeyframe) {
  harm(spoil, "tick = 10800");
  const std::string present = must(state("w"));
  EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("keyframe of tick 10800")));
  host.restart();
  EXPECT_EQ(must(state("w")), present);
  EXPECT_THAT(take_warnings(), ElementsAre());
}

TEST_F(Damage, AnotherEnginesLastKeyframeCannotBeDoneWithout) {
  harm("UPDATE worlds SET engine = engine - 1", "true");
  harm("UPDATE keyframes SET engine = engine - 1", "true");
  harm(spoil, "tick = 10800");
  EXPECT_EQ(code_of(state("w")), "world_damaged");
}

TEST_F(Damage, ALostCommandIsAnError) {
  harm("DELETE FROM commands", "number = 2");
  EXPECT_EQ(code_of(state("w")), "world_damaged");
}

}  // namespace
}  // namespace undercroft
