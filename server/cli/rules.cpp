#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/reference.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

struct RulesOptions {
  std::string word;
  bool json = false;
};

bool mentions(std::string_view path, std::string_view word) {
  const auto same_letter = [](char left, char right) { return same_name({&left, 1}, {&right, 1}); };
  return word.empty() || !std::ranges::search(path, word, same_letter).empty();
}

ExitStatus print_rules(const RulesOptions& options) {
  if (options.json) {
    if (!options.word.empty()) throw BadInput("--json prints the whole ruleset, so it takes no WORD");
    fmt::print("{}", classic_text());
    return ExitStatus::fine;
  }
  std::vector<SettingRow> rows = list_settings(classic_rules());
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
          "List every setting of the classic ruleset, with its default, range and unit",
          {{"WORD", &options->word, "Only the settings with this in their path, such as slime or sight"},
           {"--json", &options->json, "Print the ruleset itself"}},
          [options] { return print_rules(*options); }};
}

}  // namespace undercroft
