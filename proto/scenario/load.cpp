#include "proto/scenario/load.hpp"

#include <fmt/format.h>

#include "core/game/simulation.hpp"
#include "proto/json/read.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/expectations.hpp"
#include "proto/scenario/other_files.hpp"
#include "proto/scenario/shared_rules.hpp"
#include "proto/scenario/warnings.hpp"

namespace undercroft {
namespace {

Scenario read_scenario(Json document, const JsonPath& root) {
  document.take("$schema");
  Scenario scenario;
  scenario.rules = base_rules(base_named_in(document));
  read_value(Source(document, root), scenario);
  // A missing patch has been reported. An empty one stands in, so that the rest can still be checked.
  for (TimedCommand& timed : scenario.commands) {
    auto* change = std::get_if<SetRules>(&timed.command);
    if (change != nullptr && change->rules.apply == nullptr) change->rules = read_json<RulesPatch>("{}").value();
  }
  return scenario;
}

// The rules that the `set_rules` commands leave, if there are any. Their mistakes are `compile_scenario`'s to report.
std::optional<Ruleset> last_rules(const Scenario& scenario) {
  std::multimap<Tick, std::string_view> patches;
  for (const auto& [at, command] : scenario.commands) {
    if (const auto* change = std::get_if<SetRules>(&command)) patches.emplace(at, change->rules.text);
  }
  if (patches.empty()) return std::nullopt;
  Ruleset rules = scenario.rules;
  Mistakes ignored;
  const JsonPath root(ignored);
  for (const auto& [at, text] : patches) {
    if (const auto patch = parse_json(text)) read_value(Source(*patch, root), rules);
  }
  return rules;
}

void check_expectations(const Scenario& scenario, const std::shared_ptr<const Rules>& first_rules,
                        const JsonPath& root) {
  if (scenario.expect.empty()) return;
  std::vector<std::shared_ptr<const Rules>> rules;
  if (first_rules) rules.push_back(first_rules);
  if (const std::optional<Ruleset> last = last_rules(scenario); last && !rules.empty()) {
    if (auto compiled = compile_rules(*last)) rules.push_back(*compiled);
  }
  for (std::size_t i = 0; i < scenario.expect.size() && !root.is_full(); ++i) {
    check_expectation(scenario.expect[i], rules, root / "expect" / i);
  }
}

void check_expected_cells(const Blueprint& blueprint, const JsonPath& root) {
  for (std::size_t i = 0; const Expectation& each : blueprint.scenario.expect) {
    if (each.x.value_or(0) >= blueprint.width || each.y.value_or(0) >= blueprint.height) {
      (root / "expect" / i)
          .report(fmt::format("its cell is off the map of {} x {}", blueprint.width, blueprint.height));
    }
    ++i;
  }
}

bool is_within(std::string_view inner, std::string_view outer) {
  return same_name(inner.substr(0, outer.size()), outer) &&
         (inner.size() == outer.size() || inner[outer.size()] == '/');
}

// A value that could not be read is left at its default, so a later complaint about it, or what holds it, is noise.
bool follows_from(const Mistake& later, const Mistake& cause) {
  if (cause.message == "repeated key") return false;
  if (is_within(later.pointer, cause.pointer) || is_within(cause.pointer, later.pointer)) return true;
  // The cause may be a misspelling of the key that `later` is about.
  const std::size_t key = later.pointer.rfind('/') + 1;
  return cause.pointer.starts_with(later.pointer.substr(0, key)) &&
         cause.message.ends_with(fmt::format("\"{}\"?", later.pointer.substr(key)));
}

void add_unrelated(Mistakes& mistakes, const Mistakes& later) {
  const Mistakes causes = mistakes;
  for (const Mistake& mistake : later) {
    const bool is_noise =
        std::ranges::any_of(causes, [&](const Mistake& cause) { return follows_from(mistake, cause); });
    if (!is_noise && mistakes.size() < limits::mistakes) mistakes.push_back(mistake);
  }
}

// A wave beyond the end is not pointed out: it is the way to keep a run from reaching an outcome.
void warn_of_what_comes_too_late(const Scenario& scenario, const JsonPath& root) {
  const auto check = [&](Tick tick, std::string_view list, std::size_t index) {
    if (tick <= scenario.ticks || tick == never || root.is_full()) return;
    (root / list / index)
        .report(fmt::format("tick {} is beyond \"ticks\": `run` and `test` stop at {}", tick, scenario.ticks));
  };
  for (std::size_t i = 0; i < scenario.expect.size(); ++i) {
    const auto [from, by] = window_of(scenario.expect[i]);
    check(by == never ? from : by, "expect", i);
  }
  for (std::size_t i = 0; i < scenario.commands.size(); ++i) check(scenario.commands[i].at, "commands", i);
}

}  // namespace

Loaded load_scenario(std::string_view text, std::span<const Setting> settings) {
  std::expected<Json, Mistakes> document = parse_scenario(text);
  if (!document) return std::unexpected(document.error());
  return load_scenario(std::move(*document), settings);
}

Loaded load_scenario(Json document, std::span<const Setting> settings) {
  Mistakes mistakes;
  for (const Setting& setting : settings) apply_setting(document, setting, JsonPath(mistakes));
  Scenario scenario = read_scenario(std::move(document), JsonPath(mistakes));

  Mistakes later;
  std::shared_ptr<const Rules> rules = shared_rules(scenario.rules);
  check_expectations(scenario, rules, JsonPath(later));
  Loaded blueprint = compile_scenario(std::move(scenario), std::move(rules));
  if (blueprint) check_expected_cells(**blueprint, JsonPath(later));
  if (!blueprint) add_unrelated(mistakes, blueprint.error());
  add_unrelated(mistakes, later);
  if (!mistakes.empty()) return std::unexpected(std::move(mistakes));
  return blueprint;
}

std::expected<Mistakes, Mistakes> try_scenario(const std::shared_ptr<const Blueprint>& blueprint) {
  const std::expected<Simulation, Mistakes> simulation = Simulation::start(blueprint, blueprint->scenario.seed);
  if (!simulation) return std::unexpected(simulation.error());
  return find_warnings(*simulation);
}

Mistakes find_warnings(const Simulation& started) {
  Mistakes warnings = find_rule_warnings(*started.blueprint());
  std::ranges::move(started.warnings(), std::back_inserter(warnings));
  warn_of_what_comes_too_late(started.blueprint()->scenario, JsonPath(warnings));
  return warnings;
}

Mistakes find_misspelt_species(const Blueprint& blueprint) {
  Mistakes warnings;
  const Named<Species>& base = base_rules(blueprint.scenario.ruleset).species;
  for (const Kind& kind : blueprint.rules->kinds) {
    if (base.contains(kind.name) || blueprint.cast.contains(kind.id)) continue;
    if (const std::string_view nearest = nearest_name(kind.name, names_in(base)); !nearest.empty()) {
      (JsonPath(warnings) / "rules" / "species" / kind.name)
          .report(fmt::format("this new species never appears; did you mean \"{}\"?", nearest));
    }
  }
  return warnings;
}

}  // namespace undercroft
