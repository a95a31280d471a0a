// The checks of a command that need no world, whether it comes from outside or stands in a reaction.
#include <algorithm>

#include "core/base/check.hpp"
#include "core/rules/check_input.hpp"
#include "core/rules/compile_mechanics.hpp"

namespace undercroft {
namespace {

using Way = CompiledAim::Way;

void check_spot(const Scope& scope, Spot spot, const JsonPath& place) {
  if (spot == Spot::subject && !scope.has_subject) place.report("there is no event with a subject here");
  if (spot == Spot::target && !scope.has_target) place.report("there is no event with a target here");
  if ((spot == Spot::self || spot == Spot::ahead || spot == Spot::home) && !scope.has_self) {
    place.report(R"(the world is no creature: say whom you mean, such as "subject" or {"species": ...})");
  }
  if ((spot == Spot::beside || spot == Spot::event) && !scope.has_cell)
    place.report("there is no event with a place here");
}

CompiledAim aim_at(const Scope& scope, Spot spot, const JsonPath& place) {
  // For a place, an event with no subject stands for itself.
  check_spot(scope, spot == Spot::subject && scope.has_cell ? Spot::event : spot, place);
  return {.way = Way::spot, .spot = spot};
}

CompiledAim aim_at(const Scope& scope, Party party, const JsonPath& place) {
  check_spot(scope, spot_of(party), place);
  return {.way = Way::spot, .spot = spot_of(party)};
}

CompiledAim aim_at(const Scope& /*scope*/, CreatureId id, const JsonPath& /*place*/) {
  return {.way = Way::given, .id = id};
}

CompiledAim aim_at(const Scope& scope, const Nearby& nearby, const JsonPath& place) {
  CompiledAim aim{.way = Way::nearby,
                  .nearby = &nearby,
                  .species = compile_group(scope.rules, nearby.species, scope.has_self, place / "species")};
  if (nearby.around) {
    check_spot(scope, spot_of(*nearby.around), place / "around");
  } else if ((nearby.within || nearby.in_sight) && !scope.has_cell) {
    (place / (nearby.within ? "within" : "in_sight")).report("there is no place here to measure from");
  }
  if (nearby.when) aim.when = compile_conditions(scope.on_another(), *nearby.when, place / "when");
  return aim;
}

template <class Choice>
CompiledAim compile_aim(const Scope& scope, const Choice& choice, std::string_view usual_keys, const JsonPath& place) {
  return std::visit(
      [&]<class Each>(const Each& each) -> CompiledAim {
        if (scope.is_reaction || std::same_as<Each, CreatureId>) return aim_at(scope, each, place);
        place.report("this is for the commands of a reaction; here, give " + std::string(usual_keys));
        return {};
      },
      choice);
}

// Whether a command can do without a creature, or a cell.
template <class Each>
constexpr bool is_announcement = std::same_as<Each, SendSignal> || std::same_as<Each, SayText>;

template <class Each>
constexpr bool has_optional_cell = is_announcement<Each> || std::same_as<Each, Spawn> || std::same_as<Each, Order>;

template <class Each>
CompiledAim compile_who(const Scope& scope, const Each& command, const JsonPath& place) {
  if constexpr (requires { command.counter; }) {
    if (!command.counter.empty() && (command.id || command.who)) {
      (place / (command.id ? "id" : "who")).report(R"(a counter is the world's; a creature has a "var")");
    }
    if (command.var.empty()) return {};
  }
  if (command.id && command.who) (place / "who").report(R"(give "id" or "who", not both)");
  if (command.id) return {.way = Way::given, .id = *command.id};
  if (command.who) return compile_aim(scope, *command.who, R"("id")", place / "who");
  if (is_announcement<Each> && !scope.has_self) return {};
  if (scope.is_reaction) return aim_at(scope, Spot::self, place / "who");
  (place / "id").report(R"(the key "id" is required)");
  return {};
}

template <class Each>
CompiledAim compile_where(const Scope& scope, const Each& command, const JsonPath& place) {
  constexpr bool is_optional = has_optional_cell<Each>;
  if (command.where && (command.x || command.y)) (place / "where").report(R"(give "x" and "y", or "where", not both)");
  if (command.where) return compile_aim(scope, *command.where, R"("x" and "y")", place / "where");
  if (command.x && command.y) return {.way = Way::given, .cell = clamped_cell(*command.x, *command.y)};
  if (is_optional && (command.x || command.y)) {
    (place / (command.x ? "y" : "x")).report(R"(is missing: give both "x" and "y", or neither)");
  } else if (!is_optional && (command.x || command.y || !scope.is_reaction || !scope.has_cell)) {
    if (!command.x) (place / "x").report(R"(the key "x" is required)");
    if (!command.y) (place / "y").report(R"(the key "y" is required)");
  }
  // An order's cell changes its meaning, a signal follows its sender, and the world spawns at random.
  const bool has_no_default = std::same_as<Each, Order> || (is_announcement<Each> && scope.has_self) ||
                              (std::same_as<Each, Spawn> && !scope.has_self);
  if (!scope.is_reaction || !scope.has_cell || has_no_default) return {};
  return {.way = Way::spot, .spot = scope.has_self ? Spot::self : Spot::event};
}

void check_route(const std::vector<Cell>& route, Rect bounds, const JsonPath& place) {
  for (std::size_t i = 0; i < route.size(); ++i) check_on_map(route[i], bounds, place / "route" / i);
}

// Checks what is particular to each command, and gives the number of what it names.
struct Particulars {
  const Scope& scope;
  const CompiledCommand& compiled;
  Rect bounds;
  const JsonPath& place;

  i32 operator()(const auto& /*command*/) const { return 0; }

  i32 operator()(const Spawn& spawn) const {
    if (scope.is_reaction && spawn.count > limits::young) {
      (place / "count").report("a reaction spawns at most " + std::to_string(limits::young) + " at once");
    }
    check_route(spawn.route, bounds, place);
    const Kind* kind = scope.rules.find_species(spawn.species, place / "species");
    if (kind == nullptr) return 0;
    if (!spawn.state.empty()) std::ignore = kind->find_state(spawn.state, place / "state");
    if (spawn.hp && spawn.hp->most > kind->max_hp) {
      (place / "hp")
          .report("is more than the " + std::to_string(kind->max_hp) + " that this species can have; raise " +
                  "rules.species." + kind->name + ".max_hp");
    }
    for (const auto& [name, value] : spawn.vars) {
      const bool is_load = same_name(name, name_of(Resource::nutrient)) || same_name(name, name_of(Resource::mana));
      if (is_load) (place / "vars" / name).report(R"(a load stands beside "vars", not in it)");
      find_var(scope.rules, kind, name, place / "vars" / name);
    }
    for (std::size_t i = 0; i < spawn.statuses.size(); ++i)
      find_status(scope.rules, spawn.statuses[i], place / "statuses" / i);
    return kind->id;
  }

  i32 operator()(const Order& order) const {
    check_route(order.route, bounds, place);
    const bool has_place = order.x || order.where;
    if (compiled.target.way == Way::given && compiled.target.id == order.id) {
      (place / "target").report("a creature cannot be its own target");
    }
    if (order.state.empty() && (order.target || has_place)) {
      (place / "state").report(R"(is needed with a target or a cell, such as "follow" or "go_to")");
    }
    if (order.target && has_place) (place / "target").report(R"(give a "target" or a cell, not both)");
    if (scope.is_reaction) check_some_species_has(scope.rules, order.state, place / "state");
    return 0;
  }

  i32 operator()(const Act& act) const {
    const std::array deeds{act.step.has_value(), act.strike, !act.skill.empty(), act.take_king, act.wait, act.release};
    if (std::ranges::count(deeds, true) != 1)
      (place / "step").report(R"(give one of "step", "strike", "skill", "take_king", "wait" and "release")");
    if (act.direction && !act.strike && act.skill.empty())
      (place / "direction").report(R"(it aims a "strike" or a "skill")");
    for (const auto& [key, way] : {std::pair{"step", act.step}, std::pair{"direction", act.direction}}) {
      if (way && std::to_underlying(*way) >= four_ways.size())
        (place / key).report("a hero has only up, down, left and right");
    }
    return 0;
  }

  i32 operator()(const Upgrade& upgrade) const {
    const SpeciesSet family = scope.rules.find_family(upgrade.family, place / "family");
    if (!family.empty() && (family & scope.rules.monsters).empty())
      (place / "family").report("is not a family of monsters");
    return 0;
  }

  i32 operator()(const SetRules& /*set*/) const {
    if (scope.is_reaction)
      (place / "op").report(R"(a reaction cannot change the rules; use a status, a counter or "become")");
    return 0;
  }

  i32 operator()(const GiveStatus& give) const { return find_status(scope.rules, give.status, place / "status"); }
  i32 operator()(const TakeStatus& take) const { return find_status(scope.rules, take.status, place / "status"); }

  i32 operator()(const SetNumber& set) const { return find_number(set); }
  i32 operator()(const AddNumber& add) const { return find_number(add); }

  [[nodiscard]] i32 find_number(const ChangeNumber& change) const {
    if (change.var.empty() == change.counter.empty()) {
      (place / "var").report(R"(give either a "var" or a "counter")");
      return 0;
    }
    if (!change.var.empty()) {
      const bool is_own = compiled.who.way == Way::spot && compiled.who.spot == Spot::self;
      return find_var(scope.rules, is_own ? scope.kind : nullptr, change.var, place / "var");
    }
    if (same_name(change.counter, "dig_power")) return dig_power_counter;
    std::vector<std::string_view> known;
    for (const auto& [name, start] : scope.rules.source.counters) {
      if (same_name(name, change.counter)) return static_cast<i32>(known.size());
      known.emplace_back(name);
    }
    known.emplace_back("dig_power");
    const std::string message = unknown_name("counter", change.counter, known);
    (place / "counter")
        .report(message.ends_with('?') ? message : message + R"(, or one declared in the rules' "counters")");
    return 0;
  }

  i32 operator()(const ChangeSpecies& become) const {
    const Kind* kind = scope.rules.find_species(become.species, place / "species");
    return kind == nullptr ? 0 : kind->id;
  }

  i32 operator()(const SendSignal& signal) const {
    if (signal.signal.empty()) (place / "name").report("a signal needs a name");
    return 0;
  }

  i32 operator()(const EndGame& end) const {
    if (end.outcome == Outcome::undecided) (place / "outcome").report(R"(expected "heroes_won" or "dungeon_won")");
    return 0;
  }
};

template <class Each>
CompiledCommand compile_any(const Scope& scope, const Each& command, Rect bounds, const JsonPath& place) {
  CompiledCommand compiled;
  if constexpr (requires { command.who; }) compiled.who = compile_who(scope, command, place);
  if constexpr (requires { command.where; }) compiled.where = compile_where(scope, command, place);
  if constexpr (requires { command.target; }) {
    if (command.target) compiled.target = compile_aim(scope, *command.target, "an id", place / "target");
  }
  compiled.named = Particulars{scope, compiled, bounds, place}(command);
  return compiled;
}

}  // namespace

bool needs_a_creature(const Command& command) {
  return std::visit(
      []<class Each>(const Each& each) {
        if constexpr (requires { each.var; }) return !each.var.empty();
        return requires { each.who; } && !is_announcement<Each>;
      },
      command);
}

bool needs_a_cell(std::string_view op) {
  return [op]<class... Each>(const std::variant<Each...>* /*tag*/) {
    return ((op == Each::name && requires { &Each::where; } && !has_optional_cell<Each>) || ...);
  }(static_cast<const Command*>(nullptr));
}

CompiledCommand compile_command(const Scope& scope, const Command& command, Rect bounds, const JsonPath& place) {
  CompiledCommand compiled =
      std::visit([&](const auto& each) { return compile_any(scope, each, bounds, place); }, command);
  compiled.source = &command;
  const CompiledAim& who = compiled.who;
  compiled.is_plain = (who.way == Way::none || (who.way == Way::spot && who.spot != Spot::target)) &&
                      compiled.where.way == Way::none && compiled.target.way == Way::none;
  return compiled;
}

void check_spawn(const Rules& rules, const Spawn& spawn, Rect bounds, const JsonPath& place) {
  compile_any({rules}, spawn, bounds, place);
}

void check_party(const Rules& rules, const Wave& wave, const JsonPath& place) {
  if (wave.party.empty()) place.report("needs at least one hero");
  for (std::size_t i = 0; i < wave.party.size(); ++i) {
    const Kind* kind = rules.find_species(wave.party[i], place / i);
    if (kind != nullptr && kind->side != Side::hero) (place / i).report('"' + kind->name + "\" is not a hero");
  }
}

std::expected<std::shared_ptr<const Rules>, Mistakes> patched(const Rules& rules, const RulesPatch& patch) {
  ensure(patch.apply != nullptr, "a rules patch comes with the way to apply it");
  auto ruleset = patch.apply(rules.source, patch.text);
  if (!ruleset) return std::unexpected(std::move(ruleset.error()));
  return compile_rules(std::move(*ruleset));
}

}  // namespace undercroft
