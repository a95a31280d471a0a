#include "server/batch/judge.hpp"

#include <algorithm>

#include "core/world/matching.hpp"
#include "proto/scenario/expectations.hpp"

namespace undercroft {
namespace {

// The least and the most that a number may be.
std::pair<i64, i64> bounds(const Expectation& expectation) {
  if (const i64* exact = expectation.equals ? std::get_if<i64>(&*expectation.equals) : nullptr) return {*exact, *exact};
  const i64 lowest = expectation.event && !expectation.max ? 1 : std::numeric_limits<i64>::min();
  return {expectation.min.value_or(lowest), expectation.max.value_or(std::numeric_limits<i64>::max())};
}

bool satisfies(const MetricValue& value, const Expectation& expectation) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    return expectation.equals && same_name(*text, to_text(*expectation.equals));
  }
  const auto [least, most] = bounds(expectation);
  return least <= std::get<i64>(value) && std::get<i64>(value) <= most;
}

// Reads each metric once at a tick, however many expectations name it: some cost a pass over the map.
class Readings {
 public:
  MetricValue read(Gauge& gauge, const Simulation& simulation) {
    const auto [found, is_new] = values_.try_emplace(gauge.name());
    if (is_new) found->second = gauge.read(simulation);
    return found->second;
  }

 private:
  Named<MetricValue> values_;
};

}  // namespace

Tick last_tick_of(const Expectation& expectation) { return window_of(expectation).second; }

Judge::Judge(std::span<const Expectation> expectations, const std::function<bool(const Expectation&)>& judges) {
  for (std::size_t i = 0; judges && i < expectations.size(); ++i) {
    const Expectation& expectation = expectations[i];
    if (!judges(expectation)) continue;
    const auto [from, by] = window_of(expectation);
    waiting_.push_back({&expectation, from, by, Gauge(expectation.metric), {.index = i}});
    if (expectation.event) events_ |= bit_of(expectation.event->type);
  }
  std::ranges::sort(waiting_, std::greater{}, &Case::from);
}

bool Judge::Case::record(MetricValue value, Tick tick) {
  finding.holds = satisfies(value, *expectation);
  finding.tick = tick;
  finding.actual = std::move(value);
  return finding.holds;
}

bool Judge::Case::look(const Simulation& simulation, std::span<const Event> events) {
  count += std::ranges::count_if(
      events, [&](const Event& event) { return matches(*expectation->event, event, *simulation.rules()); });
  const i64 most = bounds(*expectation).second;
  const bool holds = record(count, simulation.tick());
  return count > most || (holds && most == std::numeric_limits<i64>::max());
}

void Judge::look(const Simulation& simulation, std::span<const Event> events) {
  while (!waiting_.empty() && waiting_.back().from <= simulation.tick()) {
    open_.push_back(std::move(waiting_.back()));
    waiting_.pop_back();
  }
  Readings readings;
  const Tick tick = simulation.tick();
  std::erase_if(open_, [&](Case& open) {
    const Expectation& expectation = *open.expectation;
    const bool is_certain =
        expectation.event ? open.look(simulation, events)
                          : open.record(readings.read(open.gauge, simulation), tick) == expectation.is_at(Moment::ever);
    const bool is_settled = is_certain || tick >= open.by;
    if (is_settled) settled_.push_back(std::move(open.finding));
    return is_settled;
  });
}

std::vector<Finding> Judge::conclude(const Simulation& simulation) {
  std::vector<Finding> findings = settled_;
  for (const Case& open : open_) {
    // After an outcome nothing more can happen, but a run that only ran out of ticks has not seen the whole window.
    const bool is_unproven = open.finding.holds && open.by != never && simulation.outcome() == Outcome::undecided;
    findings.push_back(is_unproven ? Finding{.index = open.finding.index, .tick = simulation.tick()} : open.finding);
  }
  Readings readings;
  for (Case& waiting : waiting_) {
    waiting.finding.tick = simulation.tick();
    if (waiting.from == never) waiting.record(readings.read(waiting.gauge, simulation), simulation.tick());
    findings.push_back(waiting.finding);
  }
  std::ranges::sort(findings, {}, &Finding::index);
  return findings;
}

}  // namespace undercroft
