#include "server/batch/judge.hpp"

#include <algorithm>
#include <cmath>

#include "core/world/matching.hpp"
#include "proto/scenario/expectations.hpp"

namespace undercroft {
namespace {

bool satisfies(const MetricValue& value, const Expectation& expectation) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    return expectation.equals && same_name(*text, to_text(*expectation.equals));
  }
  const auto [least, most] = bounds_of(expectation);
  return least <= std::get<i64>(value) && std::get<i64>(value) <= most;
}

// The nearest whole number that is within the bounds just if the fraction is.
i64 whole_for(long double value, const Expectation& expectation) {
  const auto [least, most] = bounds_of(expectation);
  const i64 nearest = std::llround(value);
  if (value > static_cast<long double>(most)) return std::max(nearest, most + 1);
  return value < static_cast<long double>(least) ? std::min(nearest, least - 1) : nearest;
}

}  // namespace

std::pair<i64, i64> bounds_of(const Expectation& expectation) {
  if (const i64* exact = expectation.equals ? std::get_if<i64>(&*expectation.equals) : nullptr) return {*exact, *exact};
  const i64 lowest = expectation.metric.empty() && !expectation.max ? 1 : std::numeric_limits<i64>::min();
  return {expectation.min.value_or(lowest), expectation.max.value_or(std::numeric_limits<i64>::max())};
}

Judge::Judge(std::span<const Expectation> expectations, const std::function<bool(const Expectation&)>& judges) {
  for (std::size_t i = 0; judges && i < expectations.size(); ++i) {
    const Expectation& expectation = expectations[i];
    if (!judges(expectation)) continue;
    const auto [from, by] = window_of(expectation);
    waiting_.push_back({&expectation, from, by, Probe(expectation), {.index = i}});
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
  for (const Event& event : events) {
    if (!matches(*expectation->event, event, *simulation.rules())) continue;
    ++count;
    finding.id = event.id;
    finding.cell = {event.x, event.y};
  }
  const i64 most = bounds_of(*expectation).second;
  const bool holds = record(count, simulation.tick());
  return count > most || (holds && most == std::numeric_limits<i64>::max());
}

bool Judge::Case::read(const Simulation& simulation, MetricCache& metrics) {
  Probe::Result result = probe.read(simulation, metrics);
  finding.id = result.id;
  finding.cell = result.cell;
  const bool is_mean = expectation->is_at(Moment::mean);
  const i64* const number = std::get_if<i64>(&result.value);
  if (number != nullptr && (is_mean || result.divisor != 1)) {
    const long double value = static_cast<long double>(*number) / static_cast<long double>(result.divisor);
    sum += value;
    result.value = whole_for(is_mean ? sum / static_cast<long double>(++count) : value, *expectation);
  }
  const bool has_no_number = std::holds_alternative<std::string>(result.value);
  const bool holds = record(std::move(result.value), simulation.tick());
  return is_mean ? has_no_number : holds == expectation->is_at(Moment::ever);
}

void Judge::look(const Simulation& simulation, std::span<const Event> events) {
  while (!waiting_.empty() && waiting_.back().from <= simulation.tick()) {
    open_.push_back(std::move(waiting_.back()));
    waiting_.pop_back();
  }
  MetricCache metrics;
  const Tick tick = simulation.tick();
  std::erase_if(open_, [&](Case& open) {
    const bool is_certain = open.expectation->event ? open.look(simulation, events) : open.read(simulation, metrics);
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
  MetricCache metrics;
  for (Case& waiting : waiting_) {
    waiting.finding.tick = simulation.tick();
    if (waiting.from == never) waiting.read(simulation, metrics);
    findings.push_back(waiting.finding);
  }
  std::ranges::sort(findings, {}, &Finding::index);
  return findings;
}

}  // namespace undercroft
