#include "server/batch/verdict.hpp"

#include <fmt/format.h>

#include "proto/json/metrics.hpp"
#include "proto/json/write.hpp"

namespace undercroft {
namespace {

std::string bounds_in_words(const Expectation& expectation) {
  const auto& [min, max] = std::tie(expectation.min, expectation.max);
  if (expectation.equals) {
    const auto* text = std::get_if<std::string>(&*expectation.equals);
    return text != nullptr ? to_json(*text) : to_text(*expectation.equals);
  }
  if (min && max) return fmt::format("from {} to {}", *min, *max);
  return max ? fmt::format("at most {}", *max) : fmt::format("at least {}", min.value_or(1));
}

std::string time_in_words(const Expectation& expectation) {
  if (const Tick* tick = std::get_if<Tick>(&expectation.at)) return fmt::format(" at tick {}", *tick);
  std::string words;
  if (!expectation.event) {
    if (expectation.is_at(Moment::end)) return " at the end";
    words = expectation.is_at(Moment::always) ? " at every tick"
            : expectation.is_at(Moment::ever) ? " at some tick"
                                              : " on average";
  }
  if (expectation.from) words += fmt::format(" from tick {}", *expectation.from);
  if (expectation.by) words += fmt::format(" up to tick {}", *expectation.by);
  return words;
}

std::string subject_in_words(const Expectation& expectation) {
  if (expectation.event) return "the count of " + to_json<Defaults::omitted>(*expectation.event);
  const std::string creature = expectation.id ? fmt::format("creature {}", *expectation.id) : "";
  const std::string cell =
      expectation.x && expectation.y ? fmt::format("cell {},{}", *expectation.x, *expectation.y) : "";
  if (expectation.metric.empty()) {
    const std::string who = expectation.id ? creature : expectation.species ? to_json(*expectation.species) : "";
    return fmt::format("the count of {}{}{}",
                       !who.empty()   ? who
                       : cell.empty() ? "the world"
                                      : cell,
                       who.empty() || cell.empty() ? "" : " on " + cell,
                       expectation.when ? " with " + to_json<Defaults::omitted>(*expectation.when) : "");
  }
  std::string words = expectation.metric + (creature.empty() && cell.empty() ? "" : " of " + creature + cell);
  if (!expectation.minus.empty()) words += " minus " + expectation.minus;
  return expectation.percent_of.empty() ? words : words + " as a percentage of " + expectation.percent_of;
}

std::string share_in_words(const Expectation& expectation) {
  if (!expectation.seeds) return "";
  const auto [least, most] = percent_bounds(expectation);
  if (least == 100) return fmt::format(", on all of {} seeds", *expectation.seeds);
  if (most == 100) return fmt::format(", on at least {}% of {} seeds", least, *expectation.seeds);
  if (least == 0) return fmt::format(", on at most {}% of {} seeds", most, *expectation.seeds);
  return fmt::format(", on {}% to {}% of {} seeds", least, most, *expectation.seeds);
}

std::string actual_in_words(const Finding& finding) {
  if (finding.actual) return to_text(*finding.actual);
  return fmt::format("never reached: the run ended at tick {}", finding.tick);
}

// One expectation's findings over the seeds.
struct Score {
  struct Example {
    i64 seed = 0;
    const Finding* finding = nullptr;
  };

  i32 tried = 0;
  i32 held = 0;
  Example first_held;
  Example first_broken;

  void add(i64 seed, const Finding& finding) {
    ++tried;
    held += finding.holds ? 1 : 0;
    Example& example = finding.holds ? first_held : first_broken;
    if (example.finding == nullptr) example = {seed, &finding};
  }
};

}  // namespace

std::pair<i32, i32> percent_bounds(const Expectation& expectation) {
  return {expectation.min_percent.value_or(expectation.max_percent ? 0 : 100), expectation.max_percent.value_or(100)};
}

i32 count_seeds(const Scenario& scenario) {
  i32 most = 1;
  for (const Expectation& expectation : scenario.expect) most = std::max(most, expectation.seeds.value_or(1));
  return most;
}

TrialOptions nth_trial(i64 first_seed, i32 nth) {
  return {.seed = (first_seed + nth) & limits::safe_integer,
          .judges = [nth](const Expectation& expectation) { return nth < expectation.seeds.value_or(1); },
          .stops_once_decided = true};
}

std::string in_words(const Expectation& expectation) {
  return subject_in_words(expectation) + " to be " + bounds_in_words(expectation) + time_in_words(expectation) +
         share_in_words(expectation);
}

std::vector<Failure> find_failures(std::span<const Expectation> expect, std::span<const SeedFindings> trials) {
  std::vector<Score> scores(expect.size());
  for (const auto& [seed, findings] : trials) {
    for (const Finding& finding : findings) scores[finding.index].add(seed, finding);
  }
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const Score& score = scores[i];
    const Expectation& expectation = expect[i];
    const auto [least, most] = percent_bounds(expectation);
    const bool too_few = 100 * score.held < least * score.tried;
    if (!too_few && 100 * score.held <= most * score.tried) continue;
    const auto [seed, finding] = too_few ? score.first_broken : score.first_held;
    std::string actual = actual_in_words(*finding);
    if (expectation.seeds)
      actual = fmt::format("held on {} of {} seeds; on this one, {}", score.held, score.tried, actual);
    failures.push_back({fmt::format("/expect/{}", i), expectation.note, seed, finding->tick, in_words(expectation),
                        actual, i, finding->actual.has_value()});
  }
  return failures;
}

void write_result(JsonWriter& out, const Trial& trial, std::span<const Failure> failures) {
  write_value(out, RunResult{trial.seed(), {&trial.simulation()}, failures.empty(), failures});
}

}  // namespace undercroft
