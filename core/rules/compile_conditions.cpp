// Groups and conditions.
#include <algorithm>

#include "core/rules/compile_mechanics.hpp"

namespace undercroft {
namespace {

using GroupsByName = Named<SpeciesSet>;

std::array<std::pair<std::string_view, const GroupsByName*>, 3> prefixed_groups(const Rules& rules) {
  return {{{"family", &rules.families}, {"side", &rules.sides}, {"tag", &rules.tagged}}};
}

// A family, side or tag written without its prefix is the likeliest slip.
void report_unknown_group(const Rules& rules, const std::string& name, const JsonPath& place) {
  if (place.is_full()) return;
  std::vector<std::string> known;
  for (const auto& [prefix, groups] : prefixed_groups(rules)) {
    const std::string start = std::string(prefix) + '.';
    if (groups->contains(name))
      return place.report("unknown species \"" + name + "\"; did you mean \"" + start + name + "\"?");
    for (const auto& [each, members] : *groups) known.push_back(start + each);
  }
  if (!name.contains('.')) {
    std::ignore = rules.find_species(name, place);
    return;
  }
  for (const std::string_view relation : enum_names<Relation>) known.push_back("my." + std::string(relation));
  place.report(unknown_name("group", name, std::vector<std::string_view>(known.begin(), known.end())));
}

void add_to_group(CompiledGroup& group, const Rules& rules, const std::string& name, bool has_self,
                  const JsonPath& place) {
  for (u32 relation = 0; relation < count_of<Relation>; ++relation) {
    if (!same_name(name.substr(0, 3), "my.") || !same_name(name.substr(3), enum_names<Relation>[relation])) continue;
    if (!has_self) place.report('"' + name + "\" is seen from a creature, and there is none here");
    group.relations |= 1U << relation;
    return;
  }
  group.fixed = group.fixed | rules.find_group(name, place);
}

consteval Sense sense_named(std::string_view name) {
  for (u8 sense = 0; sense < count_of<Sense>; ++sense) {
    if (enum_names<Sense>[sense] == name) return static_cast<Sense>(sense);
  }
  throw "each field of Conditions needs a Sense of the same name";
}

// Why a condition means nothing in that scope, or nothing.
std::string_view why_out_of_scope(const Scope& scope, Sense sense) {
  switch (sense) {
    case Sense::finished:
    case Sense::failed:
      return scope.is_transition ? "" : "only a transition can ask how the behaviour ended";
    case Sense::chance_permille:
      return scope.is_probe ? "a question from outside the world cannot draw its random numbers" : "";
    case Sense::subject:
      return scope.has_subject ? "" : "there is no event with a subject here";
    case Sense::target:
      return scope.has_target ? "" : "there is no event with a target here";
    case Sense::ground:
    case Sense::soil_sides:
    case Sense::near:
    case Sense::in_sight:
      return scope.has_cell ? "" : "this needs a place, and there is neither a creature nor an event with one here";
    case Sense::king_taken:
    case Sense::metric:
    case Sense::negated:
    case Sense::any:
      return "";
    default:
      return scope.has_self ? ""
                            : R"(this is about a creature, and the world is none; ask it of the event's "subject")";
  }
}

// Adds the tests for one field of Conditions, by the type of that field.
struct TestMaker {
  const Scope& scope;
  Sense sense;
  JsonPath place;
  std::vector<Test>& tests;

  void add(Test test) const {
    if (const std::string_view reason = why_out_of_scope(scope, sense); !reason.empty())
      place.report(std::string(reason));
    tests.push_back(std::move(test));
  }

  template <class Number>
  void operator()(const std::optional<Number>& number) const {
    if (number) add({sense, static_cast<i32>(*number)});
  }

  void operator()(const std::string& name) const {
    if (name.empty()) return;
    if (sense == Sense::status) return add({sense, find_status(scope.rules, name, place)});
    check_some_species_has(scope.rules, name, place);
    add({.sense = sense, .state = name});
  }

  void operator()(const Group& group) const {
    if (!items_of(group).empty()) add({.sense = sense, .species = compile_group(scope.rules, group, true, place)});
  }

  void operator()(const Named<Wanted>& numbers) const {
    for (const auto& [name, wanted] : numbers) {
      if (!scope.admits_part()) return;
      const i32 which = sense == Sense::var ? find_var(scope.rules, scope.kind, name, place / name) : find_metric(name);
      add({sense, which, compile_bounds(wanted, place / name)});
    }
  }

  void operator()(const Boxed<std::variant<Terrain, GroundTest>>& given) const {
    if (!given) return;
    const auto* terrain = std::get_if<Terrain>(&*given);
    const GroundTest ground = terrain != nullptr ? GroundTest{*terrain} : std::get<GroundTest>(*given);
    Test test{sense};
    if (ground.terrain) test.parts.push_back({Sense::terrain, std::to_underlying(*ground.terrain)});
    if (ground.lichen) test.parts.push_back({Sense::lichen, *ground.lichen ? 1 : 0});
    for (const auto& [part, wanted] :
         {std::pair{Sense::nutrient, &ground.nutrient}, std::pair{Sense::mana, &ground.mana},
          std::pair{Sense::open_sides, &ground.open_sides}}) {
      if (*wanted) test.parts.push_back({part, 0, compile_bounds(**wanted, place / name_of(part))});
    }
    add(std::move(test));
  }

  void operator()(const Boxed<NearTest<Conditions>>& near) const {
    if (!near) return;
    Test test{near->in_sight ? Sense::in_sight : sense,
              near->within,
              {.least = 1},
              compile_group(scope.rules, near->species, scope.has_self, place / "species")};
    if (near->equals || near->min || near->max) test.bounds = compile_bounds(NumberBounds(*near), place);
    if (near->when) test.parts = compile_conditions(scope.on_another(), *near->when, place / "when");
    add(std::move(test));
  }

  void operator()(const Boxed<Conditions>& inner) const {
    if (!inner) return;
    add({.sense = sense,
         .parts = compile_conditions(sense == Sense::negated ? scope : scope.on_another(), *inner, place)});
  }

  void operator()(const std::vector<Conditions>& choices) const {
    if (choices.empty()) return;
    Test test{sense};
    for (std::size_t i = 0; i < choices.size(); ++i) {
      test.parts.push_back({.sense = Sense::all, .parts = compile_conditions(scope, choices[i], place / i)});
    }
    add(std::move(test));
  }

  [[nodiscard]] i32 find_metric(const std::string& name) const {
    const Metric* metric = scope.rules.find_metric(name, place / name);
    if (metric == nullptr) return 0;
    if (metric->is_text()) (place / name).report("this metric is a text, and a condition needs a number");
    return static_cast<i32>(metric - scope.rules.metrics.data());
  }
};

template <class T>
bool is_given(const T& value) {
  if constexpr (requires { value.has_value(); }) {
    return value.has_value();
  } else if constexpr (requires { value.empty(); }) {
    return !value.empty();
  } else {
    return !items_of(value).empty();
  }
}

}  // namespace

std::optional<SpeciesSet> Rules::find_group(std::string_view name) const {
  if (const Kind* kind = find_species(name)) return SpeciesSet::of(kind->id);
  const std::size_t dot = name.find('.');
  for (const auto& [prefix, groups] : prefixed_groups(*this)) {
    if (dot == std::string_view::npos || !same_name(name.substr(0, dot), prefix)) continue;
    if (const auto found = groups->find(name.substr(dot + 1)); found != groups->end()) return found->second;
  }
  return std::nullopt;
}

SpeciesSet Rules::find_group(std::string_view name, const JsonPath& place) const {
  const std::optional<SpeciesSet> found = find_group(name);
  if (!found) report_unknown_group(*this, std::string(name), place);
  return found.value_or(SpeciesSet());
}

CompiledGroup compile_group(const Rules& rules, const Group& group, bool has_self, const JsonPath& place) {
  CompiledGroup compiled;
  const std::span<const std::string> listed = items_of(group);
  for (std::size_t i = 0; i < listed.size(); ++i) {
    add_to_group(compiled, rules, listed[i], has_self, std::holds_alternative<std::string>(group) ? place : place / i);
  }
  return compiled;
}

Interval compile_bounds(const Wanted& wanted, const JsonPath& place) {
  const Interval interval = Interval::of(wanted);
  const auto* bounds = std::get_if<NumberBounds>(&wanted);
  if (bounds == nullptr) return interval;
  if (!bounds->equals && !bounds->min && !bounds->max) place.report(R"(it needs "equals", "min" or "max")");
  if (bounds->equals && (bounds->min || bounds->max))
    (place / "equals").report(R"(give either "equals", or "min" and "max")");
  if (interval.least > interval.most)
    (place / "min").report("it is above the \"max\" of " + std::to_string(interval.most));
  return interval;
}

std::vector<Test> compile_conditions(const Scope& scope, const Conditions& conditions, const JsonPath& place) {
  std::vector<Test> tests;
  if (!scope.admits_part()) return tests;
  const auto add_field = [&]<std::size_t Index>() {
    constexpr auto field = field_at<Index>(fields_of<Conditions>);
    const auto& value = conditions.*field.member;
    if (is_given(value)) TestMaker{scope, sense_named(field.name), place / field.name, tests}(value);
  };
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (add_field.template operator()<Index>(), ...);
  }(std::make_index_sequence<fields_of<Conditions>.size>());
  return tests;
}

std::vector<Test> compile_probe(const Rules& rules, const Conditions& conditions, bool on_creature,
                                const JsonPath& place) {
  return compile_conditions(
      {.rules = rules, .has_self = on_creature, .has_target = on_creature, .has_cell = true, .is_probe = true},
      conditions, place);
}

StatusId find_status(const Rules& rules, std::string_view name, const JsonPath& place) {
  std::vector<std::string_view> known;
  for (const auto& [each, status] : rules.source.statuses) {
    if (same_name(each, name)) return static_cast<StatusId>(known.size());
    known.emplace_back(each);
  }
  place.report(unknown_name("status", name, known) +
               (known.empty() ? R"(; declare it under the rules' "statuses")" : ""));
  return 0;
}

VarId find_var(const Rules& rules, const Kind* kind, std::string_view name, const JsonPath& place) {
  std::vector<std::string_view> known;
  for (VarId var = 0; var < std::ssize(rules.var_names); ++var) {
    if (kind != nullptr && var >= first_declared_var && !kind->find_var(var)) continue;
    if (same_name(rules.var_names[var], name)) return var;
    known.emplace_back(rules.var_names[var]);
  }
  if (place.is_full()) return 0;
  const std::string message = unknown_name("variable", name, known);
  place.report(message.ends_with('?') ? message : message + R"(, or one declared in the species' "vars")");
  return 0;
}

void check_some_species_has(const Rules& rules, std::string_view state, const JsonPath& place) {
  const auto has_it = [&](const Kind& kind) { return kind.find_state(state).has_value(); };
  if (state.empty() || rules.source.orders.contains(state) || std::ranges::any_of(rules.kinds, has_it)) return;
  std::vector<std::string_view> known;
  for (const auto& [name, order] : rules.source.orders) known.emplace_back(name);
  for (const Kind& kind : rules.kinds) {
    for (const auto& [name, own] : kind.brain.states) known.emplace_back(name);
  }
  if (!place.is_full()) place.report(unknown_name("state", state, known));
}

}  // namespace undercroft
