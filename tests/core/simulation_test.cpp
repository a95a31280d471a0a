// Commands, inspection, saving and the checks of a scenario.
#include <functional>

#include <malloc.h>

#include "core/game/keyframe.hpp"
#include "proto/scenario/load.hpp"
#include "tests/core/dungeon.hpp"
#include "tests/text_of_file.hpp"

namespace undercroft {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

// clang-format off
const Rows ring{"#.....#",
                "#.#E#.#",
                "#.###.#",
                "#..K..#"};
const Rows hall{"#########",
                "E......._",
                "#.......#",
                "#......K#",
                "####X####"};
// clang-format on

std::string with_brain(const std::string& brain) {
  return R"({"map": {"rows": ["...."]}, "creatures": [{"species": "imp", "x": 0, "y": 0}],
             "rules": {"species": {"imp": {"decay_hp": 0, "brain": )" +
         brain + "}}}}";
}

TEST(Party, SharesACorridorAndSplitsAtAJunction) {
  Dungeon dungeon(ring, party_of(2));
  dungeon.run(20);
  EXPECT_THAT(dungeon.hero_cells(), ElementsAre(Cell{3, 0}, Cell{3, 0}));
  dungeon.run(20);
  EXPECT_THAT(dungeon.hero_cells(), UnorderedElementsAre(Cell{2, 0}, Cell{4, 0}));
}

TEST(Party, TakesUpTheKingWhereHisCarrierFell) {
  Dungeon dungeon(ring, party_of(2));
  while (dungeon->status().carrier == nobody) dungeon.run(1);
  dungeon.run(100);
  const CreatureView carrier = dungeon.creature(dungeon->status().carrier);
  EXPECT_EQ(dungeon->status().king, carrier.cell());
  ASSERT_EQ(dungeon.give(Remove{carrier.id}), "ok");
  EXPECT_EQ(dungeon->status().carrier, nobody);
  EXPECT_EQ(dungeon->status().king, carrier.cell());
  dungeon.run_to_outcome(2000);
  EXPECT_EQ(dungeon.metric("events.capture"), 2);
  EXPECT_EQ(dungeon->outcome(), Outcome::heroes_won);
}

TEST(Commands, AreRefusedWithTheReasonAndChangeNothing) {
  Dungeon dungeon(hall,
                  R"("rules": {"dig_power": 0}, "creatures": [{"species": "guard", "x": 7, "y": 1}],)" + party_of(1));
  dungeon.run(40);
  ASSERT_THAT(dungeon.hero_cells(), ElementsAre(Cell{1, 2}));
  const std::string hash = dungeon->hash();
  for (const auto& [command, code] : std::vector<std::pair<std::string, std::string>>{
           {R"({"op": "dig", "x": 9, "y": 0})", "outside_map"},
           {R"({"op": "dig", "x": 4, "y": 4})", "not_soil"},
           {R"({"op": "dig", "x": 0, "y": 4})", "out_of_reach"},
           {R"({"op": "dig", "x": 1, "y": 0})", "no_dig_power"},
           {R"({"op": "poke", "x": 1, "y": 2})", "nothing_to_poke"},
           {R"({"op": "place_king", "x": 3, "y": 3})", "wave_in_progress"},
           {R"({"op": "start_wave"})", "wave_in_progress"},
           {R"({"op": "upgrade", "family": "mage"})", "invalid"},
           {R"({"op": "spawn", "species": "slim"})", "invalid"},
           {R"({"op": "spawn", "species": "guard", "x": 8, "y": 1})", "no_room"},
           {R"({"op": "spawn", "species": "mage", "count": 256})", "too_many"},
           {R"({"op": "spawn", "species": "slime", "count": 2000000})", "too_many"},
           {R"({"op": "remove", "id": 99})", "no_such_creature"},
           {R"({"op": "set_cell", "x": 1, "y": 1, "terrain": "soil"})", "on_a_trail"},
           {R"({"op": "set_cell", "x": 7, "y": 1, "terrain": "crawlway"})", "occupied"},
           {R"({"op": "set_cell", "x": 7, "y": 3, "terrain": "soil"})", "occupied"},
           {R"({"op": "set_cell", "x": 4, "y": 2, "nutrient": 3})", "not_soil"},
           {R"({"op": "set_rules", "rules": {"species": {"guard": null}}})", "in_use"},
           {R"({"op": "set_rules", "rules": {"species": {"guard": {"eats": ["cake"]}}}})", "invalid"},
           {R"({"op": "order", "id": 1, "state": "dance"})", "invalid"},
           {R"({"op": "order", "id": 1, "state": "follow", "target": 99})", "no_such_creature"},
           {R"({"op": "order", "id": 1, "step": "right"})", "no_room"},
       }) {
    EXPECT_EQ(dungeon.give(command), code) << command;
    EXPECT_EQ(dungeon->hash(), hash) << command;
  }
}

TEST(Commands, NewRulesKeepEachCreatureAsItWas) {
  Dungeon dungeon(hall, R"("creatures": [{"species": "hound", "x": 4, "y": 2}])");
  dungeon.run(25);
  const std::string hash = dungeon->hash();
  ASSERT_EQ(dungeon.give(R"({"op": "set_rules", "rules": {"species": {"aardvark": {}}}})"), "ok");
  EXPECT_EQ(dungeon.creature(1).species, "hound");
  EXPECT_EQ(dungeon->hash(), hash) << "a species that was never seen leaves the hash alone";
  ASSERT_EQ(dungeon.give(R"({"op": "set_rules", "rules": {"species": {"hound": {"hp": 5}}}})"), "ok");
  EXPECT_EQ(dungeon.creature(1).hp, 5);
}

TEST(Commands, AClientWalksAHeroAtOnceAndHisTrailFollows) {
  Dungeon dungeon(hall, party_of(1));
  for (const Direction way : {Direction::right, Direction::right, Direction::down, Direction::left, Direction::up}) {
    ASSERT_EQ(dungeon.give(Order{.id = 1, .step = way}), "ok");
  }
  dungeon.run(100);
  const Inspection hero = dungeon->inspect(1).value();
  EXPECT_EQ(hero.creature.state, "controlled");
  EXPECT_THAT(hero.trail, ElementsAre(Cell{0, 1}, Cell{1, 1}));
  EXPECT_THAT(hero.dead_ends, UnorderedElementsAre(Cell{2, 1}, Cell{2, 2}, Cell{1, 2}));
  EXPECT_EQ(dungeon.metric("events.state"), 1);
}

TEST(Inspection, ShowsTheReasonThePathAndTheWindowsCosts) {
  Dungeon dungeon(hall, R"("creatures": [{"species": "hound", "x": 1, "y": 1}, {"species": "bud", "x": 7, "y": 1}],
                           "rules": {"species": {"hound": {"brain": {"states": {"follow": {"window_cells": 4}}}}}})");
  ASSERT_EQ(dungeon.give(R"({"op": "order", "id": 1, "state": "follow", "target": 2})"), "ok");
  dungeon.run(1);
  const Inspection hound = dungeon->inspect(1).value();
  EXPECT_EQ(hound.reason, "order");
  EXPECT_EQ(hound.previous_state, "roam");
  EXPECT_EQ(hound.target, 2);
  EXPECT_THAT(hound.path, ElementsAre(Cell{3, 1}));
  const Inspection::Window& window = hound.window.value();
  EXPECT_EQ(window.width, 5) << "an even side is rounded up";
  EXPECT_EQ(window.cells.size(), 10U);
  EXPECT_THAT(window.cells, Contains(testing::FieldsAre(3, 3, 4, 2)));
}

TEST(Brains, ALoopOfTransitionsThatTakesNoTimeEnds) {
  Dungeon dungeon(with_brain(R"({"start": "a", "states": {
      "a": {"do": "flee", "transitions": [{"when": {"finished": true}, "to": "b"}]},
      "b": {"do": "nest", "transitions": [{"when": {"failed": true}, "to": "a"}, {"to": "a"}]}}})"));
  dungeon.run(100);
  EXPECT_EQ(dungeon.metric("actions"), 5);
  EXPECT_EQ(dungeon.metric("events.state"), 5 * 8);
}

TEST(Brains, AMissingOrUnreachableStateIsPointedOut) {
  EXPECT_THAT(
      complaints_about(with_brain(R"({"states": {"lurk": {"do": "idle", "transitions": [{"to": "lurc"}]}}})")),
      ElementsAre(
          R"(/rules/species/imp/brain/states/lurk/transitions/0/to: unknown state "lurc"; did you mean "lurk"?)"));
  EXPECT_THAT(complaints_about(with_brain(R"({"start": "a", "states": {"a": {"do": "idle"}, "b": {"do": "drift"}}})")),
              ElementsAre(HasSubstr("/rules/species/imp/brain/states/b: unreachable state")));
  EXPECT_THAT(complaints_about(with_brain(R"({"states": {"a": {"do": "raid"}}})")),
              ElementsAre(HasSubstr("only a hero")));
}

TEST(Scenarios, AnUnreachableKingOrWaypointIsPointedOut) {
  EXPECT_THAT(complaints_about(R"({"map": {"rows": ["E._.K"]},
                                   "creatures": [{"species": "guard", "x": 1, "y": 0, "route": [[0, 0], [3, 0]]}]})"),
              ElementsAre(HasSubstr("/map: the king at (4, 0) is unreachable"),
                          HasSubstr("/creatures/0/route/1: the waypoint")));
}

TEST(Decay, HappensOnTimeToASleeperAndIsNoAction) {
  Dungeon dungeon(hall, R"("creatures": [{"species": "imp", "x": 2, "y": 2}],
                           "rules": {"species": {"imp": {"hp": 3, "decay_ticks": 150}}})");
  dungeon.run(150);
  EXPECT_THAT(dungeon.changes.creatures, testing::SizeIs(1));
  EXPECT_EQ(dungeon.creature(1).hp, 2);
  dungeon.run(400);
  EXPECT_EQ(dungeon.events_of(EventType::death).at(0).tick, 450);
  EXPECT_EQ(dungeon.metric("actions"), 1);
}

TEST(Regions, ListExactlyThoseWithin) {
  Dungeon dungeon(R"({"map": {"generate": {"kind": "open", "width": 30, "height": 21}},
                      "creatures": [{"species": "slime", "count": 500}, {"species": "guard", "count": 100}]})");
  for (const Rect region : {Rect{0, 0, 1, 1}, Rect{6, 7, 9, 8}, Rect{7, 6, 8, 1}, Rect{25, 15, 99, 99},
                            Rect{-3, -3, 9, 9}, Rect{40, 0, 5, 5}}) {
    std::vector<CreatureView> within = dungeon->creatures();
    std::erase_if(within, [&](const CreatureView& creature) { return !region.contains(creature.cell()); });
    EXPECT_TRUE(dungeon->creatures(region) == within) << region.x << ", " << region.y;
  }
}

TEST(Compacting, FreesTheMemoryOfTheDeadAndChangesNothingElse) {
  Dungeon dungeon(hall, R"("creatures": [{"species": "slime", "count": 1000}, {"species": "hound"}],)" + party_of(2));
  dungeon.run(45);
  for (CreatureId id = 1; id <= 900; ++id) dungeon.give(Remove{.id = id});
  Simulation untouched = dungeon.simulation;
  const auto heap_bytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::size_t bytes = heap_bytes();
  dungeon->compact();
  // A sanitizer's heap does not show here.
  if (bytes > 0) {
    EXPECT_LT(heap_bytes() + (800 * sizeof(Creature)), bytes);
  }
  EXPECT_EQ(dungeon->rules(), untouched.rules());
  for (i32 tick = 0; tick < 300; ++tick) {
    ASSERT_EQ(dungeon->hash(), untouched.hash()) << tick;
    dungeon.run(1);
    untouched.step();
  }
}

TEST(Hash, BeginsWithALetterSoThatASpreadsheetKeepsItAsText) {
  for (i64 seed = 1; seed <= 30; ++seed) {
    EXPECT_THAT(Dungeon(hall, "", seed)->hash(), testing::MatchesRegex("[a-f][0-9a-f]{15}"));
  }
}

TEST(Regions, MayRunToTheLargestSize) {
  Dungeon dungeon(hall, R"("creatures": [{"species": "slime", "x": 1, "y": 1}, {"species": "slime", "x": 3, "y": 3}])");
  constexpr i32 largest = std::numeric_limits<i32>::max();
  EXPECT_THAT(dungeon->creatures(Rect{2, 2, largest, largest}), testing::SizeIs(1));
  EXPECT_THAT(dungeon->creatures(Rect{largest, largest, largest, largest}), testing::IsEmpty());
  EXPECT_EQ((Rect{2, 3, largest, largest}.clipped_to({0, 0, 5, 5})), (Rect{2, 3, 3, 2}));
}

TEST(Commands, ARefusedOneInAScenarioSaysWhereAndLeavesTheHash) {
  Dungeon refused(hall, R"("commands": [{"op": "dig", "x": 2, "y": 1}])");
  EXPECT_EQ(refused->hash(), Dungeon(hall)->hash());
  EXPECT_EQ(refused.events_of(EventType::refused).at(0).x, 2);
}

TEST(Scenarios, MistakesInRulesCreaturesAndRowsComeTogether) {
  EXPECT_THAT(complaints_about(R"({"map": {"rows": ["..", "...", "..."]}, "creatures": [{"species": "slim"}],
                                   "rules": {"species": {"guard": {"brain": {"states": {"chase": null}}}}}})"),
              UnorderedElementsAre(HasSubstr(R"(unknown state "chase")"), HasSubstr("/map/rows/0: 2 cells wide"),
                                   HasSubstr(R"(did you mean "slime")")));
}

TEST(Scenarios, CommandsThatCouldNeverWorkArePointedOut) {
  EXPECT_THAT(complaints_about(R"({"map": {"rows": ["."]}, "commands": [{"op": "order", "id": 1, "state": "folow"}]})"),
              ElementsAre(HasSubstr(R"(/commands/0/state: unknown state "folow"; did you mean "follow"?)")));
  EXPECT_THAT(complaints_about(R"({"map": {"rows": ["."]}, "commands": [{"op": "dig", "x": 5, "y": 0}]})"),
              ElementsAre(HasSubstr("/commands/0: (5, 0) is outside the map")));
}

TEST(Brains, TurnsThatLookTooFarWaitForALaterTick) {
  Dungeon dungeon(R"({"map": {"rows": ["."]}, "creatures": [{"species": "medic", "count": 5000}],
      "rules": {"species": {"medic": {"step_ticks": 1, "skills": {"mend": {"effect": "heal"}}}}}})");
  dungeon.run(1);
  EXPECT_THAT(dungeon.metric("actions"), testing::AllOf(testing::Gt(1000), testing::Lt(3000)));
  EXPECT_THAT(dungeon->audit(), testing::IsEmpty());
}

TEST(Keyframes, ThatCouldNotHaveBeenSavedAreRefused) {
  Dungeon dungeon(hall, party_of(1));
  dungeon.run(60);
  const std::vector<std::function<void(Keyframe&)>> damages{
      [](Keyframe& saved) { saved.grid.terrain.pop_back(); },
      [](Keyframe& saved) { saved.grid.terrain[0] = Terrain::floor; },
      [](Keyframe& saved) { saved.grid.footprints.clear(); },
      [](Keyframe& saved) { ++saved.progress.mana.lost; },
      [](Keyframe& saved) { saved.progress.wave = 2; },
      [](Keyframe& saved) { saved.progress.carrier = 7; },
      [](Keyframe& saved) { saved.species.erase("wisp"); },
      [](Keyframe& saved) { saved.creatures.push_back(saved.creatures[0]); },
      [](Keyframe& saved) { saved.creatures[0].species = 200; },
      [](Keyframe& saved) { saved.creatures[0].mind.state = 200; },
      [](Keyframe& saved) { saved.creatures[0].wake_tick = 0; },
      [](Keyframe& saved) { saved.creatures[0].notes.reset(); },
      [](Keyframe& saved) { saved.creatures[0].notes->trail->cells[0] = {5, 3}; },
      [](Keyframe& saved) { saved.creatures[0].notes->plan.path = {{900, 900}}; },
  };
  for (std::size_t i = 0; i < damages.size(); ++i) {
    Keyframe saved = dungeon->save();
    damages[i](saved);
    EXPECT_FALSE(Simulation::restore(dungeon->blueprint(), std::move(saved)).has_value()) << "damage " << i;
  }
}

// The reference is the mean of tests/bench/wolf_sheep_baseline.cpp.
void expect_wolves_and_sheep(const std::string& size, i64 seeds, std::array<double, 3> reference) {
  const auto blueprint = load_scenario(text_of_file("scenarios/wolf-sheep-" + size + ".json")).value();
  const auto metrics = names("actions", "population.sheep", "population.wolf");
  std::array<double, 3> means{};
  for (i64 seed = 1; seed <= seeds; ++seed) {
    Simulation world = Simulation::start(blueprint, seed).value();
    while (world.tick() < blueprint->scenario.ticks) world.step();
    for (std::size_t i = 0; i < means.size(); ++i) {
      means[i] += static_cast<double>(world.read(*world.rules()->find_metric(metrics[i]))) / static_cast<double>(seeds);
    }
  }
  for (std::size_t i = 0; i < means.size(); ++i) EXPECT_NEAR(means[i], reference[i], reference[i] / 10) << metrics[i];
}

TEST(WolfSheep, SmallMatchesTheReference) { expect_wolves_and_sheep("small", 200, {12'400, 87, 36}); }
TEST(WolfSheep, LargeMatchesTheReference) { expect_wolves_and_sheep("large", 20, {441'000, 1400, 2660}); }

}  // namespace
}  // namespace undercroft
