#include "core/rules/blueprint.hpp"

#include <algorithm>
#include <numeric>

#include "core/rules/check_input.hpp"
#include "core/rules/compile_mechanics.hpp"

namespace undercroft {
namespace {

void check_creatures(const Blueprint& blueprint, Rect bounds, const JsonPath& place) {
  i64 total = 0;
  for (std::size_t i = 0; i < blueprint.scenario.creatures.size() && !place.is_full(); ++i) {
    const Spawn& spawn = blueprint.scenario.creatures[i];
    check_spawn(*blueprint.rules, spawn, bounds, place / i);
    if (spawn.x && spawn.y) check_on_map({*spawn.x, *spawn.y}, bounds, place / i);
    total += spawn.count;
  }
  if (total > limits::creatures) {
    place.report(std::to_string(total) + " creatures in all; the limit is " + std::to_string(limits::creatures));
  }
}

void check_waves(const Blueprint& blueprint, Rect bounds, const JsonPath& place) {
  const std::vector<Wave>& waves = blueprint.scenario.waves;
  for (std::size_t i = 0; i < waves.size() && !place.is_full(); ++i) {
    check_party(*blueprint.rules, waves[i], place / i / "party");
    if (i > 0 && waves[i].at < waves[i - 1].at) (place / i / "at").report("is before the wave above it");
    if (waves[i].repeat && i + 1 < waves.size()) (place / i / "repeat").report("only the last wave can repeat");
    if (bounds.empty()) continue;
    if (const i32 most = limits::heroes_on(bounds.width, bounds.height); std::ssize(waves[i].party) > most) {
      (place / i / "party").report("a map of this size takes at most " + std::to_string(most) + " heroes");
    }
  }
}

bool is_costly(const Rules& rules, const Command& command) {
  if (const auto* spawn = std::get_if<Spawn>(&command)) {
    const Kind* kind = rules.find_species(spawn->species);
    return !spawn->x || (kind != nullptr && kind->side == Side::hero);
  }
  if (const auto* become = std::get_if<ChangeSpecies>(&command)) {
    const Kind* kind = rules.find_species(become->species);
    return kind != nullptr && kind->side == Side::hero;
  }
  return std::holds_alternative<MoveCreature>(command) || std::holds_alternative<PlaceKing>(command) ||
         std::holds_alternative<SetRules>(command);
}

// Each command is checked against the rules that the ones before it leave in force.
void check_script(const Blueprint& blueprint, Rect bounds, const JsonPath& place, Mistakes& mistakes) {
  const i32 most_costly =
      bounds.empty() ? limits::rule_changes : limits::costly_commands_on(bounds.width, bounds.height);
  std::shared_ptr<const Rules> rules = blueprint.rules;
  i32 rule_changes = 0;
  i32 costly = 0;
  Tick tick = 0;
  for (const std::size_t i : blueprint.script) {
    if (place.is_full()) return;
    const auto& [at, command] = blueprint.scenario.commands[i];
    if (std::exchange(tick, at) != at) costly = 0;
    if (is_costly(*rules, command) && ++costly > most_costly) {
      return (place / i).report("on a map of this size, one tick takes at most " + std::to_string(most_costly) +
                                " commands that place the king, set rules, move, make heroes or spawn at random");
    }
    compile_command({*rules}, command, bounds, place / i);
    // Whom an order's id will name is not known yet.
    if (const auto* order = std::get_if<Order>(&command))
      check_some_species_has(*rules, order->state, place / i / "state");
    const auto* change = std::get_if<SetRules>(&command);
    if (change == nullptr) continue;
    if (++rule_changes > limits::rule_changes) {
      return (place / i).report("a scenario may set rules at most " + std::to_string(limits::rule_changes) + " times");
    }
    auto next = patched(*rules, change->rules);
    if (next) {
      rules = *next;
      continue;
    }
    for (const Mistake& mistake : next.error()) {
      if (!place.is_full()) mistakes.push_back({"/commands/" + std::to_string(i) + mistake.pointer, mistake.message});
    }
  }
}

SpeciesSet find_cast(const Scenario& scenario, const Rules& rules, bool digs) {
  SpeciesSet cast = rules.products;
  const auto add = [&](const std::string& name) {
    if (const Kind* kind = rules.find_species(name)) cast.add(kind->id);
  };
  for (const Spawn& spawn : scenario.creatures) add(spawn.species);
  for (const Wave& wave : scenario.waves) std::ranges::for_each(wave.party, add);
  for (const auto& [at, command] : scenario.commands) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) add(spawn->species);
    if (const auto* become = std::get_if<ChangeSpecies>(&command)) add(become->species);
    digs = digs || std::holds_alternative<Dig>(command);
  }
  if (digs) cast = cast | rules.dug;
  for (SpeciesSet before; before != cast;) {
    before = cast;
    for (const SpeciesId species : before) cast = cast | rules.kinds[species].products;
  }
  return cast;
}

}  // namespace

std::expected<std::shared_ptr<const Blueprint>, Mistakes> compile_scenario(Scenario scenario,
                                                                           std::shared_ptr<const Rules> rules) {
  auto blueprint = std::make_shared<Blueprint>();
  blueprint->scenario = std::move(scenario);
  const Scenario& source = blueprint->scenario;

  Mistakes mistakes;
  blueprint->rules = rules ? std::move(rules) : draft_rules(source.rules, mistakes);
  const bool has_sound_rules = mistakes.empty();
  const JsonPath place(mistakes);
  const Rect bounds = check_map(source.map, place / "map");
  if (!blueprint->rules) return std::unexpected(mistakes);

  blueprint->width = bounds.width;
  blueprint->height = bounds.height;
  blueprint->script.resize(source.commands.size());
  std::iota(blueprint->script.begin(), blueprint->script.end(), 0);
  std::ranges::stable_sort(blueprint->script, {}, [&](u32 i) { return source.commands[i].at; });

  check_creatures(*blueprint, bounds, place / "creatures");
  check_waves(*blueprint, bounds, place / "waves");
  // Each can cost a pass over the map at every tick.
  if (source.expect.size() > limits::expectations) {
    (place / "expect").report("there may be at most " + std::to_string(limits::expectations) + " expectations");
  }
  if (has_sound_rules) check_script(*blueprint, bounds, place / "commands", mistakes);
  if (!mistakes.empty()) return std::unexpected(mistakes);

  blueprint->cast = find_cast(source, *blueprint->rules, false);
  blueprint->cast_with_digging = find_cast(source, *blueprint->rules, true);
  return blueprint;
}

}  // namespace undercroft
