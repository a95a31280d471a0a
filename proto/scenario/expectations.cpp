#include "proto/scenario/expectations.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/game/views.hpp"
#include "core/rules/compile_mechanics.hpp"
#include "proto/json/shapes.hpp"

namespace undercroft {
namespace {

using AllRules = std::span<const std::shared_ptr<const Rules>>;

void check_name(const std::optional<std::string>& name, std::string_view what, std::span<const std::string_view> known,
                const JsonPath& place) {
  if (!name || known.empty()) return;
  if (std::ranges::none_of(known, [&](std::string_view each) { return same_name(each, *name); })) {
    place.report(unknown_name(what, *name, known));
  }
}

void check_numeric_bounds(const Expectation& expectation, const JsonPath& place) {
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

// What a metric, or a creature's or cell's field, holds.
struct ValueKind {
  bool is_text = false;
  std::string_view what;
  std::vector<std::string_view> choices;  // With none, any text will do.
};

void check_text_bounds(const Expectation& expectation, const ValueKind& kind, const JsonPath& place) {
  const auto* text = expectation.equals ? std::get_if<std::string>(&*expectation.equals) : nullptr;
  if (expectation.min || expectation.max) {
    (place / (expectation.min ? "min" : "max")).report(fmt::format("{} is a text; use \"equals\"", kind.what));
  } else if (text == nullptr) {
    (place / "equals").report(fmt::format("{} is a text; put it in double quotes", kind.what));
  } else if (expectation.is_at(Moment::mean) || !(expectation.minus + expectation.percent_of).empty()) {
    (place / "metric").report(fmt::format("{} is a text, which cannot be reckoned with", kind.what));
  } else {
    check_name(*text, kind.what, kind.choices, place / "equals");
  }
}

std::vector<std::string_view> names_in_use(AllRules all, bool of_states) {
  std::set<std::string_view> found;
  for (const auto& rules : all) {
    for (const Kind& kind : rules->kinds) {
      if (!of_states) found.insert(kind.name);
      for (std::size_t i = 0; of_states && i < kind.states.size(); ++i) found.insert(kind.states[i].name);
    }
  }
  return {found.begin(), found.end()};
}

template <class View>
std::optional<ValueKind> kind_of_field(std::string_view name, AllRules rules, const JsonPath& place) {
  std::optional<ValueKind> kind;
  std::vector<std::string_view> known;
  for_each_field<View>([&]<class F>(const F& each) {
    using Type = typename F::Type;
    if constexpr (Whole<Type> || NamedEnum<Type> || std::same_as<Type, std::string_view>) {
      if (!same_name(known.emplace_back(each.name), name)) return;
      kind = {!Whole<Type>, each.name};
      if constexpr (NamedEnum<Type>) kind->choices.assign(enum_names<Type>.begin(), enum_names<Type>.end());
      if (each.name == "state" || each.name == "species") kind->choices = names_in_use(rules, each.name == "state");
    }
  });
  if (!kind)
    place.report(unknown_name(std::same_as<View, CellView> ? "field of a cell" : "field of a creature", name, known));
  return kind;
}

const Metric* find_metric(std::string_view name, AllRules all, const JsonPath& place) {
  for (const auto& rules : all) {
    if (const Metric* metric = rules->find_metric(name)) return metric;
  }
  return all.empty() ? nullptr : all.back()->find_metric(name, place);
}

std::optional<ValueKind> kind_of_value(const Expectation& expectation, AllRules rules, const JsonPath& place) {
  if (expectation.id) return kind_of_field<CreatureView>(expectation.metric, rules, place);
  if (expectation.x) return kind_of_field<CellView>(expectation.metric, rules, place);
  const Metric* const metric = find_metric(expectation.metric, rules, place);
  if (metric == nullptr) return std::nullopt;
  ValueKind kind{metric->is_text(), metric->name};
  if (metric->measure == Measure::outcome) kind.choices.assign(enum_names<Outcome>.begin(), enum_names<Outcome>.end());
  return kind;
}

void check_metric(const Expectation& expectation, AllRules rules, const JsonPath& place) {
  const std::optional<ValueKind> kind = kind_of_value(expectation, rules, place / "metric");
  if (!expectation.equals && !expectation.min && !expectation.max) {
    place.report(R"(it needs "equals", "min" or "max")");
  } else if (kind) {
    kind->is_text ? check_text_bounds(expectation, *kind, place) : check_numeric_bounds(expectation, place);
  }
}

void check_second_metric(const Expectation& expectation, AllRules rules, const JsonPath& place) {
  for (const auto& [key, name] : {std::pair{"minus", &expectation.minus}, {"percent_of", &expectation.percent_of}}) {
    const Metric* const metric = name->empty() ? nullptr : find_metric(*name, rules, place / key);
    if (metric != nullptr && metric->is_text())
      (place / key).report(fmt::format("{} is a text, not a number", metric->name));
  }
  if (!expectation.minus.empty() && !expectation.percent_of.empty())
    (place / "minus").report(R"(give either "minus" or "percent_of")");
}

void check_conditions(const Expectation& expectation, const Rules& rules, const JsonPath& place) {
  if (expectation.species) compile_group(rules, *expectation.species, false, place / "species");
  if (expectation.when) compile_probe(rules, *expectation.when, expectation.id || expectation.species, place / "when");
}

void check_count(const Expectation& expectation, AllRules all, const JsonPath& place) {
  check_numeric_bounds(expectation, place);
  const auto fits = [&](const std::shared_ptr<const Rules>& rules) {
    Mistakes mistakes;
    check_conditions(expectation, *rules, JsonPath(mistakes));
    return mistakes.empty();
  };
  if (!all.empty() && std::ranges::none_of(all, fits)) check_conditions(expectation, *all.back(), place);
}

void check_subject(const Expectation& expectation, const JsonPath& place) {
  const bool counts = expectation.species || expectation.when;
  if (expectation.x.has_value() != expectation.y.has_value())
    (place / (expectation.x ? "x" : "y")).report(R"(a cell needs both "x" and "y")");
  if (expectation.event && (expectation.id || expectation.x || counts)) {
    place.report(R"("id", "x", "y" and "species" go inside an "event", which takes no "when")");
  } else if (!expectation.metric.empty() && (counts || (expectation.id && expectation.x))) {
    (place / "metric")
        .report(R"(it is read of the world, of an "id", or of "x" and "y"; "species" and "when" count instead)");
  }
  if (expectation.metric.empty() && !(expectation.minus + expectation.percent_of).empty()) {
    (place / (expectation.minus.empty() ? "percent_of" : "minus")).report(R"(it needs a "metric")");
  }
  if ((expectation.from || expectation.by) && !expectation.event &&
      (expectation.is_at(Moment::end) || std::holds_alternative<Tick>(expectation.at))) {
    (place / (expectation.from ? "from" : "by"))
        .report(R"(it needs an event, or "at" to be "always", "ever" or "mean")");
  }
}

void check_event(const Expectation& expectation, AllRules rules, const JsonPath& place) {
  std::vector<const Rules*> plain;
  for (const auto& each : rules) plain.push_back(each.get());
  check_pattern(*expectation.event, plain, false, place / "event");
  check_numeric_bounds(expectation, place);
  if (!expectation.is_at(Moment::end) && !expectation.is_at(Moment::ever)) {
    (place / "at").report(R"(events are counted between "from" and "by"; for one tick, give the event a "tick")");
  }
}

void check_shares(const Expectation& expectation, const JsonPath& place) {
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

void check_expectation(const Expectation& expectation, AllRules rules, const JsonPath& place) {
  const bool counts = expectation.species || expectation.when || expectation.id;
  if (expectation.event ? !expectation.metric.empty() : expectation.metric.empty() && !counts) {
    place.report(R"(it needs either a "metric" or an "event", or else "species", "id" or "when")");
  } else if (expectation.event) {
    check_event(expectation, rules, place);
  } else if (expectation.metric.empty()) {
    check_count(expectation, rules, place);
  } else {
    check_metric(expectation, rules, place);
    check_second_metric(expectation, rules, place);
  }
  check_subject(expectation, place);
  if (expectation.from && expectation.by && *expectation.from > *expectation.by) {
    (place / "from").report(fmt::format("it is after the \"by\" of {}", *expectation.by));
  }
  check_shares(expectation, place);
}

}  // namespace undercroft
