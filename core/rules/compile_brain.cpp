#include "core/rules/compile_brain.hpp"

#include <algorithm>
#include <type_traits>

namespace undercroft {
namespace {

static_assert(fields_of<Conditions>.size == std::to_underlying(Sense::predator_within) + 1);

constexpr std::string_view only_for_heroes = R"(only a hero can do this; set the species' "side" to "hero")";

void add_test(Exit& exit, const Kind& kind, Test test) {
  const auto bound_hp = [&](bool is_below, i32 hp) {
    if (is_below) exit.most_hp = std::min(exit.most_hp, hp - 1);
    if (!is_below) exit.least_hp = std::max(exit.least_hp, hp);
  };
  switch (test.sense) {
    case Sense::after_ticks:
      exit.after_ticks = test.value;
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
      exit.least_nutrient = test.value;
      break;
    case Sense::mana_at_least:
      exit.least_mana = test.value;
      break;
    default:
      exit.tests.push_back(test);
  }
}

Exit compile_conditions(const Kind& kind, const Conditions& conditions) {
  Exit exit;
  u8 sense = 0;
  for_each_field<Conditions>([&](const auto& field) {
    const auto tested = static_cast<Sense>(sense++);
    const auto& value = conditions.*field.member;
    if (!value) return;
    add_test(exit, kind, {tested, static_cast<i32>(*value)});
    if (!exit.reason.empty()) exit.reason += " and ";
    if constexpr (std::is_same_v<decltype(*value), const bool&>) {
      exit.reason.append(*value ? "" : "not ").append(field.name);
    } else {
      exit.reason.append(field.name).append(" ").append(std::to_string(*value));
    }
  });
  if (exit.reason.empty()) exit.reason = "always";
  exit.needs_ending = conditions.finished == true || conditions.failed == true;
  return exit;
}

Bounds loosest_of(const Bounds& one, const Bounds& other) {
  return {.least_hp = std::min(one.least_hp, other.least_hp),
          .most_hp = std::max(one.most_hp, other.most_hp),
          .least_nutrient = std::min(one.least_nutrient, other.least_nutrient),
          .least_mana = std::min(one.least_mana, other.least_mana),
          .after_ticks = std::min(one.after_ticks, other.after_ticks)};
}

// A brain leads only to its own states. An order has no way out, and must not stand in for one that was left out.
StateId find_own_state(const Kind& kind, const std::string& name, const Place& place) {
  if (kind.brain.states.contains(name)) return kind.find_state(name).value_or(0);
  std::vector<std::string_view> own;
  for (const auto& [each, state] : kind.brain.states) own.emplace_back(each);
  if (!place.is_full()) place.report(unknown_name("state", name, own));
  return 0;
}

void compile_state(const Rules& rules, Kind& kind, CompiledState& compiled, const State& state, const Place& place) {
  compiled.conduct = state.conduct;
  const bool is_armed = kind.side == Side::monster && (kind.attack > 0 || !kind.skills.empty());
  compiled.fights = kind.side == Side::hero || (is_armed && state.fights);
  compiled.heals =
      std::ranges::any_of(kind.skills, [](const auto& named) { return named.second.effect == Effect::heal; });
  // Orders are shared by all species, so one that does not suit is refused only when it is given.
  if (const std::string_view reason = why_unsuited(kind, state.conduct); !compiled.is_order && !reason.empty()) {
    (place / "do").report(std::string(reason));
  } else if (!compiled.is_order && kind.side != Side::hero && std::holds_alternative<Escort>(state.conduct)) {
    (place / "do").report(std::string(only_for_heroes));
  }
  std::visit(
      [&](const auto& settings) {
        if constexpr (requires { settings.species; }) {
          compiled.product = compile_product(rules, kind, settings.species, place / "species");
        }
      },
      state.conduct);
  for (std::size_t i = 0; i < state.transitions.size(); ++i) {
    Exit exit = compile_conditions(kind, state.transitions[i].when);
    const std::string& to = state.transitions[i].to;
    const Place to_place = place / "transitions" / i / "to";
    exit.to = compiled.is_order ? kind.find_state(to, to_place).value_or(0) : find_own_state(kind, to, to_place);
    if (!exit.needs_ending) compiled.watched = loosest_of(compiled.watched.value_or(exit), exit);
    compiled.exits.push_back(std::move(exit));
  }
}

}  // namespace

std::string_view why_unsuited(const Kind& kind, const Conduct& conduct) {
  const bool is_hero = kind.side == Side::hero;
  if (!is_hero && std::holds_alternative<Raid>(conduct)) return only_for_heroes;
  if (is_hero && std::holds_alternative<Become>(conduct)) return "a hero cannot become another species";
  if (std::holds_alternative<Breed>(conduct) && !kind.breeding) return R"(the species has no "breeding")";
  return {};
}

void check_name(std::string_view name, const Place& place) {
  const auto is_unfit = [](unsigned char letter) { return letter == '.' || letter == '=' || letter < ' '; };
  if (name.empty() || name.size() > limits::name_bytes) {
    place.report("a name must have 1 to " + std::to_string(limits::name_bytes) + " bytes");
  } else if (std::ranges::any_of(name, is_unfit)) {
    place.report("a name cannot hold \".\", \"=\" or a control character, since it stands in dotted paths");
  }
}

SpeciesId compile_product(const Rules& rules, Kind& kind, std::string_view name, const Place& place) {
  const Kind* product = rules.find_species(name, place);
  if (product == nullptr) return 0;
  if (product->side == Side::hero)
    place.report('"' + product->name + "\" is a hero, and heroes only come from outside");
  kind.products.add(product->id);
  return product->id;
}

void compile_brain(const Rules& rules, Kind& kind, const Place& place) {
  const Place brain_place = place / "species" / kind.name / "brain";
  Named<State>& own = kind.brain.states;
  if (own.empty()) own.emplace(Idle::name, State{});

  for (const auto& [name, state] : own) kind.states.push_back({.name = name});
  for (const auto& [name, state] : rules.source.orders) {
    if (!own.contains(name)) kind.states.push_back({.is_order = true, .name = name});
  }
  for (CompiledState& compiled : kind.states) {
    const Place state_place = (compiled.is_order ? place / "orders" : brain_place / "states") / compiled.name;
    check_name(compiled.name, state_place);
    compile_state(rules, kind, compiled, (compiled.is_order ? rules.source.orders : own).at(compiled.name),
                  state_place);
  }

  if (!kind.brain.start.empty()) {
    kind.start = find_own_state(kind, kind.brain.start, brain_place / "start");
  } else if (own.size() > 1) {
    (brain_place / "start").report("is needed, to say which of the states comes first");
  }
}

void report_unreachable_states(const Kind& kind, std::vector<StateId> entered, const Place& place) {
  std::vector<bool> reached(kind.states.size());
  entered.push_back(kind.start);
  while (!entered.empty()) {
    const StateId state = entered.back();
    entered.pop_back();
    if (reached[state]) continue;
    reached[state] = true;
    for (const Exit& exit : kind.states[state].exits) entered.push_back(exit.to);
  }
  for (std::size_t state = 0; state < kind.states.size(); ++state) {
    if (reached[state] || kind.states[state].is_order) continue;
    (place / "species" / kind.name / "brain" / "states" / kind.states[state].name)
        .report("unreachable state: no transition leads here from \"" + kind.states[kind.start].name + '"');
  }
}

}  // namespace undercroft
