// A last wave that comes again for ever.
#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;

// Each hero dies as he enters, so that the waves keep to their times.
Dungeon endless_dungeon() {
  return Dungeon(Rows{"E......K"}, R"(
      "rules": {"reactions": {"trap": {"on": {"type": "birth"}, "then": [{"op": "remove", "who": "subject"}]}}},
      "waves": [{"at": 10, "party": ["swordsman"]},
                {"at": 50, "level": 1, "party": ["mage"], "repeat": {"ticks": 100, "levels": 2}}])");
}

TEST(RepeatingWave, MustBeTheLast) {
  EXPECT_THAT(complaints_about(R"({"map": {"rows": ["E.K"]},
      "waves": [{"party": ["mage"], "repeat": {"ticks": 9}}, {"party": ["mage"]}]})"),
              ElementsAre("/waves/0/repeat: only the last wave can repeat"));
}

TEST(RepeatingWave, GoesOnAfterAReloadPastTheWrittenOnes) {
  Dungeon straight = endless_dungeon();
  Dungeon reloaded = endless_dungeon();
  straight.run(500);
  reloaded.run(300);
  reloaded.reload();
  EXPECT_EQ(reloaded->status().wave, 4);
  EXPECT_EQ(reloaded->status().next_wave_tick, 350);
  EXPECT_EQ(reloaded->next_wave(), (NextWave{{"mage"}, 7}));
  reloaded.run(200);
  EXPECT_EQ(reloaded->status().wave, 6);
  EXPECT_EQ(reloaded->hash(), straight->hash());
}

TEST(RepeatingWave, NeedsItsHeroesBeforeAndAfterItHasCome) {
  Dungeon dungeon = endless_dungeon();
  for (const Tick ticks : {0, 300}) {
    dungeon.run(ticks);
    EXPECT_EQ(
        dungeon.give(R"({"op": "set_rules", "rules": {"species": {"mage": {"side": "neutral", "brain": null}}}})"),
        "in_use");
  }
}

}  // namespace
}  // namespace undercroft
