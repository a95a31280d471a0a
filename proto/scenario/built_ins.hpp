// The rulesets and the scenarios that are compiled into the library.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/rules/scenario.hpp"
#include "proto/embed/embedded_file.hpp"
#include "proto/json/json.hpp"

namespace undercroft {

std::span<const EmbeddedFile> ruleset_files();
std::span<const EmbeddedFile> scenario_files();

std::string_view classic_text();
const Ruleset& classic_rules();
const Ruleset& base_rules(BaseRules base);

// The ruleset that a scenario names. A name that is wrong is for its reader to report.
BaseRules base_named_in(const Json& scenario);

// Named without ".json", in order of name.
std::vector<EmbeddedFile> built_in_scenarios();
// The text of one, named in any letter case.
std::optional<std::string_view> find_built_in(std::string_view name);
// `unknown built-in scenario "gardn"; did you mean "garden"?`
std::string unknown_built_in(std::string_view name);

}  // namespace undercroft
