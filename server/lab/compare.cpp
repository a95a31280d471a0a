#include "server/lab/compare.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "server/batch/bad_input.hpp"
#include "server/lab/meter.hpp"
#include "server/lab/quantity.hpp"
#include "server/lab/words.hpp"

namespace undercroft::lab {
namespace {

Manifest common_ground(const Variant& a, const Variant& b) {
  Manifest manifest{.has_waves = !a.scenario().waves.empty() || !b.scenario().waves.empty(),
                    .metrics = {"tick", "events.refused"}};
  add_families(manifest.families, families_of(*a.blueprint), 0);
  add_families(manifest.families, families_of(*b.blueprint), 1);
  for (const Family& family : manifest.families) manifest.metrics.push_back(family.metric());
  const std::vector<Goal> goals = goals_of(b.scenario());
  std::ranges::copy_if(goals_of(a.scenario()), std::back_inserter(manifest.goals),
                       [&](const Goal& goal) { return std::ranges::find(goals, goal) != goals.end(); });
  return manifest;
}

std::string known_metric(const Variant& a, const Variant& b, std::string_view name) {
  Mistakes mistakes;
  const Metric* metric = b.blueprint->rules->find_metric(name);
  if (metric == nullptr) metric = a.blueprint->rules->find_metric(name, JsonPath(mistakes));
  if (metric == nullptr) throw BadInput(describe(mistakes, "--metric"));
  if (metric->is_text()) throw BadInput(fmt::format("--metric: {} is not a number", metric->name));
  return metric->name;
}

std::vector<Contrast> judge(std::span<const Quantity> quantities, std::span<const Pairs> pairs) {
  std::vector<Contrast> contrasts;
  std::vector<double> p_values;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (pairs[i].count() == 0) continue;
    const bool is_rate = quantities[i].is_rate();
    const auto [estimate, p] = is_rate ? pairs[i].of_rates() : pairs[i].of_means();
    contrasts.push_back({quantities[i].name, is_rate, pairs[i].first_mean(), pairs[i].second_mean(), estimate.value,
                         estimate.low, estimate.high, pairs[i].unequal(), p});
    // What is equal on every seed could never be claimed, so it takes no share of the risk.
    if (pairs[i].unequal() > 0) p_values.push_back(p);
  }
  const std::vector<double> adjusted = adjust_for_many(p_values);
  for (std::size_t i = 0; Contrast & contrast : contrasts) {
    if (contrast.unequal_seeds > 0) contrast.adjusted_p = adjusted[i++];
    contrast.differs = contrast.adjusted_p < significance;
  }
  return contrasts;
}

// Even if every seed falls the same way, fewer cannot reach the 5% level in one of so many measures.
i64 fewest_telling_seeds(i64 measures) {
  i64 seeds = 1;
  while (std::ldexp(2.0 * static_cast<double>(std::max<i64>(measures, 1)), static_cast<int>(-seeds)) >= significance)
    ++seeds;
  return seeds;
}

void require_enough_seeds(const Values& seeds, i64 measures) {
  const i64 fewest = fewest_telling_seeds(measures);
  if (seeds.size() >= fewest) return;
  const std::string hint = seeds.size() == 1 ? fmt::format("; for that many seeds, give 1..{}", seeds.number(0)) : "";
  throw BadInput(fmt::format("--seeds: {} can show nothing, however large the difference: it takes {}{}{}",
                             count_of_text(seeds.size(), "seed"), fewest,
                             measures > 1 ? fmt::format(" for the {} measures that are unequal here", measures) : "",
                             seeds.number(0) >= fewest ? hint : ""));
}

std::string conclusion(const Comparison& comparison) {
  const std::string seeds = count_of_text(comparison.seeds, "seed");
  if (comparison.identical_seeds == comparison.seeds) {
    return fmt::format("No evidence of a difference: on all {} the two end in the very same state.\n", seeds);
  }
  if (!comparison.differs) {
    return fmt::format(
        "No evidence of a difference at the 5% level, on {}.\n"
        "One within the intervals may still exist; more seeds would narrow them.\n",
        seeds);
  }
  const auto count = std::ranges::count(comparison.measures, true, &Contrast::differs);
  return fmt::format("A and B differ at the 5% level in {} of {}, on {}.\n", count,
                     count_of_text(std::ssize(comparison.measures), "measure"), seeds);
}

}  // namespace

Comparison compare(const Variant& a, const Variant& b, const Values& seeds, std::span<const std::string> metrics,
                   i64 jobs, const Progress& progress) {
  if (seeds.size() > most_runs / 2) throw BadInput(fmt::format("more than the limit of {} runs", most_runs));
  require_enough_seeds(seeds, 1);
  Manifest manifest = metrics.empty() ? common_ground(a, b) : Manifest{};
  std::vector<Quantity> quantities = metrics.empty() ? main_quantities(manifest) : std::vector<Quantity>{};
  for (const std::string& name : metrics) {
    const std::string known(known_metric(a, b, name));
    if (std::ranges::find(manifest.metrics, known) != manifest.metrics.end()) continue;
    quantities.push_back({.name = known, .columns = {manifest.metrics.size()}});
    manifest.metrics.push_back(quantities.back().name);
  }
  if (!metrics.empty()) manifest.metrics.emplace_back("events.refused");
  const std::size_t refusals = refusals_column(manifest);

  const auto run_pair = [&, meters = std::array{RunMeter(manifest), RunMeter(manifest)}](i64 index) mutable {
    return std::pair{meters[0].run(a, seeds.number(index)), meters[1].run(b, seeds.number(index))};
  };
  Comparison comparison{.seeds = seeds.size()};
  std::vector<Pairs> pairs(quantities.size());
  progress(0, 2 * seeds.size());
  run_in_order(seeds.size(), jobs, run_pair, [&](i64 index, const std::pair<Measured, Measured>& runs) {
    const auto& [first, second] = runs;
    comparison.identical_seeds += first.hash == second.hash ? 1 : 0;
    comparison.refusing_runs_a += first.numbers[refusals] > 0 ? 1 : 0;
    comparison.refusing_runs_b += second.numbers[refusals] > 0 ? 1 : 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [in_a, in_b] = std::pair{quantities[i].of(first, 0), quantities[i].of(second, 1)};
      if (in_a && in_b) pairs[i].add(*in_a, *in_b);
    }
    progress(2 * (index + 1), 2 * seeds.size());
  });
  comparison.measures = judge(quantities, pairs);
  comparison.differs = std::ranges::any_of(comparison.measures, &Contrast::differs);
  require_enough_seeds(seeds, std::ranges::count_if(pairs, [](const Pairs& each) { return each.unequal() > 0; }));
  return comparison;
}

std::string comparison_text(const Comparison& comparison) {
  Table unequal{{"", "A", "B", "B - A (95% interval)", "adjusted p"}};
  Table equal;
  for (const Contrast& each : comparison.measures) {
    const bool is_rate = each.is_rate;
    if (each.unequal_seeds == 0) {
      equal.push_back({number_text(each.a, is_rate), each.name});
      continue;
    }
    const std::string_view finding = each.difference > 0 ? "higher in B" : "lower in B";
    unequal.push_back(
        {each.name, number_text(each.a, is_rate), number_text(each.b, is_rate),
         (each.difference > 0 ? "+" : "") + estimate_text({each.difference, each.low, each.high}, is_rate),
         each.adjusted_p < 0.001 ? "<0.001" : fmt::format("{:.3f}", each.adjusted_p),
         std::string(each.differs ? finding : "no evidence")});
  }
  std::string refusals;
  for (const auto& [runs, side] :
       {std::pair{comparison.refusing_runs_a, " of A"}, {comparison.refusing_runs_b, " of B"}}) {
    if (runs > 0) refusals += paragraph(refusals_text(runs, comparison.seeds, side));
  }
  return (unequal.size() > 1 ? table_text(unequal) + '\n' : "") +
         (equal.empty() ? "" : "Equal on every seed:\n" + table_text(equal, "  ") + '\n') + conclusion(comparison) +
         refusals;
}

}  // namespace undercroft::lab
