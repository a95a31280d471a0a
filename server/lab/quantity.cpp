#include "server/lab/quantity.hpp"

#include <algorithm>

#include "proto/json/source.hpp"
#include "server/batch/bad_input.hpp"
#include "server/batch/verdict.hpp"

namespace undercroft::lab {
namespace {

std::size_t column_of(const Manifest& manifest, std::string_view metric) {
  const auto found = std::ranges::find_if(manifest.metrics, [&](const auto& each) { return same_name(each, metric); });
  if (found != manifest.metrics.end()) return static_cast<std::size_t>(found - manifest.metrics.begin());
  const std::vector<std::string_view> known(manifest.metrics.begin(), manifest.metrics.end());
  throw BadInput(printable(unknown_name("metric", metric, known)));
}

// Such a goal would only repeat its family's survival.
bool is_survival(const Manifest& manifest, const Goal& goal) {
  return std::ranges::any_of(manifest.families, [&](const Family& family) {
    const auto asks_for_one = [&](const std::string& metric) {
      return goal.words == in_words({.metric = metric, .min = 1});
    };
    return family.is_placed && family.unplaced_in.empty() &&
           (asks_for_one(family.metric()) ||
            (family.species.size() == 1 && asks_for_one("population." + family.species.front())));
  });
}

}  // namespace

std::optional<double> Quantity::of(const Measured& run, i64 setting) const {
  if (kind == Kind::number) return static_cast<double>(run.numbers[columns.front()]);
  if (kind == Kind::outcome) return run.outcome == outcome ? 1 : 0;
  std::optional<double> holds;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!absent_from.empty() && std::ranges::binary_search(absent_from[i], setting)) continue;
    holds = run.numbers[columns[i]] > 0 ? holds.value_or(1) : 0;
  }
  return holds;
}

std::size_t refusals_column(const Manifest& manifest) { return column_of(manifest, "events.refused"); }

std::vector<Quantity> main_quantities(const Manifest& manifest) {
  using enum Quantity::Kind;
  std::vector<Quantity> quantities;
  if (manifest.has_waves) {
    quantities = {{"the dungeon wins", outcome, {}, Outcome::dungeon_won, "#72d25c"},
                  {"the heroes win", outcome, {}, Outcome::heroes_won, "#ff7a6b"},
                  {"neither wins in time", outcome, {}, Outcome::undecided, "#ada0c2"}};
  }
  Quantity every{"every family survives", all_above_zero};
  std::vector<Quantity> survivals;
  for (const Family& family : manifest.families) {
    if (!family.is_placed) continue;
    every.columns.push_back(column_of(manifest, family.metric()));
    survivals.push_back(
        {family.name + " survives", all_above_zero, {every.columns.back()}, {}, family.colour, {family.unplaced_in}});
    every.absent_from.push_back(family.unplaced_in);
  }
  if (survivals.size() > 1) quantities.push_back(every);
  quantities.insert(quantities.end(), survivals.begin(), survivals.end());
  for (std::size_t column = manifest.metrics.size(); const Goal& goal : manifest.goals) {
    if (!is_survival(manifest, goal))
      quantities.push_back({"expect " + goal.words, all_above_zero, {column}, {}, "#7fd8f0"});
    ++column;
  }
  for (const Family& family : manifest.families) {
    quantities.push_back(
        {family.name + " at the end", number, {column_of(manifest, family.metric())}, {}, family.colour});
  }
  if (manifest.has_waves || quantities.empty()) quantities.push_back({"ticks", number, {column_of(manifest, "tick")}});
  return quantities;
}

}  // namespace undercroft::lab
