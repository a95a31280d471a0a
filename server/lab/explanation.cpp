// Finds each family's decline in a census, and counts what happened during it.
#include "server/lab/explanation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/batch/bad_input.hpp"
#include "server/lab/diagnosis.hpp"
#include "server/lab/plan.hpp"
#include "server/lab/words.hpp"

namespace undercroft::lab {
namespace {

constexpr i64 spans_shown = 48;

template <NamedEnum E>
Named<i64> by_name(const std::array<i64, count_of<E>>& counts) {
  Named<i64> named;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) named.emplace(enum_names<E>[i], counts[i]);
  }
  return named;
}

void count_food(const Census& census, std::size_t family, const Snapshot& from, const Snapshot& to,
                FamilyReport& report) {
  const auto lived = [&](std::size_t i) {
    return static_cast<double>(to.accounts[i].lived_ticks - from.accounts[i].lived_ticks);
  };
  SpeciesSet prey;
  for (const SpeciesId species : census.members(family)) prey = prey | census.rules->kinds[species].prey;
  if (prey.empty() || lived(family) == 0) return;
  const i64 meals = to.accounts[family].meals - from.accounts[family].meals;
  report.meals_a_minute = static_cast<double>(meals * ticks_per_minute) / lived(family);
  for (std::size_t i = 0; i < census.families.size(); ++i) {
    const Account& all = census.snapshots.back().accounts[i];
    if ((prey & census.members(i)).empty() || all.lived_ticks + all.population == 0) continue;
    report.food[census.families[i].name] = lived(i) / static_cast<double>(to.tick - from.tick);
  }
}

void count_between(const Census& census, std::size_t family, const Snapshot& from, const Snapshot& to,
                   FamilyReport& report) {
  const Account& before = from.accounts[family];
  const Account& after = to.accounts[family];
  std::tie(report.from_tick, report.from_population) = std::pair{from.tick, before.population};
  std::tie(report.to_tick, report.to_population) = std::pair{to.tick, after.population};
  const Account change = after.since(before);
  report.births = change.all_births();
  report.births_by = by_name<BirthCause>(change.births);
  report.turned = change.all_births() - change.all_deaths() - change.population;
  report.deaths = by_name<DeathCause>(change.deaths);
  report.blocked = by_name<Obstacle>(change.blocked);
  for (std::size_t i = 0; i < change.eaten_by.size(); ++i) {
    if (change.eaten_by[i] > 0) report.eaten_by.emplace(census.families[i].name, change.eaten_by[i]);
  }
  report.breeding = why_none_was_bred(census, family, change, after);
  count_food(census, family, from, to, report);
}

std::optional<FamilyReport> report_on(const Census& census, std::size_t family) {
  const std::vector<Snapshot>& snapshots = census.snapshots;
  const Tick ticks = snapshots.back().tick + 1;
  FamilyReport report{.family = census.families[family].name};
  report.populations.resize(static_cast<std::size_t>(std::min(spans_shown, ticks)));
  std::vector<i64> populations;
  for (const auto& [tick, accounts, leaks] : snapshots) {
    const i64 population = populations.emplace_back(accounts[family].population);
    if (population > report.peak) std::tie(report.peak, report.peak_tick) = std::pair{population, tick};
    i64& shown = report.populations[static_cast<std::size_t>(tick * std::ssize(report.populations) / ticks)];
    shown = std::max(shown, population);
  }
  if (report.peak == 0) return std::nullopt;

  if (!has_collapsed(populations.back(), report.peak)) {
    count_between(census, family, snapshots.front(), snapshots.back(), report);
  } else {
    report.fate = populations.back() == 0 ? Fate::extinct : Fate::dwindled;
    const Decline decline = find_decline(census, family, snapshots.size() - 1);
    count_between(census, family, snapshots[decline.first], snapshots[decline.last], report);
    report.diagnosis = diagnose(census, family, decline, report);
  }
  return report;
}

// Told as of the first collapse. What no family lives on, such as the mana that heroes spend, is no loss to anyone.
void add_leaks(const Census& census, Explanation& explanation) {
  for (const Resource resource : resources) {
    const auto lives_on_it = [&](const FamilyReport& each) {
      const Kind* adult = adult_of(*census.rules, each.family);
      return adult != nullptr && adult->transport && adult->transport->resource == resource &&
             census.families[census.index_of(each.family)].is_placed;
    };
    if (std::ranges::none_of(explanation.families, lives_on_it)) continue;
    const FamilyReport& first = explanation.families.front();
    const auto found = std::ranges::find_if(census.snapshots, [&](const Snapshot& each) {
      return each.tick >= first.to_tick && each.leaks[std::to_underlying(resource)].is_serious();
    });
    if (found == census.snapshots.end()) continue;
    explanation.findings.push_back(
        fmt::format("The {} leaks. {}", name_of(resource), leak_text(*found, resource, explanation.tick)));
  }
}

}  // namespace

bool Explanation::went_wrong() const {
  return outcome == Outcome::heroes_won || (!families.empty() && families.front().diagnosis);
}

Explanation explain(const Census& census) {
  Explanation explanation{census.seed, census.snapshots.back().tick, census.outcome, census.hash};
  explanation.waves = census.waves;
  if (census.outcome == Outcome::heroes_won) explanation.findings.push_back(loss_text(census.waves, explanation.tick));
  for (std::size_t family = 0; family < census.families.size(); ++family) {
    std::optional<FamilyReport> report = report_on(census, family);
    if (!report) continue;
    const auto order = [](const FamilyReport& each) { return std::pair{each.fate, each.to_tick}; };
    explanation.families.insert(std::ranges::upper_bound(explanation.families, order(*report), {}, order),
                                std::move(*report));
  }
  for (const Resource resource : resources) {
    const auto is_its = [&](const Stock& stock) { return stock.resource == name_of(resource); };
    const auto has_some = [&](const Stock& stock) {
      return is_its(stock) && stock.soil + stock.carried + stock.lost > 0;
    };
    if (std::ranges::any_of(census.stocks, has_some)) {
      std::ranges::copy_if(census.stocks, std::back_inserter(explanation.stocks), is_its);
    }
  }
  add_leaks(census, explanation);
  return explanation;
}

std::pair<Explanation, Census> explain_seeds(const Variant& variant, const Values& seeds, i64 jobs,
                                             const Progress& progress) {
  if (seeds.size() > most_runs) throw BadInput(fmt::format("more than the limit of {} runs", most_runs));
  SeedTally tally{.seeds = seeds.size()};
  std::optional<i64> shown;
  const auto work = [&](i64 index) { return explain(take_census(variant, seeds.number(index))); };
  run_in_order(seeds.size(), jobs, work, [&](i64 index, const Explanation& each) {
    ++tally.outcomes[std::string(name_of(each.outcome))];
    for (const FamilyReport& report : each.families) {
      ++tally.causes[report.family]
                    [std::string(report.diagnosis ? name_of(report.diagnosis->cause) : name_of(report.fate))];
    }
    if (!shown && each.went_wrong()) shown = each.seed;
    progress(index + 1, seeds.size());
  });
  Census census = take_census(variant, shown.value_or(seeds.number(0)));
  Explanation explanation = explain(census);
  explanation.tally = std::move(tally);
  return {std::move(explanation), std::move(census)};
}

}  // namespace undercroft::lab
