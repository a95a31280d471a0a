#include "proto/scenario/warnings.hpp"

#include <fmt/format.h>

#include "core/rules/check_input.hpp"
#include "core/rules/compile_brain.hpp"
#include "core/rules/idle_settings.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/shapes.hpp"
#include "proto/scenario/load.hpp"

namespace undercroft {
namespace {

// The warnings of `report(rules, warnings)` that the earlier rules did not already have.
template <class Report>
void add_new(Mistakes& warnings, const Rules& before, const Rules& after, Report report) {
  Mistakes old;
  Mistakes now;
  report(before, old);
  report(after, now);
  for (Mistake& warning : now) {
    if (std::ranges::find(old, warning) == old.end()) warnings.push_back(std::move(warning));
  }
}

// A slip in a name quietly defines something new, or removes nothing.
void warn_of_slips(const Json* patch, const Named<Species>& before, SpeciesSet used, const Rules& after,
                   const JsonPath& place) {
  const auto* members = patch == nullptr ? nullptr : patch->as<Json::Object>();
  if (members == nullptr) return;
  for (const auto& [name, value] : *members) {
    if (before.contains(name)) continue;
    const std::string_view nearest = nearest_name(name, names_in(before));
    const Kind* kind = after.find_species(name);
    if (nearest.empty() || (kind != nullptr && used.contains(kind->id))) continue;
    const std::string_view what =
        value.is_null() ? "there is nothing of this name to remove" : "this new species never appears";
    (place / name).report(fmt::format("{}; did you mean \"{}\"?", what, nearest));
  }
}

// Those that the rules themselves can bring into a world.
SpeciesSet find_produced(const Rules& rules) {
  SpeciesSet produced = rules.products | rules.dug;
  for (const Kind& kind : rules.kinds) produced = produced | (kind.products - SpeciesSet::of(kind.id));
  return produced;
}

// In a scenario, its own creatures and commands count as well.
void report_unreachable(const Rules& rules, Mistakes& warnings) {
  report_unreachable_states(rules, {}, JsonPath(warnings) / "rules");
  report_uncaused_reactions(rules, {}, {}, warnings);
}

Mistakes patch_warnings(const Rules& before, const Rules& after, const RulesPatch& patch, SpeciesSet cast) {
  Mistakes warnings;
  const JsonPath place = JsonPath(warnings) / "rules";
  const Json json = parse_json(patch.text).value_or(Json{});
  if (json.find("dig_power") != nullptr) {
    (place / "dig_power")
        .report("this is only what the keeper starts with, so set_rules leaves his dig power as it is");
  }
  const SpeciesSet used = cast | find_produced(after);
  warn_of_slips(json.find("species"), before.source.species, used, after, place / "species");
  add_new(warnings, before, after, report_idle_settings);
  return warnings;
}

SpeciesSet find_spawned(const Named<bool>& spawned, const Rules& rules) {
  SpeciesSet found;
  for (const Kind& kind : rules.kinds) {
    if (spawned.contains(kind.name)) found.add(kind.id);
  }
  return found;
}

void warn_of_lichen(const Blueprint& blueprint, const JsonPath& place) {
  const Scenario& scenario = blueprint.scenario;
  const auto plants = [](const TimedCommand& timed) { return std::holds_alternative<SetCell>(timed.command); };
  if (scenario.map.lichen || std::ranges::any_of(scenario.commands, plants) ||
      std::ranges::any_of(scenario.map.cells, [](const Patch& patch) { return patch.lichen.has_value(); })) {
    return;
  }
  for (const SpeciesId species : blueprint.cast) {
    const Kind& kind = blueprint.rules->kinds[species];
    if (kind.lichen_hp > 0) (place / kind.name / "lichen_hp").report(R"(the map has no "lichen")");
  }
}

}  // namespace

Mistakes find_patch_warnings(const Rules& before, const Rules& after, const RulesPatch& patch) {
  Mistakes warnings = patch_warnings(before, after, patch, {});
  add_new(warnings, before, after, report_unreachable);
  return warnings;
}

Mistakes find_rule_warnings(const Blueprint& blueprint) {
  const Scenario& scenario = blueprint.scenario;
  Mistakes warnings = find_misspelt_species(blueprint);
  report_idle_settings(*blueprint.rules, warnings);
  report_uncaused_reactions(*blueprint.rules, scenario.commands, scenario.creatures, warnings);
  warn_of_lichen(blueprint, JsonPath(warnings) / "rules" / "species");
  Named<bool> spawned;
  for (const auto& [at, command] : scenario.commands) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) spawned[spawn->species] = true;
  }
  std::shared_ptr<const Rules> rules = blueprint.rules;
  for (const u32 index : blueprint.script) {
    const auto* change = std::get_if<SetRules>(&scenario.commands[index].command);
    if (change == nullptr || warnings.size() >= limits::mistakes) continue;
    const std::shared_ptr<const Rules> after = patched(*rules, change->rules).value();
    for (Mistake& warning : patch_warnings(*rules, *after, change->rules, find_spawned(spawned, *after))) {
      warnings.push_back({fmt::format("/commands/{}{}", index, warning.pointer), std::move(warning.message)});
    }
    rules = after;
  }
  return warnings;
}

}  // namespace undercroft
