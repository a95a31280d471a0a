// What the events of each type have, so that a filter that could never match is a mistake.
#include <algorithm>

#include "core/rules/compile_mechanics.hpp"
#include "core/rules/refusal.hpp"

namespace undercroft {
namespace {

using AllRules = std::span<const Rules* const>;
using Names = std::vector<std::string_view>;

constexpr EventTypes types_of(std::initializer_list<EventType> types) {
  EventTypes all = 0;
  for (const EventType type : types) all |= bit_of(type);
  return all;
}

// What an event's text names.
enum class Meaning : u8 { anything, listed, species, family, state, skill, status, number, reaction };

// A text that events of some type have, and the values that it can take beside those in the rules.
struct EventText {
  std::string_view key;
  std::string_view what;
  Meaning meaning = Meaning::anything;
  Names values;
};

void add_names(Names& found, const Rules& rules, Meaning meaning) {
  const auto add_keys = [&](Meaning of, const auto& entries) {
    if (meaning != of) return;
    for (const auto& entry : entries) found.emplace_back(entry.first);
  };
  add_keys(Meaning::species, rules.source.species);
  add_keys(Meaning::family, rules.families);
  add_keys(Meaning::state, rules.source.orders);
  if (meaning == Meaning::state) found.emplace_back(played_state);
  add_keys(Meaning::status, rules.source.statuses);
  add_keys(Meaning::number, rules.source.counters);
  for (const Kind& kind : rules.kinds) {
    add_keys(Meaning::state, kind.brain.states);
    add_keys(Meaning::skill, kind.skills);
    add_keys(Meaning::number, kind.vars);
  }
  if (meaning != Meaning::reaction) return;
  for (const CompiledReaction* reaction : rules.all_reactions) found.emplace_back(reaction->name);
}

template <NamedEnum E>
EventText one_of(std::string_view key, std::string_view what) {
  return {key, what, Meaning::listed, {enum_names<E>.begin(), enum_names<E>.end()}};
}

// In an event that a reaction causes, the reaction is the reason, and the usual reason is the cause.
std::vector<EventText> texts_of_refusal() {
  EventText reason = one_of<Refusal>("reason", "reason");
  reason.meaning = Meaning::reaction;
  return {reason, one_of<Refusal>("cause", "cause")};
}

std::vector<EventText> texts_of(EventType type) {
  using enum Meaning;
  std::vector<EventText> texts;
  switch (type) {
    case EventType::move:
      return {{"cause", "cause", listed, {"put"}}};
    case EventType::birth:
      return {one_of<BirthCause>("cause", "cause")};
    case EventType::death:
      return {one_of<DeathCause>("cause", "cause")};
    case EventType::transform:
      return {{"from", "species", species},
              {"to", "species", species},
              {"cause", "cause", listed, {"matured", "poked", "changed"}}};
    case EventType::state:
      return {{"from", "state", state}, {"to", "state", state}, {"reason"}, {"cause"}};
    case EventType::no_path:
      return {{"name", "state", state}};
    case EventType::attack:
    case EventType::skill:
      return {{"name", "skill", skill}};
    case EventType::exchange:
    case EventType::pass:
      return {one_of<Resource>("name", "resource")};
    case EventType::upgrade:
    case EventType::extinction:
      return {{"name", "family", family}};
    case EventType::outcome:
      return {one_of<Outcome>("name", "outcome")};
    case EventType::suppressed:
      return texts_of_refusal();
    case EventType::refused:
      texts = texts_of_refusal();
      texts.push_back({"name", "command", listed, []<class... Each>(const std::variant<Each...>* /*tag*/) {
                         return Names{Each::name...};
                       }(static_cast<const Command*>(nullptr))});
      return texts;
    case EventType::reaction:
      return {{"name", "reaction", reaction}};
    case EventType::give:
      return {{"name", "status", status}, {"cause", "cause", listed, {"renewed"}}};
    case EventType::take:
      return {{"name", "status", status}, {"cause", "cause", listed, {"expired"}}};
    case EventType::change:
      return {{"name", "variable or counter", number, {"nutrient", "mana", "dig_power"}}};
    case EventType::signal:
      return {{"name"}};
    case EventType::say:
      return {{"text"}};
    case EventType::cut:
      return {{"cause", "cause", listed, {"too_deep", "too_much"}}};
    default:
      return {};
  }
}

void check_text(const std::string& value, EventText text, AllRules all, const JsonPath& place) {
  if (text.meaning == Meaning::anything || (text.meaning != Meaning::listed && all.empty())) return;
  for (const Rules* rules : all) add_names(text.values, *rules, text.meaning);
  if (std::ranges::any_of(text.values, [&](std::string_view each) { return same_name(each, value); })) return;
  std::ranges::sort(text.values);
  text.values.erase(std::ranges::unique(text.values).begin(), text.values.end());
  place.report(unknown_name(text.what, value, text.values));
}

// It must make sense under one of the rules.
void check_group(const Group& group, AllRules all, bool has_self, const JsonPath& place) {
  for (const Rules* rules : all) {
    Mistakes mistakes;
    compile_group(*rules, group, has_self, JsonPath(mistakes));
    if (mistakes.empty()) return;
  }
  if (!all.empty()) compile_group(*all.back(), group, has_self, place);
}

}  // namespace

bool has_subject(EventType type) {
  using enum EventType;
  return (bit_of(type) & types_of({dig, upgrade, place_king, wave_start, wave_end, outcome, suppressed})) == 0;
}

bool has_target(EventType type) {
  using enum EventType;
  return (bit_of(type) &
          types_of({birth, death, eat, attack, skill, no_path, reaction, damage, heal, give, take, pass, signal})) != 0;
}

bool has_cell(EventType type) {
  return (bit_of(type) & types_of({EventType::upgrade, EventType::wave_end, EventType::outcome})) == 0;
}

void check_pattern(const EventPattern& pattern, AllRules rules, bool has_self, const JsonPath& place) {
  std::vector<EventText> texts = texts_of(pattern.type);
  const bool has_reactions = std::ranges::any_of(rules, [](const Rules* each) { return !each->all_reactions.empty(); });
  if ((has_reactions || rules.empty()) && std::ranges::find(texts, "reason", &EventText::key) == texts.end()) {
    texts.push_back({"reason", "reaction", Meaning::reaction});
  }
  for_each_field<EventPattern>([&]<class F>(const F& each) {
    const auto& given = pattern.*each.member;
    if constexpr (std::same_as<typename F::Type, std::optional<Group>>) {
      if (given) check_group(*given, rules, has_self, place / each.name);
    } else if constexpr (std::same_as<typename F::Type, std::optional<Wanted>>) {
      if (given) compile_bounds(*given, place / each.name);
    } else if constexpr (std::same_as<typename F::Type, std::optional<std::string>>) {
      // An empty text matches an event that lacks it, such as an attack with no skill.
      if (given.value_or("").empty()) return;
      const auto text = std::ranges::find(texts, each.name, &EventText::key);
      if (text != texts.end()) return check_text(*given, *text, rules, place / each.name);
      std::string message = "no " + std::string(name_of(pattern.type)) + " event has this; its texts are ";
      for (const EventText& other : texts) message.append(other.key).append(", ");
      (place / each.name).report(message + "species, target_species");
    }
  });
}

}  // namespace undercroft
