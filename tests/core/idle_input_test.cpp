// Input that could do nothing is refused, or draws a warning.
#include "proto/json/read.hpp"
#include "proto/scenario/warnings.hpp"
#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Orders, ThatCouldNotBeCarriedOutAreRefused) {
  Dungeon dungeon(Rows{"E.......K"}, R"("rules": {"orders": {"curse": {"do": "become", "species": "skeleton"},
      "raid": {"do": "raid"}, "breed": {"do": "breed"}}}, "creatures": [{"species": "guard", "x": 7, "y": 0}],)" +
                                         party_of(1));
  for (const char* command : {
           R"({"op": "order", "id": 2, "state": "curse"})",
           R"({"op": "order", "id": 1, "state": "raid"})",
           R"({"op": "order", "id": 1, "state": "breed"})",
           R"({"op": "order", "id": 1, "state": "roam", "target": 2})",
           R"({"op": "order", "id": 1, "state": "chase", "x": 1, "y": 0})",
           R"({"op": "spawn", "species": "mage", "state": "curse"})",
           R"({"op": "set_cell", "x": 1, "y": 0})",
       }) {
    EXPECT_EQ(dungeon.give(command), "invalid") << command;
  }
}

TEST(Orders, AHeroWhoIsLedIntoBecomingStaysAsHeIs) {
  Dungeon dungeon(Rows{"E.......K"}, R"("rules": {"orders": {"curse": {"do": "become", "species": "skeleton"},
      "doom": {"do": "idle", "transitions": [{"to": "curse"}]}}},)" +
                                         party_of(1));
  ASSERT_EQ(dungeon.give(R"({"op": "order", "id": 1, "state": "doom"})"), "ok");
  dungeon.run(50);
  EXPECT_EQ(dungeon.creature(1).species, "swordsman");
  EXPECT_THAT(dungeon->audit(), IsEmpty());
}

TEST(Commands, DoTheSameLiveAsFromAFileWhenTheTickHasSpentItsBudget) {
  const std::string world = R"("rules": {"species": {"medic": {"step_ticks": 1, "skills": {"mend": {"effect": "heal"}}},
      "sleeper": {"attack": 1, "decay_hp": 0}}},
      "creatures": [{"species": "medic", "count": 3500, "x": 0, "y": 0}, {"species": "sleeper", "count": 2, "x": 9, "y": 0}])";
  const std::string spawn = R"("op": "spawn", "species": "mage", "x": 8, "y": 0})";
  const Rows rows{".........."};
  Dungeon scripted(rows, world + R"(, "commands": [{"at": 25, )" + spawn + "]");
  Dungeon live(rows, world);
  for (Dungeon* dungeon : {&scripted, &live}) dungeon->run_to_outcome(25);
  ASSERT_EQ(live.give("{" + spawn), "ok");
  EXPECT_EQ(live->hash(), scripted->hash());
}

TEST(Commands, OnlyTheKeepersFiveAreOpenToAPlayer) {
  std::vector<std::string_view> open;
  for_each_alternative<Command>([&]<class Each>(std::type_identity<Each>) {
    if (is_keepers(Each{})) open.push_back(Each::name);
  });
  EXPECT_THAT(open, ElementsAre("dig", "poke", "place_king", "start_wave", "upgrade"));
}

TEST(Warnings, NameEachSettingThatCanDoNothing) {
  const std::string hunts = R"("brain": {"states": {"a": {"do": "hunt"}}})";
  for (const auto& [species, warning] : std::vector<std::pair<std::string, std::string>>{
           {R"("eats": ["slime"],)" + hunts, "eats: its meals heal nothing"},
           {R"("meal_hp": 5,)" + hunts, "meal_hp: it has no prey"},
           {R"("eats": ["slime"], "meal_hp": 5)", "meal_hp: it never eats"},
           {R"("sight_cells": 5)", "sight_cells"},
           {R"("transport": {})", "transport"},
           {R"("lichen_hp": 3, "brain": {"states": {"a": {"do": "graze"}}})", "lichen_hp: the map has no"},
           {R"("breeding": {},)" + hunts, "breeding: nothing makes it breed"},
           {R"("brain": {"states": {"a": {"do": "hunt", "breeds": true}}})", "brain/states/a/breeds"},
           {R"("side": "neutral", "attack": 10)", "attack: a neutral creature"},
           {R"("reach_cells": 3)", "reach_cells"},
           {R"("side": "hero", "decay_hp": 4)", "decay_hp"},
           {R"("brain": {"states": {"a": {"do": "roam", "transitions": [{"when": {"finished": true}, "to": "a"}]}}})",
            "brain/states/a/transitions/0/when"},
           {R"("brain": {"states": {"a": {"do": "roam", "transitions": [{"to": "a"}, {"to": "a"}]}}})",
            "brain/states/a/transitions/1"},
       }) {
    EXPECT_THAT(complaints_about(R"({"map": {"rows": ["."]}, "creatures": [{"species": "imp"}],
                                     "rules": {"species": {"imp": {)" +
                                 species + "}}}}"),
                ElementsAre(StartsWith("/rules/species/imp/" + warning)));
  }
  EXPECT_THAT(complaints_about(R"({"map": {"rows": ["."]}})"), IsEmpty());
}

TEST(Warnings, OfAPatchAreThoseThatItBringsToALiveWorld) {
  Dungeon dungeon(Rows{"."}, R"("rules": {"species": {"guard": {"sight_cells": 3}}})");
  const auto warnings_of = [&](const std::string& text) {
    const RulesPatch patch = read_json<RulesPatch>(text).value();
    const std::shared_ptr<const Rules> before = dungeon->rules();
    EXPECT_EQ(dungeon.give(SetRules{patch}), "ok");
    std::vector<std::string> lines;
    for (const auto& [pointer, message] : find_patch_warnings(*before, *dungeon->rules(), patch)) {
      lines.push_back(pointer + ": " + message);
    }
    return lines;
  };
  EXPECT_THAT(warnings_of(R"({"poke_hp": 3, "species": {"jabberwock": null}})"), IsEmpty());
  EXPECT_THAT(warnings_of(R"({"dig_power": 999})"), ElementsAre(StartsWith("/rules/dig_power")));
  EXPECT_THAT(warnings_of(R"({"species": {"hond": null}})"), ElementsAre(HasSubstr(R"(did you mean "hound")")));
  EXPECT_THAT(warnings_of(R"({"species": {"slme": {"hp": 3}}})"), ElementsAre(HasSubstr(R"(did you mean "slime")")));
  EXPECT_THAT(
      warnings_of(R"({"species": {"guard": {"side": "neutral", "brain": {"states": {"nap": {"do": "idle"}}}}}})"),
      ElementsAre(HasSubstr("states/nap: unreachable")));
}

}  // namespace
}  // namespace undercroft
