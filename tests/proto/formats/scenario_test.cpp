#include <gmock/gmock.h>

#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "proto/movingai/movingai.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/reference.hpp"
#include "proto/scenario/save.hpp"
#include "tests/proto/formats/samples.hpp"

namespace undercroft {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using testing::UnorderedElementsAre;

std::string with(std::string_view members) { return R"({"map": {"rows": ["E..K"]}, )" + std::string(members) + "}"; }

Ruleset rules_after(std::string_view patch) {
  return must_load(with("\"rules\": " + std::string(patch)))->scenario.rules;
}

std::vector<std::string> complaints_about(std::string_view members) { return complaints(load_scenario(with(members))); }

TEST(Scenario, NeedsOnlyAMap) {
  const Scenario scenario = must_load(with(R"("$schema": "scenario.schema.json")"))->scenario;
  EXPECT_EQ(scenario.seed, 1);
  EXPECT_EQ(scenario.ticks, 72'000);
  EXPECT_EQ(write_rules(scenario.rules), write_rules(classic_rules()));
  EXPECT_THAT(complaints(load_scenario("{}")), ElementsAre(R"(/map: the key "map" is required)"));
  EXPECT_THAT(complaints(load_scenario("[]")), ElementsAre("expected an object, not a list of 0"));
}

TEST(Scenario, ReportsMistakesOfShapeAndOfMeaningTogether) {
  EXPECT_THAT(complaints(load_scenario(R"({"seed": -1, "map": {"rows": ["...", ".."]},
      "rules": {"species": {"slime": {"sight_cell": 3}}},
      "creatures": [{"species": "slim"}], "expect": [{"metric": "population.slme", "min": 1}]})")),
              UnorderedElementsAre(StartsWith("/seed: "), StartsWith("/map/rows/1: "),
                                   R"(/rules/species/slime/sight_cell: unknown key; did you mean "sight_cells"?)",
                                   AllOf(StartsWith("/creatures/0/species: "), HasSubstr(R"("slime")")),
                                   AllOf(StartsWith("/expect/0/metric: "), HasSubstr(R"("population.slime")"))));
}

TEST(Scenario, OneSlipHidesNoOther) {
  EXPECT_THAT(complaints(load_scenario(R"({"map": {"rows": ["..", "."]}, "map": {},
                                           "creatures": [{"specis": "slime"}, {"species": "slim"}]})")),
              ElementsAre(StartsWith("/creatures/0/specis: "), "/map: repeated key", StartsWith("/map/rows/1: "),
                          StartsWith("/creatures/1/species: ")));
}

TEST(Scenario, OneSlipIsOneMistake) {
  EXPECT_THAT(complaints_about(R"("commands": [{"op": "set_rules"}])"), ElementsAre(StartsWith("/commands/0/rules")));
  EXPECT_THAT(complaints(load_scenario(R"({"mpa": {"rows": ["."]}})")), ElementsAre(StartsWith("/mpa: ")));
  EXPECT_THAT(complaints(load_scenario(R"({"map": {"rowz": ["."]}})")), ElementsAre(StartsWith("/map/rowz: ")));
  EXPECT_THAT(complaints_about(R"("creatures": [{"specis": "slime"}])"),
              ElementsAre(StartsWith("/creatures/0/specis")));
}

// Calls `check` with each value below `json` in turn taken away, and replaced by each of `slips`.
void for_each_slip(Json& json, const Json::Array& slips, const std::function<void()>& check) {
  const Json original = json;
  for (const Json& slip : slips) {
    json = slip;
    check();
  }
  json = original;
  if (auto* items = json.as<Json::Array>()) {
    for (Json& item : *items) for_each_slip(item, slips, check);
  } else if (const auto* members = original.as<Json::Object>()) {
    for (const JsonMember& member : *members) {
      for_each_slip(json[member.key], slips, check);
      json.take(member.key);
      check();
      json = original;
    }
  }
}

TEST(Scenario, NoSlipAnywhereGetsPastTheChecks) {
  Json document = parse_json(R"({"ruleset": "none",
    "map": {"rows": ["E..#", "#._K"], "lichen": [0, 9], "cells": [{"x": 0, "y": 1, "width": 2, "mana": 1}]},
    "rules": {"digging": {"mana": [{"at_least": 1, "species": "rat"}]}, "species": {
      "rat": {"eats": ["rat"], "remains": {"species": "rat", "causes": ["slain"]}, "brain": {"start": "a", "states": {
        "a": {"do": "become", "species": "rat", "transitions": [{"when": {"hurt": true}, "to": "a"}]}}}},
      "knight": {"side": "hero", "skills": {"s": {"effect": "spin"}}}}},
    "creatures": [{"species": "rat", "x": 1, "y": 0, "route": [[2, 0]], "state": "a"}],
    "waves": [{"at": 1, "party": ["knight"]}],
    "commands": [{"at": 1, "op": "set_rules", "rules": {"poke_hp": 1}}, {"op": "order", "id": 1, "state": "a"},
                 {"op": "upgrade", "family": "rat"}, {"op": "set_cell", "x": 3, "y": 0, "terrain": "floor"}],
    "expect": [{"metric": "tick", "min": 1}, {"event": {"type": "state", "to": "a"}, "seeds": 2}]})")
                      .value();
  ASSERT_THAT(complaints(load_scenario(document)), IsEmpty());
  int refused = 0;
  for_each_slip(document, *parse_json(R"([null, -1, 4095, "", [], {}])")->as<Json::Array>(), [&] {
    SCOPED_TRACE(to_json(document));
    const Loaded loaded = load_scenario(document);
    refused += loaded && try_scenario(*loaded) ? 0 : 1;
  });
  EXPECT_GT(refused, 300);
}

TEST(RulesPatch, ChangesOnlyWhatItNames) {
  Ruleset expected = classic_rules();
  expected.species.at("slime").hp = 20;
  EXPECT_EQ(write_rules(rules_after(R"({"species": {"SLIME": {"HP": 20.0}}})")), write_rules(expected));
}

TEST(RulesPatch, NullTakesAway) {
  const Ruleset rules =
      rules_after(R"({"species": {"hound": null, "slime": {"step_ticks": null, "transport": null}}})");
  EXPECT_FALSE(rules.species.contains("hound"));
  EXPECT_FALSE(rules.species.at("slime").transport);
  EXPECT_THAT(complaints_about(R"("rules": {"species": {"hond": null}})"), IsEmpty());
}

TEST(RulesPatch, ANewBehaviourKeepsNoneOfTheOldSettings) {
  const auto patched = [](std::string_view state) {
    const auto blueprint = must_load(with(R"("ruleset": "none", "rules": {"species": {"rat": {"brain": {"states":
        {"a": {"do": "roam", "window_cells": 5, "fights": false}}}}}}, "commands": [{"op": "set_rules", "rules":
        {"species": {"rat": {"brain": {"states": {"a": )" +
                                          std::string(state) + "}}}}}}]"));
    const RulesPatch& patch = std::get<SetRules>(blueprint->scenario.commands[0].command).rules;
    const Ruleset rules = patch.apply(blueprint->scenario.rules, patch.text).value();
    return to_json<Defaults::omitted>(rules.species.at("rat").brain.states.at("a"));
  };
  EXPECT_EQ(patched(R"({"window_cells": 7})"), R"({"do":"roam","window_cells":7,"fights":false})");
  EXPECT_EQ(patched(R"({"do": "follow"})"), R"({"do":"follow","fights":false})");
  EXPECT_EQ(patched(R"({"do": "drift", "window_cells": null})"), R"({"do":"drift","fights":false})");
  EXPECT_THROW(patched(R"({"do": "become"})"), std::invalid_argument);
}

TEST(RulesPatch, AScriptedOneIsCheckedOnLoading) {
  EXPECT_THAT(complaints_about(R"("commands": [{"at": 9, "op": "set_rules", "rules": {"dig_powr": 1}}])"),
              ElementsAre(StartsWith("/commands/0/rules/dig_powr: unknown key")));
  EXPECT_THAT(complaints_about(R"("commands": [{"at": 9, "op": "set_rules", "rules": {"species": {"rat": {}}}}],
                                  "expect": [{"metric": "population.rat", "max": 0}])"),
              IsEmpty());
}

TEST(RulesPatch, HoldsTheLimitOfSpecies) {
  const auto load = [](int count) {
    std::string species = R"("s0": {})";
    for (int i = 1; i < count; ++i) species += ", \"s" + std::to_string(i) + "\": {}";
    return complaints_about(R"("ruleset": "none", "rules": {"species": {)" + species + "}}");
  };
  EXPECT_THAT(load(128), IsEmpty());
  EXPECT_THAT(load(129), ElementsAre("/rules/species: more than the limit of 128 entries"));
}

TEST(RulesPatch, AMisspeltSpeciesIsPointedOut) {
  EXPECT_THAT(find_misspelt_species(*must_load(with(R"("rules": {"species": {"slme": {"hp": 20}}})"))),
              ElementsAre(Mistake{"/rules/species/slme", R"(this new species never appears; did you mean "slime"?)"}));
}

TEST(Expectations, ThoseThatMakeNoSenseAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"min": 1})", ": it needs either"},
      {R"({"metric": "tick"})", R"(: it needs "equals")"},
      {R"({"metric": "tick", "equals": "5"})", "/equals: expected a whole number"},
      {R"({"metric": "tick", "min": 2, "max": 1})", "/min: "},
      {R"({"metric": "hash", "min": 1})", "/min: hash is a text"},
      {R"({"metric": "outcome", "equals": "heros_won"})", "/equals: unknown outcome"},
      {R"({"metric": "tick", "min": 1, "by": 5})", "/by: "},
      {R"({"metric": "tick", "min": 1, "at": "allways"})", "/at: "},
      {R"({"metric": "tick", "min": 1, "min_percent": 5})", "/min_percent: "},
      {R"({"event": {"type": "death", "species": "slim"}, "max": 0})", "/event/species: unknown species"},
      {R"({"event": {"type": "death", "cause": "starvd"}, "max": 0})", "/event/cause: unknown cause"},
      {R"({"event": {"type": "death", "reason": "starved"}})",
       "/event/reason: no death event has this; its texts are cause"},
      {R"({"event": {"type": "transform", "cause": "maturd"}})", "/event/cause: unknown cause"},
      {R"({"event": {"type": "skill", "name": "fier"}})", "/event/name: unknown skill"},
      {R"({"event": {"type": "refused", "name": "digg"}})", "/event/name: unknown command"},
      {R"({"event": {"type": "death"}, "at": 5})", "/at: "},
  };
  for (const auto& [expectation, start] : cases) {
    EXPECT_THAT(complaints_about("\"expect\": [" + expectation + "]"), ElementsAre(StartsWith("/expect/0" + start)));
  }
}

Loaded load_with_setting(std::string_view assignment) {
  return load_scenario(with(R"("creatures": [{"species": "slime"}])"), std::array{parse_setting(assignment).value()});
}

TEST(Settings, ReachAnyValue) {
  EXPECT_EQ(load_with_setting("rules.species.Slime.hp=3").value()->scenario.rules.species.at("slime").hp, 3);
  EXPECT_EQ(load_with_setting("creatures.0.species=larva").value()->scenario.creatures[0].species, "larva");
  EXPECT_EQ(load_with_setting("map.nutrient=[1,4]").value()->scenario.map.nutrient, (Range{1, 4}));
  const auto tiers = load_with_setting("rules.digging.nutrient.1.at_least=9").value()->scenario.rules.digging.nutrient;
  EXPECT_EQ(tiers.size(), classic_rules().digging.nutrient.size());
  EXPECT_EQ(tiers[1].at_least, 9);
}

TEST(Settings, AMisspeltPathIsRefused) {
  EXPECT_THAT(complaints(load_with_setting("rules.species.slim.hp=3")), ElementsAre(HasSubstr(R"(mean "slime")")));
  EXPECT_THAT(complaints(load_with_setting("rules.species.slime.hpp=3")), ElementsAre(HasSubstr(R"(mean "hp")")));
  EXPECT_THAT(complaints(load_with_setting("creatures.1.count=3")), ElementsAre(HasSubstr("no such item")));
  EXPECT_THAT(complaints(load_with_setting("seed.x=3")), ElementsAre(StartsWith("/seed: ")));
  EXPECT_FALSE(parse_setting("seed"));
}

TEST(Settings, EveryListedOneCanBeSet) {
  std::vector<Setting> settings;
  for (const SettingRow& row : list_settings(classic_rules()))
    settings.push_back({row.path, parse_setting_value(row.value)});
  EXPECT_GT(settings.size(), 100);
  EXPECT_EQ(write_rules(must_load(with(R"("seed": 1)"), settings)->scenario.rules), write_rules(classic_rules()));
}

TEST(Save, EveryShippedScenarioReadsBackTheSame) {
  ASSERT_THAT(shipped_scenarios(), Not(IsEmpty()));
  for (const std::string& path : shipped_scenarios()) {
    const Scenario original = must_load(text_of_file(path))->scenario;
    EXPECT_EQ(to_json(must_load(write_scenario(original))->scenario), to_json(original)) << path;
    Scenario resolved = must_load(write_resolved_scenario(original))->scenario;
    EXPECT_EQ(std::exchange(resolved.ruleset, original.ruleset), BaseRules::none) << path;
    EXPECT_EQ(to_json(resolved), to_json(original)) << path;
  }
}

TEST(Save, WritesTheRulesAsTheSmallestPatch) {
  EXPECT_THAT(
      write_scenario(must_load(with(R"("rules": {"species": {"hound": null, "slime": {"hp": 20}}})"))->scenario),
      HasSubstr(R"(  "rules": {"species": {"slime": {"hp": 20}, "hound": null}})"));
}

TEST(MovingAi, ReadsAMapHoweverItWasSaved) {
  for (const char* text : {"type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
                           "\xEF\xBB\xBFType octile\r\nWIDTH\t4 \r\n\r\nheight 2\r\nmap\r\n.GS@ \r\nOTW.\r\n\r\n",
                           "type octile\rheight 2\rwidth 4\rmap\r.GS@\rOTW."}) {
    EXPECT_THAT(read_movingai_map(text).value().rows, ElementsAre("...X", "XXX."));
  }
}

TEST(MovingAi, NamesTheLineOfEachMistake) {
  EXPECT_THAT(complaints(read_movingai_map("type octile\nheight 4\nwidth 2\nmap\n.?\n...\n..\n")),
              ElementsAre(StartsWith("line 5: cell 2"), "line 6: 3 cells wide, but the header says 2",
                          "line 7: only 3 rows, but the header says 4"));
  EXPECT_THAT(complaints(read_movingai_map("height 1\nwidth 1\nmap\n.\n.")),
              ElementsAre(StartsWith("line 5: more rows")));
  EXPECT_THAT(complaints(read_movingai_map("height 4097\n")), ElementsAre(HasSubstr("from 1 to 4096")));
  EXPECT_THAT(complaints(read_movingai_map("version 1\n0\ta.map")), ElementsAre(StartsWith("line 1: expected")));
}

}  // namespace
}  // namespace undercroft
