// What `act` lets a hero's player do, and what it does not.
#include "core/base/random.hpp"
#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The hero is creature 1, at x = 2.
Dungeon with_hero(const std::string& hero, const std::string& others = {}, const std::string& rules = {}) {
  return Dungeon(Rows{"E......K"},
                 R"("rules": {)" + rules + R"(}, "creatures": [{"x": 2, "y": 0, )" + hero + "}" + others + "]");
}

std::string egg_at(i32 x) { return R"(, {"species": "egg", "state": "idle", "y": 0, "x": )" + std::to_string(x) + "}"; }

std::string act(Dungeon& dungeon, const std::string& deed) {
  return dungeon.give(R"({"op": "act", "id": 1, )" + deed + "}");
}

std::vector<std::string_view> refusals_in(const Dungeon& dungeon) {
  std::vector<std::string_view> reasons;
  for (const Event& event : dungeon.events_of(EventType::refused)) reasons.push_back(event.reason);
  return reasons;
}

TEST(Act, ThatCannotBeDoneIsRefusedAtOnceAndChangesNothing) {
  Dungeon dungeon =
      with_hero(R"("species": "swordsman", "mana": 3)", egg_at(6) + R"(, {"species": "gate", "x": 1, "y": 0})",
                R"("species": {"gate": {"side": "neutral", "blocks": "side.hero"}})");
  const std::string before = dungeon->hash();
  for (const auto& [deed, code] : std::vector<std::pair<std::string, std::string>>{
           {R"("step": "up")", "no_room"},
           {R"("step": "left")", "no_room"},
           {R"("skill": "spin")", "no_mana"},
           {R"("take_king": true)", "out_of_reach"},
           {R"("step": "up_left")", "invalid"},
           {R"("skill": "fire")", "invalid"},
           {R"("skill": "spin", "direction": "left")", "invalid"},
           {R"("step": "right", "direction": "left")", "invalid"},
           {R"("step": "right", "strike": true)", "invalid"},
           {R"("strike": false)", "invalid"},
       }) {
    EXPECT_EQ(act(dungeon, deed), code) << deed;
  }
  EXPECT_EQ(dungeon.give(R"({"op": "act", "id": 2, "wait": true})"), "unsuited");
  EXPECT_EQ(dungeon.give(R"({"op": "act", "id": 9, "wait": true})"), "no_such_creature");
  EXPECT_EQ(dungeon->hash(), before);
  ASSERT_EQ(dungeon.give(R"({"op": "end", "outcome": "dungeon_won"})"), "ok");
  EXPECT_EQ(act(dungeon, R"("wait": true)"), "game_over");
}

TEST(Act, NeverMakesAHeroFaster) {
  const std::array<std::string, 7> deeds{R"("step": "left")",   R"("step": "right")", R"("strike": true)",
                                         R"("skill": "fire")",  R"("wait": true)",    R"("release": true)",
                                         R"("take_king": true)"};
  Dungeon dungeon =
      with_hero(R"("species": "mage")", egg_at(4), R"("species": {"egg": {"hp": 9000}, "mage": {"attack_ticks": 33}})");
  Random random = Random::seeded(1);
  for (i32 tick = 0; tick < 3000; ++tick) {
    for (i32 i = 0; i < 3; ++i) act(dungeon, deeds[random.below(deeds.size())]);
    dungeon.run(1);
  }
  Tick free_tick = 0;
  i32 turns = 0;
  for (const Event& event : dungeon.events) {
    const bool is_blow = event.type == EventType::skill || (event.type == EventType::attack && event.name.empty());
    if (event.id != 1 || (!is_blow && event.type != EventType::move)) continue;
    EXPECT_GE(event.tick, free_tick);
    free_tick = event.tick + (is_blow ? 33 : 20);
    ++turns;
  }
  EXPECT_GT(turns, 80);
}

TEST(Act, AimsAStrikeOrABeam) {
  Dungeon dungeon = with_hero(R"("species": "mage")", egg_at(1) + egg_at(4) + egg_at(5));
  for (const char* deed :
       {R"("strike": true, "direction": "right")", R"("strike": true, "direction": "left")",
        R"("skill": "fire", "direction": "up")", R"("skill": "fire")", R"("skill": "fire", "direction": "left")"}) {
    ASSERT_EQ(act(dungeon, deed), "ok");
    dungeon.run(20);
  }
  std::vector<CreatureId> hit;
  for (const Event& event : dungeon.events_of(EventType::attack)) hit.push_back(event.target);
  EXPECT_THAT(hit, ElementsAre(2, 3, 4, 2));
  EXPECT_THAT(refusals_in(dungeon), ElementsAre("no_target", "no_target"));
  EXPECT_EQ(dungeon.creature(1).mana, 40);
}

TEST(Act, KeepsToASkillsTargetsAndChance) {
  Dungeon alone = with_hero(R"("species": "swordsman")", egg_at(1));
  Dungeon unlucky = with_hero(R"("species": "swordsman")", egg_at(1) + egg_at(3),
                              R"("species": {"swordsman": {"skills": {"spin": {"chance_permille": 0}}}})");
  for (Dungeon* dungeon : {&alone, &unlucky}) {
    dungeon->give(R"({"op": "act", "id": 1, "wait": true})");
    dungeon->run(20);
    for (i32 tick = 0; tick < 2; ++tick) {
      act(*dungeon, R"("skill": "spin")");
      dungeon->run(1);
    }
    EXPECT_THAT(dungeon->events_of(EventType::skill), IsEmpty());
  }
  EXPECT_THAT(refusals_in(alone), ElementsAre("no_target", "no_target"));
  EXPECT_THAT(refusals_in(unlucky), ElementsAre("unlucky"));
  EXPECT_EQ(unlucky.metric("events.attack"), 1);
}

TEST(Act, IsNoWayOutOfAnOrder) {
  Dungeon dungeon = with_hero(R"("species": "mage")", {}, R"("orders": {"stunned":
      {"do": "idle", "ticks": 50, "transitions": [{"when": {"finished": true}, "back": true}]}})");
  ASSERT_EQ(act(dungeon, R"("step": "left")"), "ok");
  ASSERT_EQ(dungeon.give(R"({"op": "order", "id": 1, "state": "stunned"})"), "ok");
  EXPECT_EQ(act(dungeon, R"("step": "left")"), "under_orders");
  dungeon.run(60);
  EXPECT_EQ(dungeon.creature(1).x, 2);
  EXPECT_EQ(dungeon.creature(1).state, "played");
  EXPECT_EQ(act(dungeon, R"("step": "left")"), "ok");
}

TEST(Act, WaitsInTheHashAndThroughAReload) {
  std::vector<std::string> hashes;
  for (const auto& [way, x] : {std::pair{R"("left")", 1}, std::pair{R"("right")", 3}}) {
    Dungeon dungeon = with_hero(R"("species": "mage")");
    ASSERT_EQ(act(dungeon, R"("step": )" + std::string(way)), "ok");
    hashes.push_back(dungeon->hash());
    dungeon.reload();
    EXPECT_EQ(dungeon->hash(), hashes.back());
    dungeon.run(100);
    EXPECT_EQ(dungeon.creature(1).x, x);
  }
  EXPECT_NE(hashes[0], hashes[1]);
}

TEST(Act, TakesThePatienceThatTheRulesGive) {
  Dungeon dungeon =
      with_hero(R"("species": "mage")", {}, R"("orders": {"played": {"do": "play", "patience_ticks": 5}})");
  ASSERT_EQ(act(dungeon, R"("step": "left")"), "ok");
  dungeon.run(44);
  EXPECT_EQ(dungeon.creature(1).state, "played");
  dungeon.run(1);
  EXPECT_EQ(dungeon.creature(1).state, "raid");

  Dungeon other = with_hero(R"("species": "mage")", {}, R"("orders": {"played": {"do": "roam"}})");
  EXPECT_EQ(act(other, R"("wait": true)"), "unsuited");
}

TEST(Act, WalksAHeroWhoDoesNotFightThroughAnEnemy) {
  Dungeon dungeon = with_hero(R"("species": "mage")", egg_at(3), R"("species": {"mage": {"fights": false}})");
  EXPECT_EQ(act(dungeon, R"("strike": true)"), "unsuited");
  EXPECT_EQ(act(dungeon, R"("skill": "fire")"), "unsuited");
  ASSERT_EQ(act(dungeon, R"("step": "right")"), "ok");
  dungeon.run(40);
  EXPECT_EQ(dungeon.creature(1).x, 3);
}

TEST(Chase, EndsInNoBlowFromAHeroWhoDoesNotFight) {
  Dungeon dungeon = with_hero(R"("species": "mage")", egg_at(3), R"("species": {"mage": {"fights": false}},
      "orders": {"pursue": {"do": "chase"}})");
  ASSERT_EQ(dungeon.give(R"({"op": "order", "id": 1, "state": "pursue", "target": 2})"), "ok");
  dungeon.run(100);
  EXPECT_THAT(dungeon.events_of(EventType::attack), IsEmpty());
}

TEST(Act, MovesAHeroWhoHasNoBrain) {
  Dungeon dungeon = with_hero(R"("species": "pawn")", {}, R"("species": {"pawn": {"side": "hero"}})");
  dungeon.run(100);
  ASSERT_EQ(act(dungeon, R"("step": "left")"), "ok");
  dungeon.run(1);
  EXPECT_EQ(dungeon.creature(1).x, 1);
}

}  // namespace
}  // namespace undercroft
