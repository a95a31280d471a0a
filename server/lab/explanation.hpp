// What became of each family and wave in one run, and why.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/batch/in_order.hpp"
#include "server/lab/census.hpp"
#include "server/lab/values.hpp"

namespace undercroft::lab {

enum class Fate : u8 { extinct, dwindled, survived };
constexpr auto names_of(Fate /*tag*/) { return names("extinct", "dwindled", "survived"); }

enum class Cause : u8 { overshoot, food_lost, underfed, barren, no_births, eaten, killed, withered, leak };
constexpr auto names_of(Cause /*tag*/) {
  return names("overshoot", "food_lost", "underfed", "barren", "no_births", "eaten", "killed", "withered", "leak");
}

struct Diagnosis {
  Cause cause = Cause::killed;
  std::string words;
  std::string other_family;
  std::vector<std::string> levers;

  static constexpr auto fields() {
    return field_table(
        field("cause", &Diagnosis::cause), field("words", &Diagnosis::words),
        field("other_family", &Diagnosis::other_family, "The one that ate it, or that it lived on"),
        field("levers", &Diagnosis::levers,
              "Settings whose change was found to help it, best first, as PATH=VALUE with today's value"));
  }
};

// The counts cover its decline, or for a survivor the whole run.
struct FamilyReport {
  std::string family;
  Fate fate = Fate::survived;
  Tick from_tick = 0;
  Tick to_tick = 0;
  i64 from_population = 0;
  i64 to_population = 0;
  i64 peak = 0;
  Tick peak_tick = 0;
  i64 births = 0;
  Named<i64> births_by;
  i64 turned = 0;
  Named<i64> deaths;
  Named<i64> eaten_by;
  Named<i64> blocked;
  std::optional<double> meals_a_minute;
  Named<double> food;
  std::string breeding;
  std::optional<Diagnosis> diagnosis;
  std::vector<i64> populations;

  static constexpr auto fields() {
    using R = FamilyReport;
    return field_table(field("family", &R::family), field("fate", &R::fate), field("from_tick", &R::from_tick),
                       field("to_tick", &R::to_tick), field("from_population", &R::from_population),
                       field("to_population", &R::to_population), field("peak", &R::peak),
                       field("peak_tick", &R::peak_tick), field("births", &R::births),
                       field("births_by", &R::births_by, "By cause"),
                       field("turned", &R::turned, "How many more turned into another family than from one"),
                       field("deaths", &R::deaths, "By cause"), field("eaten_by", &R::eaten_by, "By family"),
                       field("blocked", &R::blocked, "Tries at breeding, by the first thing that stood in the way"),
                       field("meals_a_minute", &R::meals_a_minute, "For each member, if it eats others"),
                       field("food", &R::food, "The mean population of each family that it eats"),
                       field("breeding", &R::breeding, "Why none was bred, if it could breed and none was"),
                       field("diagnosis", &R::diagnosis),
                       field("populations", &R::populations, "The highest in each of some equal spans of the run"));
  }
};

// How one family, or the game, fared on the seeds that a lever was tried on.
struct LeverEffect {
  i64 saved = 0;
  Tick lasted_ticks = 0;

  static constexpr auto fields() {
    return field_table(field("saved", &LeverEffect::saved, "On how many seeds it did not collapse, or was not lost"),
                       field("lasted_ticks", &LeverEffect::lasted_ticks, "On average"));
  }
};

struct Lever {
  std::string set;
  std::string now;
  std::vector<LeverEffect> effects;

  static constexpr auto fields() {
    return field_table(field("set", &Lever::set, "The change, as PATH=VALUE"),
                       field("now", &Lever::now, "The same with today's value"),
                       field("effects", &Lever::effects, "One for each of the targets"));
  }
};

struct LeverTrials {
  std::vector<std::string> targets;
  std::vector<i64> seeds;
  Tick ticks = 0;
  i64 tried = 0;
  std::vector<LeverEffect> unchanged;
  std::vector<Lever> best;

  static constexpr auto fields() {
    using T = LeverTrials;
    return field_table(field("targets", &T::targets, "The families that collapsed, and \"the game\" if it was lost"),
                       field("seeds", &T::seeds), field("ticks", &T::ticks, "How far the trials ran"),
                       field("tried", &T::tried, "How many changes were tried"), field("unchanged", &T::unchanged),
                       field("best", &T::best, "Those that helped, by their effect"));
  }
};

// What happened on each of many seeds.
struct SeedTally {
  i64 seeds = 0;
  Named<i64> outcomes;
  Named<Named<i64>> causes;

  static constexpr auto fields() {
    return field_table(
        field("seeds", &SeedTally::seeds), field("outcomes", &SeedTally::outcomes),
        field("causes", &SeedTally::causes, "By family, on how many seeds it survived or had each cause"));
  }
};

struct Explanation {
  i64 seed = 0;
  Tick tick = 0;
  Outcome outcome = Outcome::undecided;
  std::string hash;
  std::vector<std::string> findings;
  std::vector<FamilyReport> families;  // Those that collapsed come first, in the order in which they did.
  std::vector<WaveReport> waves;
  std::vector<Stock> stocks;
  std::optional<LeverTrials> levers;
  std::optional<SeedTally> tally;

  // Whether a family collapsed, or the game was lost.
  [[nodiscard]] bool went_wrong() const;

  static constexpr auto fields() {
    using E = Explanation;
    return field_table(field("seed", &E::seed), field("tick", &E::tick), field("outcome", &E::outcome),
                       field("hash", &E::hash), field("findings", &E::findings, "Why the game was lost, and any leak"),
                       field("families", &E::families), field("waves", &E::waves), field("stocks", &E::stocks),
                       field("levers", &E::levers), field("tally", &E::tally));
  }
};

inline bool has_collapsed(i64 population, i64 peak) { return 10 * population < peak; }

// With no levers yet.
Explanation explain(const Census& census);
// Tallies the seeds, and explains the first on which something went wrong, or else the first.
std::pair<Explanation, Census> explain_seeds(const Variant& variant, const Values& seeds, i64 jobs,
                                             const Progress& progress);

std::string explanation_text(const Explanation& explanation, std::string_view title);
std::string levers_text(const LeverTrials& trials);

}  // namespace undercroft::lab
