#include "proto/scenario/expectations.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/rules/compile_mechanics.hpp"

namespace undercroft {
namespace {

using AllRules = std::span<const std::shared_ptr<const Rules>>;

void check_name(const std::optional<std::string>& name, std::string_view what, std::span<const std::string_view> known,
                const Place& place) {
  if (!name || known.empty()) return;
  if (std::ranges::none_of(known, [&](std::string_view each) { return same_name(each, *name); })) {
    place.report(unknown_name(what, *name, known));
  }
}

void check_numeric_bounds(const Expectation& expectation, const Place& place) {
  if (expectation.equals && !std::holds_alternative<i64>(*expectation.equals)) {
    (place / "equals").report("expected a whole number, with no quotes");
  }
  if (expectation.equals && (expectation.min || expectation.max)) {
    (place / "equals").report(R"(give either "equals", or "min" and "max")");
  }
  if (expectation.min && expectation.max && *expectation.min > *expectation.max) {
    (place / "min").report(fmt::format("it is above the \"max\" of {}", *expectation.max));
  }
}

void check_text_bounds(const Expectation& expectation, const Metric& metric, const Place& place) {
  const auto* text = expectation.equals ? std::get_if<std::string>(&*expectation.equals) : nullptr;
  if (expectation.min || expectation.max) {
    (place / (expectation.min ? "min" : "max")).report(fmt::format("{} is a text; use \"equals\"", metric.name));
  } else if (text == nullptr) {
    (place / "equals").report(fmt::format("{} is a text; put it in double quotes", metric.name));
  } else if (metric.measure == Measure::outcome) {
    check_name(*text, "outcome", enum_names<Outcome>, place / "equals");
  }
}

const Metric* find_metric(std::string_view name, AllRules all, const Place& place) {
  for (const auto& rules : all) {
    if (const Metric* metric = rules->find_metric(name)) return metric;
  }
  return all.empty() ? nullptr : all.back()->find_metric(name, place);
}

void check_metric(const Expectation& expectation, AllRules rules, const Place& place) {
  const Metric* metric = find_metric(expectation.metric, rules, place / "metric");
  if (!expectation.equals && !expectation.min && !expectation.max) {
    place.report(R"(it needs "equals", "min" or "max")");
  } else if (metric != nullptr) {
    metric->is_text() ? check_text_bounds(expectation, *metric, place) : check_numeric_bounds(expectation, place);
  }
  if ((expectation.from || expectation.by) && !expectation.is_at(Moment::always) && !expectation.is_at(Moment::ever)) {
    (place / (expectation.from ? "from" : "by")).report(R"(it needs an event, or "at" to be "always" or "ever")");
  }
}

void check_event(const Expectation& expectation, AllRules rules, const Place& place) {
  std::vector<const Rules*> plain;
  for (const auto& each : rules) plain.push_back(each.get());
  check_pattern(*expectation.event, plain, false, place / "event");
  check_numeric_bounds(expectation, place);
  if (!expectation.is_at(Moment::end) && !expectation.is_at(Moment::ever)) {
    (place / "at").report(R"(events are counted between "from" and "by"; for one tick, give the event a "tick")");
  }
}

void check_shares(const Expectation& expectation, const Place& place) {
  if (!expectation.seeds && (expectation.min_percent || expectation.max_percent)) {
    (place / (expectation.min_percent ? "min_percent" : "max_percent")).report(R"(it needs "seeds")");
  }
  if (expectation.min_percent.value_or(0) > expectation.max_percent.value_or(100)) {
    (place / "min_percent").report(fmt::format("it is above the \"max_percent\" of {}", *expectation.max_percent));
  }
}

}  // namespace

std::pair<Tick, Tick> window_of(const Expectation& expectation) {
  if (const Tick* tick = std::get_if<Tick>(&expectation.at)) return {*tick, *tick};
  const Tick from = expectation.from.value_or(0);
  const Tick by = expectation.by.value_or(never);
  if (!expectation.event) return expectation.is_at(Moment::end) ? std::pair{never, never} : std::pair{from, by};
  const Interval only = expectation.event->tick ? Interval::of(*expectation.event->tick) : Interval{};
  return {std::max(from, only.least), std::min(by, only.most)};
}

void check_expectation(const Expectation& expectation, AllRules rules, const Place& place) {
  if (expectation.metric.empty() != expectation.event.has_value()) {
    place.report(R"(it needs either a "metric" or an "event")");
  } else if (expectation.event) {
    check_event(expectation, rules, place);
  } else {
    check_metric(expectation, rules, place);
  }
  if (expectation.from && expectation.by && *expectation.from > *expectation.by) {
    (place / "from").report(fmt::format("it is after the \"by\" of {}", *expectation.by));
  }
  check_shares(expectation, place);
}

}  // namespace undercroft
