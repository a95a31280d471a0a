// The order, limits and explanations of reactions. scenarios/mechanics shows what can be made of them.
#include "core/game/keyframe.hpp"
#include "core/rules/compile_mechanics.hpp"
#include "proto/json/read.hpp"
#include "tests/core/dungeon.hpp"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

const Rows row{"........"};

std::vector<std::string> said_in(const Dungeon& dungeon) {
  std::vector<std::string> texts;
  for (const Event& event : dungeon.events_of(EventType::say)) texts.emplace_back(event.text);
  return texts;
}

std::vector<Tick> ticks_of(const Dungeon& dungeon, EventType type) {
  std::vector<Tick> ticks;
  for (const Event& event : dungeon.events_of(type)) ticks.push_back(event.tick);
  return ticks;
}

TEST(Reactions, RunForTheSubjectTheTargetTheNearestAndTheWorldAndThenForWhatThoseCaused) {
  Dungeon dungeon(row, R"("rules": {
      "reactions": {"world": {"on": {"type": "signal", "name": "a"}, "then": [{"op": "say", "text": "world"}]},
                    "echo": {"on": {"type": "signal", "name": "b"}, "then": [{"op": "say", "text": "echo"}]}},
      "species": {"ear": {"decay_hp": 0, "reactions": {
        "1": {"on": {"type": "signal", "name": "a"}, "then": [{"op": "signal", "name": "b"}, {"op": "say", "text": "subject"}]},
        "2": {"on": {"type": "signal", "name": "a"}, "as": "target", "then": [{"op": "say", "text": "target"}]}}},
        "bystander": {"decay_hp": 0, "reactions": {
          "near": {"on": {"type": "signal", "name": "a"}, "within": 3, "then": [{"op": "say", "text": "near"}]}}}}},
      "creatures": [{"species": "bystander", "x": 3, "y": 0}, {"species": "bystander", "x": 1, "y": 0},
                    {"species": "bystander", "x": 4, "y": 0}, {"species": "ear", "x": 7, "y": 0}, {"species": "ear", "x": 0, "y": 0}])");
  ASSERT_EQ(dungeon.give(R"({"op": "signal", "name": "a", "id": 5, "target": 4})"), "ok");
  EXPECT_THAT(said_in(dungeon), ElementsAre("subject", "target", "near", "near", "world", "echo"));
  EXPECT_EQ(dungeon.events_of(EventType::say)[2].id, 2);
}

TEST(Reactions, AChainIsCutAtItsDepth) {
  Dungeon dungeon(
      row, R"("rules": {"reactions": {"again": {"on": {"type": "signal"}, "then": [{"op": "signal", "name": "a"}]}}})");
  ASSERT_EQ(dungeon.give(R"({"op": "signal", "name": "a"})"), "ok");
  EXPECT_EQ(dungeon.metric("events.reaction"), limits::chain_depth);
  ASSERT_EQ(dungeon.metric("events.cut"), 1);
  EXPECT_EQ(dungeon.events_of(EventType::cut)[0].cause, "too_deep");
  EXPECT_EQ(dungeon.events_of(EventType::cut)[0].reason, "again");
}

TEST(Reactions, ThatMultiplyAreCutByTheBudgetAndTheNextTickStartsAfresh) {
  Dungeon dungeon(row, R"("rules": {"reactions": {"start": {"every": 1, "then": [{"op": "signal", "name": "a"}]},
      "fork": {"on": {"type": "signal"}, "then": [{"op": "signal", "name": "a"}, {"op": "signal", "name": "a"}]}}})");
  dungeon.run_to_outcome(2);
  EXPECT_THAT(ticks_of(dungeon, EventType::cut), ElementsAre(1, 2));
  EXPECT_LE(dungeon.metric("events.signal"), 2 * limits::reaction_work_per_tick);
}

TEST(Reactions, NoMoreThanDoubleAPopulationInATick) {
  Dungeon dungeon(row, R"("rules": {"species": {"imp": {"decay_hp": 0, "reactions": {
      "split": {"on": {"type": "birth"}, "then": [{"op": "spawn", "species": "imp", "count": 64}]}}}}})");
  ASSERT_EQ(dungeon.give(R"({"op": "spawn", "species": "imp"})"), "ok");
  EXPECT_LE(dungeon->population(), (limits::reaction_work_per_tick / limits::reaction_work_per_creature) + 65);
  EXPECT_THAT(dungeon->audit(), IsEmpty());
}

TEST(Reactions, ARefusedCommandIsAnEventAndTheRestGoOn) {
  Dungeon dungeon(row, R"("rules": {"species": {"imp": {"reactions": {"try": {"every": 5, "once": true,
      "then": [{"op": "dig", "where": "ahead"}, {"op": "say", "text": "on"}]}}}}},
      "creatures": [{"species": "imp", "x": 0, "y": 0, "direction": "right"}])");
  dungeon.run(20);
  ASSERT_EQ(dungeon.metric("events.refused"), 1);
  const Event refusal = dungeon.events_of(EventType::refused)[0];
  EXPECT_THAT((std::array{refusal.name, refusal.cause, refusal.reason}), ElementsAre("dig", "not_soil", "try"));
  EXPECT_THAT(said_in(dungeon), ElementsAre("on"));
}

TEST(Reactions, TheDeadCanPassOnTheirLoadAndWhatIsMadeIsGranted) {
  Dungeon dungeon(row, R"("rules": {"species": {"imp": {"decay_hp": 0, "reactions": {"will": {"on": {"type": "death"},
      "then": [{"op": "pass", "amount": 5, "target": {"species": "imp", "most": 1}}]}}}}},
      "creatures": [{"species": "imp", "x": 0, "y": 0, "nutrient": 4}, {"species": "imp", "x": 5, "y": 0}])");
  ASSERT_EQ(dungeon.give(R"({"op": "add", "id": 1, "var": "nutrient", "amount": 3})"), "ok");
  ASSERT_EQ(dungeon.give(R"({"op": "damage", "id": 1, "hp": 99})"), "ok");
  EXPECT_EQ(dungeon.creature(2).nutrient, 5);
  EXPECT_EQ(dungeon.metric("nutrient.granted"), 3);
  EXPECT_EQ(dungeon.metric("nutrient.lost"), 2);
  EXPECT_THAT(dungeon->audit(), IsEmpty());
}

TEST(Reactions, ATimerThatNewRulesBringCountsFromThen) {
  Dungeon dungeon(row);
  dungeon.run(7);
  ASSERT_EQ(
      dungeon.give(
          R"({"op": "set_rules", "rules": {"reactions": {"bell": {"every": 10, "then": [{"op": "say", "text": "ding"}]}}}})"),
      "ok");
  dungeon.run(5);
  dungeon.reload();
  dungeon.run(20);
  EXPECT_THAT(ticks_of(dungeon, EventType::say), ElementsAre(17, 27));
}

TEST(Reactions, AThingTakesNoTurnsAndARulesetThatItDoesNotUseLeavesAHashAlone) {
  const std::string slime = R"("creatures": [{"species": "slime", "x": 0, "y": 0}])";
  const std::string rules = R"("rules": {"statuses": {"p": {}}, "species": {"trap": {"decay_hp": 0, "reactions": {
      "r": {"on": {"type": "move"}, "within": 0, "then": [{"op": "give", "status": "p"}]}}}}},)";
  Dungeon plain(row, slime);
  Dungeon rich(row, rules + slime);
  Dungeon traps(row, rules + R"("creatures": [{"species": "trap", "count": 50}])");
  for (Dungeon* dungeon : {&plain, &rich, &traps}) dungeon->run(300);
  EXPECT_EQ(rich->hash(), plain->hash());
  EXPECT_EQ(traps->actions(), 0);
}

const std::string witch_doctor = R"("rules": {"counters": {"n": 2},
    "statuses": {"hex": {"ticks": 30, "plus": {"decay_hp": 2}}, "mark": {}},
    "species": {"imp": {"hp": 50, "decay_hp": 0, "decay_ticks": 10, "vars": {"age": 1, "luck": 7}, "meta": {"Sprite": [1, "a"]},
                        "reactions": {"grow": {"every": 4, "then": [{"op": "add", "var": "age", "amount": 1}]}}},
                "fiend": {"extends": "imp", "vars": {"luck": null, "fury": 3}}}},
    "creatures": [{"species": "imp", "x": 0, "y": 0, "name": "Pip", "vars": {"luck": 9}, "statuses": ["hex", "mark"]}])";

TEST(Holdings, ShowInTheInspectorAndLastThroughBecoming) {
  Dungeon dungeon(row, witch_doctor);
  dungeon.run(9);
  Inspection seen = dungeon->inspect(1).value();
  EXPECT_THAT(seen.vars, ElementsAre(Pair("age", 3), Pair("luck", 9)));
  EXPECT_THAT(seen.status_ends, ElementsAre(Pair("hex", 30)));
  ASSERT_THAT(seen.reactions, testing::SizeIs(1));
  EXPECT_EQ(std::tuple(seen.reactions[0].name, seen.reactions[0].tick, seen.reactions[0].count),
            std::tuple("grow", 8, 2));

  ASSERT_EQ(dungeon.give(R"({"op": "become", "id": 1, "species": "fiend", "keeps_hp": true})"), "ok");
  seen = dungeon->inspect(1).value();
  EXPECT_THAT(seen.vars, ElementsAre(Pair("age", 3), Pair("fury", 3)));
  EXPECT_THAT(seen.creature.statuses, ElementsAre("hex", "mark"));
  EXPECT_EQ(seen.creature.name, "Pip");
  EXPECT_EQ(dungeon->rules()->find_species("fiend")->meta.text, R"({"Sprite":[1,"a"]})");
}

TEST(Holdings, AStatusStartsAndStopsDecay) {
  Dungeon dungeon(row, witch_doctor);
  dungeon.run(100);
  EXPECT_EQ(dungeon.creature(1).hp, 44);
  EXPECT_THAT(dungeon.creature(1).statuses, ElementsAre("mark"));
}

TEST(Holdings, AreHashedAndFollowTheirNamesIntoNewRules) {
  Dungeon dungeon(row, witch_doctor);
  const std::string hash = dungeon->hash();
  ASSERT_EQ(dungeon.give(R"({"op": "set_rules", "rules": {"statuses": {"aaa": {}}}})"), "ok");
  EXPECT_EQ(dungeon->hash(), hash);
  EXPECT_EQ(dungeon.give(R"({"op": "set_rules", "rules": {"statuses": {"mark": null}}})"), "in_use");
  ASSERT_EQ(
      dungeon.give(
          R"({"op": "set_rules", "rules": {"counters": {"a": 5, "n": 0}, "species": {"imp": {"vars": {"a": 4}}}}})"),
      "ok");
  EXPECT_EQ(dungeon.metric("counter.n"), 2);
  EXPECT_THAT(dungeon->inspect(1)->vars, ElementsAre(Pair("a", 4), Pair("age", 1), Pair("luck", 9)));

  for (void (*change)(Keyframe&) : std::initializer_list<void (*)(Keyframe&)>{
           [](Keyframe& saved) { ++saved.holdings.counters[0]; },
           [](Keyframe& saved) { ++saved.creatures[0].holdings->vars[0]; },
           [](Keyframe& saved) { ++saved.creatures[0].holdings->statuses[0].until_tick; }}) {
    Keyframe saved = dungeon->save();
    change(saved);
    EXPECT_NE(Simulation::restore(dungeon->blueprint(), std::move(saved))->hash(), dungeon->hash());
  }
  Keyframe damaged = dungeon->save();
  ++damaged.creatures[0].holdings->statuses[0].key;
  EXPECT_FALSE(Simulation::restore(dungeon->blueprint(), std::move(damaged)));
}

TEST(Conditions, CanBeAskedFromOutside) {
  Dungeon dungeon(row, witch_doctor);
  const auto holds = [&](std::string_view text, CreatureId id) {
    Mistakes mistakes;
    const auto tests =
        compile_probe(*dungeon->rules(), read_json<Conditions>(text).value(), id != nobody, JsonPath(mistakes));
    EXPECT_THAT(mistakes, IsEmpty());
    return dungeon->holds(tests, id, {2, 0});
  };
  EXPECT_TRUE(holds(R"({"status": "hex", "var": {"luck": 9}, "not": {"hurt": true}})", 1));
  EXPECT_FALSE(holds(R"({"status": "hex"})", 2));
  EXPECT_TRUE(
      holds(R"({"metric": {"counter.n": {"max": 2}}, "near": {"species": "imp", "within": 2, "equals": 1}})", nobody));
  EXPECT_FALSE(holds(R"({"any": [{"ground": "soil"}, {"near": {"species": "imp", "within": 1}}]})", nobody));
}

TEST(Mechanics, AMistakeHasItsPointerAndASuggestion) {
  const auto on_move = [](const std::string& command) {
    return R"("on": {"type": "move"}, "within": 0, "then": [)" + command + "]";
  };
  const std::string then = R"(, "then": [{"op": "say", "text": "Hello"}])";
  for (const auto& [reaction, complaint] : std::vector<std::pair<std::string, std::string>>{
           {on_move(R"({"op": "give", "status": "poisn"})"),
            R"(/then/0/status: unknown status "poisn"; did you mean "poison"?)"},
           {on_move(R"({"op": "add", "var": "charge", "amount": 1})"),
            R"(/then/0/var: unknown variable "charge"; did you mean "charges"?)"},
           {on_move(R"({"op": "add", "counter": "scor", "amount": 1})"),
            R"(/then/0/counter: unknown counter "scor"; did you mean "score"?)"},
           {on_move(R"({"op": "remove", "who": "subjet"})"),
            R"(/then/0/who: unknown value "subjet"; did you mean "subject"?)"},
           {on_move(R"({"op": "remove", "who": {"species": "hero"}})"),
            R"(/then/0/who/species: unknown species "hero"; did you mean "side.hero"?)"},
           {on_move(R"({"op": "set_rules", "rules": {}})"), "/then/0/op: a reaction cannot change the rules"},
           {R"("on": {"type": "death", "species": "side.heroes"})" + then,
            R"(/on/species: unknown group "side.heroes"; did you mean "side.hero"?)"},
           {R"("every": 5, "when": {"finished": true})" + then, "/when/finished: only a transition"},
           {R"("every": 5, "on": {"type": "death"})" + then, R"(: give "on" or "every", not both)"},
           // These are warnings.
           {on_move(R"({"op": "remove", "who": "target"})"), "/then/0/who: it is always refused"},
           {R"("on": {"type": "death"}, "then": [{"op": "heal", "hp": 5}])", "/then/0: it is always refused"},
           {R"("on": {"type": "move", "species": "side.hero"}, "within": 0,
               "then": [{"op": "add", "who": "subject", "var": "charges", "amount": 1}])",
            "/then/0/var: it is always refused"},
           {R"("on": {"type": "attack"})" + then, "/on/type: it can never fire"},
           {R"("on": {"type": "move", "species": "my.prey"}, "within": 1)" + then, "/on/species: it can never fire"},
           {R"("on": {"type": "move", "species": "side.hero"})" + then, "/on/species: it can never fire"},
           {R"("on": {"type": "wave_end"}, "within": 9)" + then, "/within: it can never fire"},
           {R"("on": {"type": "leave"}, "as": "target")" + then, "/as: it can never fire"},
           {R"("on": {"type": "signal", "name": "go"}, "within": 1)" + then,
            "/on/name: nothing here sends this signal"},
           {R"("on": {"type": "death"}, "region": [5, 5, 1, 1])" + then, "/region: it can never fire"},
       }) {
    EXPECT_THAT(
        complaints_about(R"({"map": {"rows": ["."]}, "rules": {"statuses": {"poison": {}}, "counters": {"score": 0},
        "species": {"trap": {"vars": {"charges": 1}, "reactions": {"r": {)" +
                         reaction + "}}}}}}"),
        ElementsAre(HasSubstr("/rules/species/trap/reactions/r" + complaint)));
  }
  EXPECT_THAT(
      complaints_about(
          R"({"map": {"rows": ["."]}, "rules": {"reactions": {"r": {"every": 1, "then": [{"op": "remove"}]}}}})"),
      ElementsAre(HasSubstr("/then/0/who: the world is no creature")));
  EXPECT_THAT(
      complaints_about(
          R"({"map": {"rows": ["."]}, "rules": {"species": {"a": {"extends": "a"}, "b": {"extends": "slim"}}}})"),
      testing::UnorderedElementsAre(HasSubstr("/a/extends: this leads into a circle"),
                                    HasSubstr(R"(did you mean "slime")")));
  EXPECT_EQ(Dungeon(row).give(R"({"op": "remove", "who": "self"})"), "invalid");
}

}  // namespace
}  // namespace undercroft
