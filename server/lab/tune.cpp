// A race. Every candidate runs on two seeds; whichever look best run on twice as many, again and again; and those that
// cannot reach a goal drop out. A leader that lasts all the seeds is tried on fresh ones. If none is confirmed, the
// next round draws new candidates, half of them near the best so far.
#include "server/lab/tune.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "server/batch/bad_input.hpp"
#include "server/batch/in_order.hpp"
#include "server/batch/verdict.hpp"
#include "server/lab/confirmation.hpp"
#include "server/lab/search_space.hpp"
#include "server/lab/statistics.hpp"

namespace undercroft::lab {
namespace {

constexpr i64 first_seeds = 2;
constexpr std::size_t leaders_at_once = 2;
constexpr std::size_t parents = 3;
constexpr i64 confirming_batch = 25;
constexpr i64 fresh_seeds_from = 1'000'000;  // Counted from the scenario's seed, as those of the search are.

struct Target : WantedShare {
  Goal goal;

  [[nodiscard]] bool is_beyond(const Estimate& rate) const {
    return 100 * rate.high < static_cast<double>(min_percent) || 100 * rate.low > static_cast<double>(max_percent);
  }
};

std::vector<Target> targets_of(const Variant& variant, i64 percent) {
  std::vector<Target> targets;
  for (const Goal& goal : goals_of(variant.scenario())) {
    const Expectation& expectation = variant.scenario().expect[goal.index];
    const auto [least, most] = percent_bounds(expectation);
    targets.push_back({{expectation.seeds ? least : percent, most}, goal});
  }
  if (!targets.empty()) return targets;
  throw BadInput(variant.name + ": tune needs a goal: an expectation that falls within the run, and is no hash");
}

// As JSON. Watching all along tells how soon a family fails.
std::string survival_of(const Blueprint& blueprint) {
  std::vector<Expectation> expectations;
  for (const Family& family : families_of(blueprint)) {
    if (family.is_placed) expectations.push_back({.at = Moment::always, .metric = family.metric(), .min = 1});
  }
  return to_json<Defaults::omitted>(expectations);
}

// From 0 to 1: how badly a run missed, by how soon it failed or how far off it was. It guides the search where
// nothing succeeds yet.
double gap_of(const Finding& finding, const Scenario& scenario) {
  const Expectation& expectation = scenario.expect[finding.index];
  const i64* actual = finding.actual ? std::get_if<i64>(&*finding.actual) : nullptr;
  if (finding.holds) return 0;
  if (expectation.is_at(Moment::always))
    return 1 - static_cast<double>(finding.tick) / static_cast<double>(scenario.ticks + 1);
  if (actual == nullptr) return 1;
  const i64* exact = expectation.equals ? std::get_if<i64>(&*expectation.equals) : nullptr;
  const i64 bound = exact != nullptr                                ? *exact
                    : expectation.max && *actual > *expectation.max ? *expectation.max
                                                                    : expectation.min.value_or(1);
  const auto [wanted, got] = std::pair{static_cast<double>(bound), static_cast<double>(*actual)};
  return std::abs(wanted - got) / (std::abs(wanted) + std::abs(got) + 1);
}

struct Candidate {
  Choices choices;
  std::vector<i64> held;  // By target.
  i64 first_seed = 0;
  i64 seeds = 0;
  i64 attempt = 0;  // Which confirmation these seeds are, from 1.
  double gaps = 0;
  bool is_out = false;
};

class Search {
 public:
  Search(const Subject& subject, std::span<const Axis> axes, const TuneOptions& options)
      : subject_(&subject), options_(&options), space_(subject, axes) {
    const Variant own = subject.load();
    targets_ = targets_of(own, options.percent);
    first_seed_ = own.scenario().seed;
  }

  Tuning run() {
    for (round_ = 1; round_ <= options_->rounds; ++round_) {
      draw_candidates();
      while (Candidate* finalist = find_finalist()) {
        *finalist = confirm(*finalist);
        if (is_proven(*finalist)) return conclude(*finalist, true);
      }
    }
    return conclude(*ranked(false).front(), false);
  }

 private:
  [[nodiscard]] Candidate blank(Choices choices, i64 first_seed) const {
    return {.choices = std::move(choices), .held = std::vector<i64>(targets_.size()), .first_seed = first_seed};
  }

  // Runs those that are new on their first seeds, and says whether there were any.
  bool enter(std::span<const Choices> all) {
    std::vector<Candidate*> entered;
    for (const Choices& choices : all) {
      if (seen_.insert(choices).second) entered.push_back(&candidates_.emplace_back(blank(choices, first_seed_)));
    }
    extend(entered);
    return !entered.empty();
  }

  void draw_candidates() {
    std::vector<Choices> drawn;
    if (const std::optional<Choices> origin = space_.origin()) drawn.push_back(*origin);
    const std::vector<Candidate*> best = ranked(false);
    const i64 nearby = best.empty() ? 0 : options_->candidates / 2;
    for (i64 i = 0; i < nearby; ++i) {
      const Candidate& parent = *best[static_cast<std::size_t>(i) % std::min(parents, best.size())];
      drawn.push_back(space_.near(parent.choices, 0.5 / static_cast<double>(round_)));
    }
    std::ranges::move(space_.spread(options_->candidates - nearby), std::back_inserter(drawn));
    enter(drawn);
  }

  // The leader, once it has met the goals on all the search's seeds and nothing simpler does as well.
  Candidate* find_finalist() {
    for (std::vector<Candidate*> leaders; !(leaders = ranked(true)).empty();) {
      if (leaders.front()->seeds == options_->search_seeds) {
        if (!enter(space_.simpler(leaders.front()->choices))) return leaders.front();
      } else {
        leaders.resize(std::min(leaders.size(), leaders_at_once));
        extend(leaders);
      }
    }
    return nullptr;
  }

  void extend(std::span<Candidate* const> candidates) {
    const auto doubled = [&](i64 seeds) { return std::min(std::max(first_seeds, 2 * seeds), options_->search_seeds); };
    run_seeds(candidates, doubled, fmt::format("Round {}, {} candidates", round_, candidates_.size()));
    for (Candidate* candidate : candidates) {
      candidate->is_out = candidate->seeds == options_->search_seeds ? !meets_all(*candidate) : is_hopeless(*candidate);
    }
  }

  // Runs fresh seeds until they prove the goals, miss one, or reach their limit. No seed is used twice.
  Candidate confirm(const Candidate& finalist) {
    Candidate fresh = blank(finalist.choices, first_seed_ + fresh_seeds_from + fresh_seeds_used_);
    fresh.attempt = ++confirmations_;
    const i64 most_seeds = std::max<i64>(1000, 10 * options_->confirm_seeds);
    const auto more = [&](i64 seeds) { return seeds == 0 ? options_->confirm_seeds : seeds + confirming_batch; };
    do {
      run_seeds(std::array{&fresh}, more, fmt::format("Confirming, after {} seeds", fresh.seeds));
    } while (meets_all(fresh) && !is_proven(fresh) && fresh.seeds < most_seeds);
    fresh_seeds_used_ += fresh.seeds;
    fresh.is_out = true;
    return fresh;
  }

  void run_seeds(std::span<Candidate* const> candidates, const std::function<i64(i64)>& more_seeds,
                 std::string_view stage) {
    std::vector<std::pair<Candidate*, i64>> runs;
    for (Candidate* each : candidates) {
      for (i64 nth = each->seeds; nth < more_seeds(each->seeds); ++nth) {
        runs.emplace_back(each, (each->first_seed + nth) & limits::safe_integer);
      }
    }
    const auto work = [&, loaded = static_cast<Candidate*>(nullptr), variant = Variant()](i64 index) mutable {
      const auto [candidate, seed] = runs[static_cast<std::size_t>(index)];
      if (std::exchange(loaded, candidate) != candidate)
        variant = subject_->load(space_.assignments(candidate->choices));
      return judge(variant, seed);
    };
    run_in_order(std::ssize(runs), options_->jobs, work,
                 [&](i64 index, const std::vector<std::pair<bool, double>>& results) {
                   Candidate& candidate = *runs[static_cast<std::size_t>(index)].first;
                   for (std::size_t i = 0; const auto& [holds, gap] : results) {
                     candidate.gaps += targets_[i].ideal() == 1 ? gap : 0;
                     candidate.held[i++] += holds ? 1 : 0;
                   }
                   ++candidate.seeds;
                   options_->progress(stage, index + 1, std::ssize(runs));
                 });
    runs_ += std::ssize(runs);
  }

  // For each target, whether it held, and the gap.
  [[nodiscard]] std::vector<std::pair<bool, double>> judge(const Variant& variant, i64 seed) const {
    const Scenario& scenario = variant.scenario();
    const auto judges = [&](const Expectation& expectation) { return is_goal(expectation, scenario); };
    Trial trial = variant.start({.seed = seed, .judges = judges, .stops_once_decided = true});
    trial.advance();
    const std::vector<Finding> findings = trial.findings();
    std::vector<std::pair<bool, double>> results;
    for (const Target& target : targets_) {
      const Finding* found = target.goal.among(findings);
      results.push_back(found == nullptr ? std::pair{false, 1.0} : std::pair{found->holds, gap_of(*found, scenario)});
    }
    return results;
  }

  static double share(const Candidate& candidate, std::size_t target) {
    return static_cast<double>(candidate.held[target]) / static_cast<double>(candidate.seeds);
  }

  [[nodiscard]] bool meets_all(const Candidate& candidate) const {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (!targets_[i].is_met(candidate.held[i], candidate.seeds)) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_proven(const Candidate& candidate) const {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (!targets_[i].is_proven(candidate.held[i], candidate.seeds, candidate.attempt)) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_hopeless(const Candidate& candidate) const {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (targets_[i].is_beyond(estimate_rate(share(candidate, i), candidate.seeds))) return true;
    }
    return false;
  }

  // Nearest to the ideal shares first, then the smallest gaps, then the smallest change.
  std::vector<Candidate*> ranked(bool only_running) {
    std::vector<Candidate*> order;
    for (Candidate& candidate : candidates_) {
      if (!only_running || !candidate.is_out) order.push_back(&candidate);
    }
    std::ranges::sort(order, {}, [&](const Candidate* each) {
      double miss = 0;
      for (std::size_t i = 0; i < targets_.size(); ++i) miss += std::abs(share(*each, i) - targets_[i].ideal());
      return std::tuple{miss, each->gaps / static_cast<double>(each->seeds), space_.distance(each->choices),
                        each->choices};
    });
    return order;
  }

  [[nodiscard]] Tuning conclude(const Candidate& best, bool found) const {
    Tuning tuning{found, space_.assignments(best.choices), space_.patch(best.choices), best.first_seed, best.seeds};
    for (std::size_t i = 0; const Target& target : targets_) {
      const i64 held = best.held[i++];
      tuning.goals.push_back({target.goal.words, target.min_percent, target.max_percent, held,
                              target.is_met(held, best.seeds),
                              best.attempt > 0 && target.is_proven(held, best.seeds, best.attempt)});
    }
    tuning.candidates = std::ssize(candidates_);
    tuning.dropped = std::ranges::count_if(candidates_, [&](const Candidate& each) {
      return each.is_out && each.first_seed == first_seed_ && each.seeds < options_->search_seeds;
    });
    tuning.confirmations = confirmations_;
    tuning.runs = runs_;
    return tuning;
  }

  const Subject* subject_;
  const TuneOptions* options_;
  SearchSpace space_;
  std::vector<Target> targets_;
  i64 first_seed_ = 0;
  std::deque<Candidate> candidates_;
  std::set<Choices> seen_;
  i64 round_ = 0;
  i64 confirmations_ = 0;
  i64 fresh_seeds_used_ = 0;
  i64 runs_ = 0;
};

}  // namespace

Tuning tune(const Subject& subject, std::span<const Axis> axes, const TuneOptions& options) {
  const Variant own = subject.load();
  if (!own.scenario().expect.empty()) return Search(subject, axes, options).run();
  return Search(subject.with("expect=" + survival_of(*own.blueprint)), axes, options).run();
}

}  // namespace undercroft::lab
