#include "proto/scenario/built_ins.hpp"

#include "core/base/check.hpp"
#include "proto/json/read.hpp"

namespace undercroft {
namespace {

Ruleset patched_by_file(Ruleset rules, const std::string& file) {
  std::expected<Ruleset, Mistakes> read = read_json(find_embedded(ruleset_files(), file).value(), std::move(rules));
  if (!read) throw BrokenInvariant(describe(read.error(), file));
  return std::move(*read);
}

}  // namespace

std::string_view classic_text() { return find_embedded(ruleset_files(), "classic.json").value(); }

const Ruleset& classic_rules() {
  static const Ruleset rules = patched_by_file({}, "classic.json");
  return rules;
}

const Ruleset& base_rules(BaseRules base) {
  if (base == BaseRules::classic) return classic_rules();
  if (base == BaseRules::none) return default_of<Ruleset>();
  static const Ruleset living = patched_by_file(classic_rules(), "living.json");
  return living;
}

BaseRules base_named_in(const Json& scenario) {
  const Json* name = scenario.find("ruleset");
  return name == nullptr ? BaseRules::classic : read_json<BaseRules>(*name).value_or(BaseRules::classic);
}

std::vector<EmbeddedFile> built_in_scenarios() {
  std::vector<EmbeddedFile> scenarios;
  for (const auto& [name, bytes] : scenario_files()) scenarios.push_back({name.substr(0, name.rfind('.')), bytes});
  std::ranges::sort(scenarios, {}, &EmbeddedFile::name);
  return scenarios;
}

std::optional<std::string_view> find_built_in(std::string_view name) {
  for (const EmbeddedFile& scenario : built_in_scenarios()) {
    if (same_name(scenario.name, name)) return scenario.bytes;
  }
  return std::nullopt;
}

std::string unknown_built_in(std::string_view name) {
  std::vector<std::string_view> known;
  for (const EmbeddedFile& scenario : built_in_scenarios()) known.push_back(scenario.name);
  return unknown_name("built-in scenario", name, known);
}

}  // namespace undercroft
