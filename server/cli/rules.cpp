#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/reference.hpp"
#include "proto/scenario/save.hpp"
#include "server/cli/scenario_options.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

struct RulesOptions {
  std::string word;
  std::string scenario;
  ScenarioOptions changes;
  bool json = false;
};

bool mentions(std::string_view path, std::string_view word) {
  const auto same_letter = [](char left, char right) { return same_name({&left, 1}, {&right, 1}); };
  return word.empty() || !std::ranges::search(path, word, same_letter).empty();
}

// Nothing if no option changes the classic ones.
std::optional<Ruleset> rules_asked_for(RulesOptions& options) {
  ScenarioOptions& changes = options.changes;
  if (options.scenario.empty() && changes.rules_files.empty() && changes.settings.empty()) return std::nullopt;
  changes.read_rules();
  const Input input = options.scenario.empty() ? changes.patched({"the rules", R"({"map": {"rows": ["."]}})"})
                                               : changes.read(options.scenario);
  return changes.subject(input).load().scenario().rules;
}

ExitStatus print_rules(RulesOptions& options) {
  const std::optional<Ruleset> rules = rules_asked_for(options);
  if (options.json) {
    if (!options.word.empty()) throw BadInput("--json prints the whole ruleset, so it takes no WORD");
    fmt::print("{}", rules ? lay_out(parse_json(write_rules(*rules)).value()) : std::string(classic_text()));
    return ExitStatus::fine;
  }
  std::vector<SettingRow> rows = list_settings(rules ? *rules : classic_rules());
  std::erase_if(rows, [&](const SettingRow& row) { return !mentions(row.path, options.word); });
  if (rows.empty()) throw BadInput(fmt::format("no setting has \"{}\" in its path", options.word));
  for (const SettingRow& row : rows) {
    fmt::print("{:<56} # {}: {}\n", fmt::format("{}={}", row.path, row.value), row.meaning, row.allowed);
  }
  return ExitStatus::fine;
}

}  // namespace

Subcommand rules_subcommand() {
  const auto options = std::make_shared<RulesOptions>();
  return {"rules",
          "List every setting of the classic rules or a scenario's, with its value, range and unit",
          {{"WORD", &options->word, "Only the settings with this in their path, such as slime or sight"},
           {"--scenario", &options->scenario, "List the rules of this scenario or recording", "SCENARIO"},
           options->changes.rules_option(),
           options->changes.set_option(),
           {"--json", &options->json, "Print the ruleset itself"}},
          [options] { return print_rules(*options); }};
}

}  // namespace undercroft
