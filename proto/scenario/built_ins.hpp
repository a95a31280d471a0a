// The ruleset and the scenarios that are compiled into the library.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/rules/ruleset.hpp"
#include "proto/embed/embedded_file.hpp"

namespace undercroft {

std::span<const EmbeddedFile> ruleset_files();
std::span<const EmbeddedFile> scenario_files();

std::string_view classic_text();
const Ruleset& classic_rules();

// Named without ".json", in order of name.
std::vector<EmbeddedFile> built_in_scenarios();
// The text of one, named in any letter case.
std::optional<std::string_view> find_built_in(std::string_view name);
// `unknown built-in scenario "gardn"; did you mean "garden"?`
std::string unknown_built_in(std::string_view name);

}  // namespace undercroft
