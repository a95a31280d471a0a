#include "proto/scenario/expectations.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/rules/command.hpp"
#include "core/rules/refusal.hpp"
#include "proto/json/shapes.hpp"

namespace undercroft {
namespace {

using AllRules = std::span<const std::shared_ptr<const Rules>>;
using Names = std::vector<std::string_view>;

void check_name(const std::optional<std::string>& name, std::string_view what, std::span<const std::string_view> known,
                const Place& place) {
  if (!name || known.empty()) return;
  if (std::ranges::none_of(known, [&](std::string_view each) { return same_name(each, *name); })) {
    place.report(unknown_name(what, *name, known));
  }
}

enum class Subject : u8 { species, family, state, skill };

Names names_in_rules(AllRules all, Subject subject) {
  std::set<std::string_view> found;
  for (const auto& rules : all) {
    for (const Kind& kind : rules->kinds) {
      if (subject == Subject::species) found.insert(kind.name);
      if (subject == Subject::family) found.insert(kind.family);
      if (subject == Subject::skill) {
        for (const auto& skill : kind.skills) found.insert(skill.first);
      } else if (subject == Subject::state) {
        for (const CompiledState& state : kind.states) found.insert(state.name);
      }
    }
  }
  return {found.begin(), found.end()};
}

// A text that events of some type have, and the values that it can take. With none listed, it can take any.
struct EventText {
  std::string_view key;
  std::string_view what;
  Names values;
};

template <NamedEnum E>
Names all_of_enum() {
  return {enum_names<E>.begin(), enum_names<E>.end()};
}

std::vector<EventText> texts_of(EventType type, AllRules rules) {
  const auto named = [&](Subject subject) { return names_in_rules(rules, subject); };
  Names ops;
  switch (type) {
    case EventType::birth:
      return {{"cause", "cause", all_of_enum<BirthCause>()}};
    case EventType::death:
      return {{"cause", "cause", all_of_enum<DeathCause>()}};
    case EventType::transform:
      return {{"from", "species", named(Subject::species)},
              {"to", "species", named(Subject::species)},
              {"cause", "cause", {"matured", "poked"}}};
    case EventType::state:
      return {{"from", "state", named(Subject::state)}, {"to", "state", named(Subject::state)}, {"reason"}};
    case EventType::no_path:
      return {{"name", "state", named(Subject::state)}};
    case EventType::attack:
    case EventType::skill:
      return {{"name", "skill", named(Subject::skill)}};
    case EventType::exchange:
      return {{"name", "resource", all_of_enum<Resource>()}};
    case EventType::upgrade:
    case EventType::extinction:
      return {{"name", "family", named(Subject::family)}};
    case EventType::outcome:
      return {{"name", "outcome", all_of_enum<Outcome>()}};
    case EventType::suppressed:
      return {{"reason", "reason", all_of_enum<Refusal>()}};
    case EventType::refused:
      for_each_alternative<Command>([&]<class Each>(std::type_identity<Each>) { ops.push_back(Each::name); });
      return {{"name", "command", ops}, {"reason", "reason", all_of_enum<Refusal>()}};
    default:
      return {};
  }
}

void check_pattern(const EventPattern& pattern, AllRules rules, const Place& place) {
  std::vector<EventText> texts = texts_of(pattern.type, rules);
  const Names species = names_in_rules(rules, Subject::species);
  texts.insert(texts.end(), {{"species", "species", species}, {"target_species", "species", species}});
  for_each_field<EventPattern>([&]<class F>(const F& each) {
    if constexpr (std::same_as<typename F::Type, std::optional<std::string>>) {
      // An empty text matches an event that lacks it, such as an attack with no skill.
      if ((pattern.*each.member).value_or("").empty()) return;
      const auto text = std::ranges::find(texts, each.name, &EventText::key);
      if (text != texts.end()) return check_name(pattern.*each.member, text->what, text->values, place / each.name);
      (place / each.name)
          .report(fmt::format("no {} event has this; its texts are {}", name_of(pattern.type),
                              fmt::join(texts | std::views::transform(&EventText::key), ", ")));
    }
  });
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
  check_pattern(*expectation.event, rules, place / "event");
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
  const std::optional<Tick> only = expectation.event->tick;
  return {std::max(from, only.value_or(0)), std::min(by, only.value_or(never))};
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
