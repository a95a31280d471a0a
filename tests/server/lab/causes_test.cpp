// `explain` on generated worlds. Each is given one fault, so the cause of its collapse is known. A case counts if the
// family collapses with the fault, and lives on without it. CAUSES_SEED and CAUSES_COUNT draw other and more cases.
#include <cstdlib>
#include <functional>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/base/random.hpp"
#include "server/lab/explanation.hpp"

namespace undercroft::lab {
namespace {

struct Case {
  std::string family;
  std::string healthy;  // A scenario.
  Assignments fault;
  Assignments in_both;
};

struct Dice {
  Random random;
  i32 operator()(i32 least, i32 most) { return least + static_cast<i32>(random.below(most - least + 1)); }
};

// Grazers, and a few predators or none.
std::string pasture(Dice& roll, i32 wolves) {
  const std::array numbers{roll(1, 1'000'000), roll(18, 26), roll(12, 24), roll(4, 6), roll(150, 250), roll(11, 16)};
  return fmt::format(
      R"({{"seed": {0}, "ticks": 400, "map": {{"generate": {{"kind": "open", "width": {1}, "height": {1}}}, "lichen": [-19, 20]}},
      "ruleset": "none", "rules": {{"regrow_ticks": {2}, "species": {{
        "sheep": {{"hp": 50, "max_hp": 1000, "decay_hp": 10, "decay_ticks": 1, "step_ticks": 1, "lichen_hp": {3}0,
          "moves": "eight_way", "breeding": {{"splits": true, "needs_food": false, "chance_permille": {4}}},
          "brain": {{"states": {{"graze": {{"do": "graze", "gait": "random", "breeds": true}}}}}}}},
        "wolf": {{"hp": 130, "max_hp": 1000, "decay_hp": 10, "decay_ticks": 1, "step_ticks": 1, "phase": 1,
          "moves": "eight_way", "eats": ["sheep"], "bite_cells": 0, "meal_hp": {5}0,
          "breeding": {{"splits": true, "needs_food": false, "chance_permille": 100}},
          "brain": {{"states": {{"hunt": {{"do": "hunt", "gait": "random", "breeds": true}}}}}}}}}}}},
      "creatures": [{{"species": "sheep", "count": 80}}, {{"species": "wolf", "count": {6}}}]}})",
      numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5], wolves);
}

// The classic slimes, which starve and wither in great numbers even as they thrive.
std::string colony(Dice& roll) {
  const std::array numbers{roll(1, 1'000'000), (4 * roll(3, 5)) + 1, roll(4, 6)};
  return fmt::format(
      R"({{"seed": {0}, "ticks": 9000, "creatures": [{{"species": "slime", "count": {1}, "nutrient": 1}}],
      "map": {{"generate": {{"kind": "maze", "width": {1}, "height": {1}, "spacing_cells": 4}}, "nutrient": [1, {2}]}}}})",
      numbers[0], numbers[1], numbers[2]);
}

std::string command(Tick at, std::string_view rest) { return fmt::format(R"(commands=[{{"at": {}, {}}}])", at, rest); }

std::string change_of(Tick at, std::string_view species, std::string_view patch) {
  return command(at, fmt::format(R"("op": "set_rules", "rules": {{"species": {{"{}": {}}}}})", species, patch));
}

std::string arrival(Dice& roll, Tick at, std::string_view species, i32 least, i32 most) {
  return command(at, fmt::format(R"("op": "spawn", "species": "{}", "count": {})", species, roll(least, most)));
}

std::string drought(Dice& roll) {
  return command(roll(0, 250), R"("op": "set_rules", "rules": {"regrow_ticks": 9000})");
}

Case killed_case(Dice& roll) {
  const std::string party = R"("swordsman", "mage", "warrior", "swordsman", "mage", "swordsman")";
  if (roll(0, 1) == 0)
    return {"slime",
            colony(roll),
            {fmt::format(R"(waves=[{{"at": {}, "level": 10, "party": [{}]}}])", roll(500, 6000), party)}};
  return {
      "slime",
      colony(roll),
      {R"(rules.species.hunter={"side": "hero", "hp": 9000, "attack": 40, "brain": {"states": {"roam": {"do": "wander"}}}})",
       arrival(roll, roll(500, 6000), "hunter", 10, 40)}};
}

Case eaten_case(Dice& roll) {
  if (roll(0, 1) == 0) return {"sheep", pasture(roll, 0), {arrival(roll, roll(0, 250), "wolf", 200, 600)}};
  return {"slime",
          colony(roll),
          {R"(rules.species.beetle.eats=["family.slime"])", "rules.species.beetle.hungry_percent=100",
           arrival(roll, roll(500, 6000), "beetle", 20, 60)}};
}

// It comes once the sheep have got over eating up the first lichen.
Case overshoot_case(Dice& roll) {
  if (roll(0, 1) == 0) return {"wolf", pasture(roll, 20), {arrival(roll, roll(50, 250), "wolf", 300, 800)}};
  return {"wolf", pasture(roll, 20), {change_of(roll(50, 250), "wolf", R"({"bite_cells": 1, "sight_cells": 4})")}};
}

Case food_lost_case(Dice& roll) { return {"wolf", pasture(roll, 20), {drought(roll)}}; }

Case underfed_case(Dice& roll) {
  const std::string patch = fmt::format(R"({{"meal_hp": {}}})", roll(0, 30));
  return {"wolf", pasture(roll, 20), {change_of(roll(0, 250), "wolf", patch)}};
}

Case barren_case(Dice& roll) {
  if (roll(0, 2) > 0) return {"sheep", pasture(roll, 20 * roll(0, 1)), {drought(roll)}};
  return {"slime", colony(roll), {fmt::format("map.fertile_percent={}", roll(0, 12))}};
}

// What a creature can store is capped, so that one by one they starve by bad luck.
Case no_births_case(Dice& roll) {
  const bool is_wolf = roll(0, 1) == 0;
  const std::string family = is_wolf ? "wolf" : "sheep";
  const Assignments cap{fmt::format("rules.species.{}.max_hp={}", family, is_wolf ? 200 : 70)};
  return {family,
          pasture(roll, is_wolf ? 20 : 0),
          {change_of(roll(0, 100), family, R"({"breeding": {"chance_permille": 0}})")},
          cap};
}

// Each plant passes its one unit of nutrient to one seed, until a seed comes to cost more.
Case withered_case(Dice& roll) {
  const std::array numbers{roll(1, 1'000'000), roll(10, 60), roll(5, 200)};
  const std::string meadow = fmt::format(
      R"({{"seed": {}, "ticks": 600, "map": {{"rows": ["#....#"]}}, "ruleset": "none", "rules": {{"species": {{"annual": {{
        "decay_hp": 0, "step_ticks": 1, "brain": {{"start": "grow", "states": {{
          "grow": {{"do": "idle", "ticks": {}, "transitions": [{{"when": {{"finished": true}}, "to": "seed"}}]}},
          "seed": {{"do": "seed", "species": "annual", "cost": 1}}}}}}}}}}}},
      "creatures": [{{"species": "annual", "count": {}, "nutrient": 1}}]}})",
      numbers[0], numbers[1], numbers[2]);
  return {"annual", meadow, {change_of(roll(0, 400), "annual", R"({"brain": {"states": {"seed": {"cost": 2}}}})")}};
}

// In a wide hall, most of those who die have no soil beside them.
Case leak_case(Dice& roll) {
  const std::array numbers{roll(40, 60), roll(200, 400)};
  return {"slime",
          colony(roll),
          {"ticks=20000", fmt::format(R"(map.generate={{"kind": "caves", "width": {0}, "height": {0}}})", numbers[0]),
           "map.nutrient=[0,4]", fmt::format("creatures.0.count={}", numbers[1])}};
}

Explanation explanation_of(const Case& each, const Assignments& assignments) {
  const Variant variant = Subject("case", each.healthy, each.in_both).load(assignments);
  return explain(take_census(variant, variant.scenario().seed));
}

std::optional<FamilyReport> report_on(const Case& each, const Assignments& assignments) {
  for (FamilyReport& report : explanation_of(each, assignments).families) {
    if (report.family == each.family) return std::move(report);
  }
  return std::nullopt;
}

i64 total_of(const Named<i64>& counts) {
  i64 total = 0;
  for (const auto& entry : counts) total += entry.second;
  return total;
}

void expect_agreement_with_its_table(const FamilyReport& report) {
  const auto died = [&](std::string_view cause) {
    return report.deaths.contains(cause) ? report.deaths.find(cause)->second : 0;
  };
  EXPECT_LT(report.from_tick, report.to_tick);
  EXPECT_EQ(report.from_population + report.births - total_of(report.deaths) - report.turned, report.to_population);
  const Cause cause = report.diagnosis->cause;
  const i64 blamed = died(cause == Cause::killed     ? "slain"
                          : cause == Cause::eaten    ? "eaten"
                          : cause == Cause::withered ? "withered"
                                                     : "starved");
  EXPECT_GE(5 * blamed, total_of(report.deaths)) << report.diagnosis->words;
}

i64 from_environment(const char* name, i64 usual) {
  const char* const text = std::getenv(name);
  return text == nullptr ? usual : std::stoll(text);
}

using Maker = std::pair<Cause, Case (*)(Dice&)>;

class Causes : public testing::TestWithParam<Maker> {};

TEST_P(Causes, AreNamedRightNineteenTimesInTwenty) {
  const auto [cause, make] = GetParam();
  const i64 wanted = from_environment("CAUSES_COUNT", 20);
  Dice roll{Random::seeded(static_cast<u64>(from_environment("CAUSES_SEED", 1)))};
  i64 cases = 0;
  i64 right = 0;
  std::string misses;
  for (i64 tries = 0; cases < wanted && tries < 10 * wanted; ++tries) {
    const Case each = make(roll);
    const std::optional<FamilyReport> report = report_on(each, each.fault);
    if (!report || !report->diagnosis || report_on(each, {}).value().diagnosis) continue;
    ++cases;
    expect_agreement_with_its_table(*report);
    if (report->diagnosis->cause == cause) {
      ++right;
    } else {
      const Explanation whole = explanation_of(each, each.fault);
      misses += fmt::format("{}\n{}\n", each.fault.back(), explanation_text(whole, "A miss"));
    }
  }
  fmt::print("{}: {} of {} right\n{}", name_of(cause), right, cases, misses);
  EXPECT_EQ(cases, wanted);
  EXPECT_GE(100 * right, 95 * cases);
}

INSTANTIATE_TEST_SUITE_P(Explain, Causes,
                         testing::Values(Maker{Cause::killed, killed_case}, Maker{Cause::eaten, eaten_case},
                                         Maker{Cause::overshoot, overshoot_case},
                                         Maker{Cause::food_lost, food_lost_case}, Maker{Cause::underfed, underfed_case},
                                         Maker{Cause::barren, barren_case}, Maker{Cause::no_births, no_births_case},
                                         Maker{Cause::withered, withered_case}, Maker{Cause::leak, leak_case}),
                         [](const auto& each) { return std::string(name_of(each.param.first)); });

}  // namespace
}  // namespace undercroft::lab
