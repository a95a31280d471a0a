#include "core/rules/compile_brain.hpp"

#include <algorithm>
#include <type_traits>

namespace undercroft {
namespace {

constexpr std::string_view only_for_heroes = R"(only a hero can do this; set the species' "side" to "hero")";

void add_test(CompiledTransition& transition, const Kind& kind, Test test) {
  const auto bound_hp = [&](bool is_below, i32 hp) {
    if (is_below) transition.most_hp = std::min(transition.most_hp, hp - 1);
    if (!is_below) transition.least_hp = std::max(transition.least_hp, hp);
  };
  switch (test.sense) {
    case Sense::after_ticks:
      transition.after_ticks = test.value;
      break;
    case Sense::hungry:
      bound_hp(test.value != 0, kind.hungry_below_hp);
      break;
    case Sense::hurt:
      bound_hp(test.value != 0, kind.hurt_below_hp);
      break;
    case Sense::hp_at_most:
      bound_hp(true, test.value + 1);
      break;
    case Sense::hp_below_percent:
      bound_hp(true, share_of(kind.max_hp, test.value));
      break;
    case Sense::hp_at_least_percent:
      bound_hp(false, share_of(kind.max_hp, test.value));
      break;
    case Sense::nutrient_at_least:
      transition.least_nutrient = test.value;
      break;
    case Sense::mana_at_least:
      transition.least_mana = test.value;
      break;
    default:
      transition.tests.push_back(std::move(test));
  }
}

bool asks_of_ending(const Test& test) {
  return test.sense == Sense::finished || test.sense == Sense::failed ||
         std::ranges::any_of(test.parts, asks_of_ending);
}

// Whether it could hold only when the behaviour has just ended.
bool needs_ending(const Test& test) {
  if (test.sense == Sense::any) return std::ranges::all_of(test.parts, needs_ending);
  if (test.sense == Sense::all) return std::ranges::any_of(test.parts, needs_ending);
  return (test.sense == Sense::finished || test.sense == Sense::failed) && test.value != 0;
}

std::string in_words(const Conditions& conditions) {
  std::string words;
  const auto add = [&](std::string_view first, std::string_view second = {}) {
    words.append(words.empty() ? "" : " and ").append(first).append(second.empty() ? "" : " ").append(second);
  };
  for_each_field<Conditions>([&]<class F>(const F& field) {
    using T = F::Type;
    const T& value = conditions.*field.member;
    if constexpr (std::same_as<T, std::optional<bool>>) {
      if (value) *value ? add(field.name) : add("not", field.name);
    } else if constexpr (std::same_as<T, std::optional<i32>>) {
      if (value) add(field.name, std::to_string(*value));
    } else if constexpr (std::same_as<T, std::string>) {
      if (!value.empty()) add(field.name, value);
    } else if constexpr (std::same_as<T, Named<Wanted>>) {
      for (const auto& [name, wanted] : value) add(field.name, name);
    } else if constexpr (std::same_as<T, Group>) {
      if (!items_of(value).empty()) add(field.name);
    } else if constexpr (std::same_as<T, std::vector<Conditions>>) {
      if (!value.empty()) add(field.name);
    } else if (value) {
      add(field.name);
    }
  });
  return words.empty() ? "always" : words;
}

CompiledTransition compile_transition(Scope scope, const Kind& kind, const Conditions& conditions,
                                      const JsonPath& place) {
  scope.is_transition = true;
  scope.has_subject = false;
  CompiledTransition transition;
  for (Test& test : compile_conditions(scope, conditions, place)) {
    transition.needs_ending = transition.needs_ending || needs_ending(test);
    transition.heeds_ending =
        transition.heeds_ending || transition.needs_ending || std::ranges::any_of(test.parts, asks_of_ending);
    add_test(transition, kind, std::move(test));
  }
  transition.reason = in_words(conditions);
  return transition;
}

Bounds loosest_of(const Bounds& one, const Bounds& other) {
  return {.least_hp = std::min(one.least_hp, other.least_hp),
          .most_hp = std::max(one.most_hp, other.most_hp),
          .least_nutrient = std::min(one.least_nutrient, other.least_nutrient),
          .least_mana = std::min(one.least_mana, other.least_mana),
          .after_ticks = std::min(one.after_ticks, other.after_ticks)};
}

// A brain leads only to its own states. An order has no way out, and must not stand in for one that was left out.
StateId find_own_state(const Kind& kind, const std::string& name, const JsonPath& place) {
  if (kind.brain.states.contains(name)) return kind.find_state(name).value_or(0);
  std::vector<std::string_view> own;
  for (const auto& [each, state] : kind.brain.states) own.emplace_back(each);
  if (!place.is_full()) place.report(unknown_name("state", name, own));
  return 0;
}

std::string_view why_unsuited(const Kind& kind, const BehaviourSettings& behaviour) {
  const bool is_hero = kind.side == Side::hero;
  if (!is_hero && (does<Raid>(behaviour) || is_play(behaviour))) return only_for_heroes;
  if (is_hero && does<Become>(behaviour)) return "a hero cannot become another species";
  if (does<Breed>(behaviour) && !kind.breeding) return R"(the species has no "breeding")";
  const bool walks =
      does<Wander, Drift, Hunt, Graze, Run, Patrol, Chase, Roam, Follow, Flee, GoTo, Raid, Escort>(behaviour);
  return walks && !kind.blocked.empty() ? R"(what "blocks" others cannot walk)" : "";
}

void compile_steps(const Rules& rules, Kind& kind, CompiledState& compiled, const JsonPath& place) {
  const auto* sequence = std::get_if<Sequence>(&compiled.behaviour);
  if (sequence != nullptr && sequence->steps.empty()) (place / "steps").report("a sequence needs at least one step");
  for_each_step(compiled.behaviour, [&]<class Each>(const Each& settings) {
    const auto here = [&] {
      return (sequence == nullptr ? place : place / "steps" / compiled.steps.size()) / "species";
    };
    CompiledStep step{.heeded = std::same_as<Each, Flee> ? kind.enemies | kind.predators : kind.enemies};
    if constexpr (requires { settings.species; }) step.product = compile_product(rules, kind, settings.species, here());
    if constexpr (requires { settings.heeded; }) {
      if (!items_of(settings.heeded).empty())
        step.heeded = kind.members(compile_group(rules, settings.heeded, true, here()));
    }
    compiled.steps.push_back(step);
  });
}

void compile_transitions(const Scope& scope, const Kind& kind, CompiledState& compiled, const State& state,
                         const JsonPath& place) {
  for (std::size_t i = 0; i < state.transitions.size(); ++i) {
    const auto& [when, to, back] = state.transitions[i];
    CompiledTransition transition = compile_transition(scope, kind, when, place / i / "when");
    const JsonPath to_place = place / i / "to";
    transition.goes_back = back;
    if (back != to.empty()) {
      to_place.report(back ? R"(give "to" or "back", not both)" : R"(the key "to" is required)");
    } else if (!back) {
      transition.to =
          compiled.is_order ? kind.find_state(to, to_place).value_or(0) : find_own_state(kind, to, to_place);
    }
    if (!transition.needs_ending) compiled.watched = loosest_of(compiled.watched.value_or(transition), transition);
    compiled.transitions.push_back(std::move(transition));
  }
}

void compile_state(Scope scope, Kind& kind, CompiledState& compiled, const State& state, const JsonPath& place) {
  const std::string_view unsuited = why_unsuited(kind, state.behaviour);
  // Orders are shared by all species, so one that does not suit is refused only when it is given.
  if (!compiled.is_order && !unsuited.empty()) {
    (place / "do").report(std::string(unsuited));
  } else if (!compiled.is_order && kind.side != Side::hero && does<Escort>(state.behaviour)) {
    (place / "do").report(std::string(only_for_heroes));
  }
  compiled.unsuited = unsuited;
  // Another order's transition may still lead here, and then it must stay where it blocks.
  if (unsuited.empty() || kind.blocked.empty()) compiled.behaviour = state.behaviour;
  const bool is_armed = is_monstrous(kind.side) && (kind.attack > 0 || !kind.skills.empty());
  compiled.fights = kind.fights && (kind.side == Side::hero ? !is_play(state.behaviour) : is_armed && state.fights);
  compiled.heals =
      std::ranges::any_of(kind.skills, [](const auto& named) { return named.second.effect == Effect::heal; });
  compile_steps(scope.rules, kind, compiled, place);

  if (compiled.is_order) scope.kind = nullptr;
  compile_transitions(scope, kind, compiled, state, place / "transitions");
  if (state.enter.empty() && state.exit.empty() && state.reactions.empty()) return;
  compiled.enter = compile_then(scope, compiled.name, state.enter, place / "enter");
  compiled.exit = compile_then(scope, compiled.name, state.exit, place / "exit");
  compiled.reactions = compile_reactions(scope, state.reactions, place / "reactions");
  compiled.has_upkeep = true;
  kind.has_upkeep = true;
}

// Every hero can be played, so the rules need not say so.
const State& source_of(const Rules& rules, const Kind& kind, const CompiledState& compiled) {
  static const State played{.behaviour = Play{}};
  const Named<State>& written = compiled.is_order ? rules.source.orders : kind.brain.states;
  const auto found = written.find(compiled.name);
  return found == written.end() ? played : found->second;
}

// Whatever its transitions, a hero whose player has gone must go on, or his wave would never end.
void add_ways_out_of_play(Kind& kind) {
  for (CompiledState& state : kind.states) {
    if (!is_play(state.behaviour)) continue;
    state.transitions.push_back({.to = kind.start, .needs_ending = true, .heeds_ending = true, .reason = "released"});
  }
}

void report_unreached(const Kind& kind, const Named<bool>& named, const JsonPath& place) {
  std::vector<StateId> entered;
  for (std::size_t state = 0; state < kind.states.size(); ++state) {
    if (named.contains(kind.states[state].name)) entered.push_back(static_cast<StateId>(state));
  }
  std::vector<bool> reached(kind.states.size());
  entered.push_back(kind.start);
  while (!entered.empty()) {
    const StateId state = entered.back();
    entered.pop_back();
    if (reached[state]) continue;
    reached[state] = true;
    for (const CompiledTransition& transition : kind.states[state].transitions) {
      if (!transition.goes_back) entered.push_back(transition.to);
    }
  }
  for (std::size_t state = 0; state < kind.states.size(); ++state) {
    if (reached[state] || kind.states[state].is_order) continue;
    (place / "species" / kind.name / "brain" / "states" / kind.states[state].name)
        .report("unreachable state: no transition leads here from \"" + kind.states[kind.start].name + '"');
  }
}

}  // namespace

void check_name(std::string_view name, const JsonPath& place) {
  const auto is_unfit = [](unsigned char letter) { return letter == '.' || letter == '=' || letter < ' '; };
  if (name.empty() || name.size() > limits::name_bytes) {
    place.report("a name must have 1 to " + std::to_string(limits::name_bytes) + " bytes");
  } else if (std::ranges::any_of(name, is_unfit)) {
    place.report("a name cannot hold \".\", \"=\" or a control character, since it stands in dotted paths");
  }
}

SpeciesId compile_product(const Rules& rules, Kind& kind, std::string_view name, const JsonPath& place) {
  const Kind* product = rules.find_species(name, place);
  if (product == nullptr) return 0;
  if (product->side == Side::hero)
    place.report('"' + product->name + "\" is a hero, and heroes only come from outside");
  kind.products.add(product->id);
  return product->id;
}

void name_states(const Rules& rules, Kind& kind) {
  Named<State>& own = kind.brain.states;
  if (own.empty()) own.emplace(Idle::name, State{});
  for (const auto& [name, state] : own) kind.states.push_back({.name = name});
  for (const auto& [name, state] : rules.source.orders) {
    if (!own.contains(name)) kind.states.push_back({.is_order = true, .name = name});
  }
  if (kind.side == Side::hero && !kind.find_state(played_state))
    kind.states.push_back({.is_order = true, .name = std::string(played_state)});
}

void compile_brain(const Scope& scope, Kind& kind, const JsonPath& place) {
  const JsonPath brain_place = place / "species" / kind.name / "brain";
  const Named<State>& own = kind.brain.states;
  for (CompiledState& compiled : kind.states) {
    const JsonPath state_place = (compiled.is_order ? place / "orders" : brain_place / "states") / compiled.name;
    check_name(compiled.name, state_place);
    compile_state(scope, kind, compiled, source_of(scope.rules, kind, compiled), state_place);
  }

  if (!kind.brain.start.empty()) {
    kind.start = find_own_state(kind, kind.brain.start, brain_place / "start");
  } else if (own.size() > 1) {
    (brain_place / "start").report("is needed, to say which of the states comes first");
  }
  add_ways_out_of_play(kind);
}

void report_unreachable_states(const Rules& rules, Named<bool> entered, const JsonPath& place) {
  for (const CompiledReaction* reaction : rules.all_reactions) {
    for (const CompiledCommand& command : reaction->then) entered[std::string(state_named_by(*command.source))] = true;
  }
  entered[std::string(played_state)] = true;
  for (const Kind& kind : rules.kinds) report_unreached(kind, entered, place);
}

std::string_view state_named_by(const Command& command) {
  if (const auto* spawn = std::get_if<Spawn>(&command)) return spawn->state;
  const auto* order = std::get_if<Order>(&command);
  return order == nullptr ? std::string_view() : order->state;
}

}  // namespace undercroft
