#include "proto/scenario/built_ins.hpp"

#include "core/base/check.hpp"
#include "proto/json/read.hpp"

namespace undercroft {

std::string_view classic_text() { return find_embedded(ruleset_files(), "classic.json").value(); }

const Ruleset& classic_rules() {
  static const Ruleset rules = [] {
    std::expected<Ruleset, Mistakes> read = read_json<Ruleset>(classic_text());
    if (!read) throw BrokenInvariant(describe(read.error(), "classic.json"));
    return std::move(*read);
  }();
  return rules;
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
