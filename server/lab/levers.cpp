// Every proposal runs on two seeds. The best overall, and the best for each target, then run on the rest.
#include "server/lab/levers.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "server/batch/bad_input.hpp"

namespace undercroft::lab {
namespace {

constexpr std::size_t screening_seeds = 2;
constexpr std::size_t finalists_overall = 5;
constexpr std::string_view game_target = "the game";

// `lasted_ticks` is a sum over the seeds here.
struct TriedLever {
  Lever lever;
  Variant variant;
  std::size_t seeds = 0;
};

class LeverSearch {
 public:
  LeverSearch(const Subject& subject, const Explanation& explanation, std::span<const i64> seeds)
      : trials_{.seeds = {seeds.begin(), seeds.end()}} {
    const Variant own = subject.load();
    Tick last_collapse = 0;
    for (const FamilyReport& report : explanation.families) {
      if (!report.diagnosis) continue;
      trials_.targets.push_back(report.family);
      last_collapse = std::max(last_collapse, report.to_tick);
    }
    families_ = trials_.targets.size();
    const bool is_lost = explanation.outcome == Outcome::heroes_won;
    if (is_lost) trials_.targets.emplace_back(game_target);
    // What outlasts the collapse three times over has been helped, and running on would cost far more.
    trials_.ticks = is_lost ? own.scenario().ticks : std::min(own.scenario().ticks, 3 * last_collapse);

    const std::vector<LeverEffect> none(trials_.targets.size());
    tried_.push_back({{.effects = none}, own});
    for (Lever& lever : propose_levers(*own.blueprint, explanation)) {
      lever.effects = none;
      try {
        Variant variant = subject.load({lever.set});
        tried_.push_back({std::move(lever), std::move(variant)});
      } catch (const BadInput&) {
        continue;  // The value is out of its range.
      }
    }
    trials_.tried = std::ssize(tried_) - 1;
  }

  LeverTrials run(i64 jobs, const Progress& progress) {
    run_to(std::min(screening_seeds, trials_.seeds.size()), jobs, progress);
    keep_finalists();
    run_to(trials_.seeds.size(), jobs, progress);
    for (TriedLever& each : tried_) {
      for (LeverEffect& effect : each.lever.effects) effect.lasted_ticks /= std::ssize(trials_.seeds);
    }
    trials_.unchanged = tried_.front().lever.effects;
    for (const std::size_t index : ranked(std::nullopt)) {
      const Lever& lever = tried_[index].lever;
      for (std::size_t target = 0; target < lever.effects.size(); ++target) {
        if (!helps(lever.effects[target], trials_.unchanged[target])) continue;
        trials_.best.push_back(lever);
        break;
      }
    }
    return std::move(trials_);
  }

  static bool helps(const LeverEffect& changed, const LeverEffect& unchanged) {
    return changed.saved > unchanged.saved ||
           (changed.saved == unchanged.saved && 4 * changed.lasted_ticks > 5 * unchanged.lasted_ticks);
  }

 private:
  // The indices of the changes, by their effect on one target or on all. Equals stay in the order of their proposal.
  [[nodiscard]] std::vector<std::size_t> ranked(std::optional<std::size_t> target) const {
    std::vector<std::size_t> order;
    for (std::size_t i = 1; i < tried_.size(); ++i) order.push_back(i);
    std::ranges::sort(order, {}, [&](std::size_t index) {
      LeverEffect total;
      for (std::size_t i = 0; const LeverEffect& effect : tried_[index].lever.effects) {
        if (target.value_or(i) == i) total = {total.saved + effect.saved, total.lasted_ticks + effect.lasted_ticks};
        ++i;
      }
      return std::tuple{-total.saved, -total.lasted_ticks, index};
    });
    return order;
  }

  // Of several values for one setting, only the best goes on.
  void keep_finalists() {
    std::set<std::size_t> kept{0};
    std::set<std::string> settings;
    const auto keep = [&](std::size_t index) {
      if (settings.insert(tried_[index].lever.now).second) kept.insert(index);
    };
    for (const std::size_t index : ranked(std::nullopt)) {
      if (settings.size() < finalists_overall) keep(index);
    }
    for (std::size_t target = 0; target < trials_.targets.size() && tried_.size() > 1; ++target)
      keep(ranked(target).front());
    std::vector<TriedLever> finalists;
    for (const std::size_t index : kept) finalists.push_back(std::move(tried_[index]));
    tried_ = std::move(finalists);
  }

  void run_to(std::size_t seeds, i64 jobs, const Progress& progress) {
    std::vector<std::pair<TriedLever*, i64>> runs;
    for (TriedLever& each : tried_) {
      for (; each.seeds < seeds; ++each.seeds) runs.emplace_back(&each, trials_.seeds[each.seeds]);
    }
    const auto work = [&](i64 index) {
      const auto [each, seed] = runs[static_cast<std::size_t>(index)];
      return measure(each->variant, seed);
    };
    run_in_order(std::ssize(runs), jobs, work, [&](i64 index, const std::vector<LeverEffect>& effects) {
      for (std::size_t i = 0; LeverEffect & total : runs[static_cast<std::size_t>(index)].first->lever.effects) {
        total.saved += effects[i].saved;
        total.lasted_ticks += effects[i++].lasted_ticks;
      }
      progress(index + 1, std::ssize(runs));
    });
  }

  [[nodiscard]] std::vector<LeverEffect> measure(const Variant& variant, i64 seed) const {
    std::vector<LeverEffect> effects(trials_.targets.size());
    std::vector<i64> peaks(families_);
    std::vector<Gauge> gauges;
    for (std::size_t i = 0; i < families_; ++i) gauges.emplace_back("family." + trials_.targets[i]);
    const auto observe = [&](const Simulation& simulation, std::span<const Event> /*events*/) {
      for (std::size_t i = 0; i < families_; ++i) {
        const i64 population = std::get<i64>(gauges[i].read(simulation));
        peaks[i] = std::max(peaks[i], population);
        effects[i].saved = population > 0 && !has_collapsed(population, peaks[i]) ? 1 : 0;
        if (population > 0) effects[i].lasted_ticks = simulation.tick();
      }
    };
    try {
      Trial trial = variant.start({.seed = seed, .ticks = trials_.ticks, .observer = observe});
      trial.advance();
      const Simulation& simulation = trial.simulation();
      if (families_ < effects.size())
        effects.back() = {simulation.outcome() == Outcome::heroes_won ? 0 : 1, simulation.tick()};
    } catch (const CannotStart&) {
      return effects;  // A creature is placed where this seed has a wall, which saves nobody.
    }
    // One that an outcome found alive would have gone on.
    for (LeverEffect& effect : effects) effect.lasted_ticks = effect.saved == 1 ? trials_.ticks : effect.lasted_ticks;
    return effects;
  }

  LeverTrials trials_;
  std::size_t families_ = 0;       // The targets that are families come first.
  std::vector<TriedLever> tried_;  // The first changes nothing.
};

}  // namespace

void try_levers(const Subject& subject, Explanation& explanation, std::span<const i64> seeds, i64 jobs,
                const Progress& progress) {
  const LeverTrials& trials = explanation.levers.emplace(LeverSearch(subject, explanation, seeds).run(jobs, progress));
  for (std::size_t target = 0; FamilyReport & report : explanation.families) {
    if (!report.diagnosis) break;
    std::vector<std::tuple<i64, Tick, const Lever*>> helpful;
    for (const Lever& lever : trials.best) {
      const LeverEffect& effect = lever.effects[target];
      if (LeverSearch::helps(effect, trials.unchanged[target]))
        helpful.emplace_back(-effect.saved, -effect.lasted_ticks, &lever);
    }
    std::ranges::sort(helpful);
    for (const auto& each : helpful) report.diagnosis->levers.push_back(std::get<const Lever*>(each)->now);
    ++target;
  }
}

}  // namespace undercroft::lab
