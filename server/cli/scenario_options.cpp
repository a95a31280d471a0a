#include "server/cli/scenario_options.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/json/layout.hpp"
#include "proto/json/read.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/other_files.hpp"
#include "proto/scenario/save.hpp"
#include "server/batch/output_file.hpp"
#include "server/cli/output.hpp"

namespace undercroft {
namespace {

bool is_path_of_a_time(std::string_view path) {
  const std::string_view key = split_path(path).back();
  return key.ends_with("ticks") || key.ends_with("tick") || key == "at" || key == "from" || key == "by";
}

bool sets_ruleset(const std::string& assignment) {
  const std::optional<Setting> setting = parse_setting(assignment);
  return setting && same_name(setting->path, "ruleset");
}

void patch_ruleset(Ruleset& rules, const Json& patch, const std::string& file, bool is_in_a_scenario) {
  Mistakes mistakes;
  const JsonPath place = is_in_a_scenario ? JsonPath(mistakes) / "rules" : JsonPath(mistakes);
  read_value(Source(patch, place), rules);
  if (!mistakes.empty()) throw BadInput(describe(mistakes, file));
}

}  // namespace

std::vector<Option> ScenarioOptions::among(std::vector<Option> own) {
  const auto first_named = std::ranges::find_if(own, [](const Option& each) { return each.name.starts_with('-'); });
  own.insert(
      first_named,
      {rules_option(),
       set_option(),
       {.name = "--ticks",
        .variable = &ticks,
        .help = "Stop here, in place of the scenario's end: a tick, of which 20 make a second, or a time such as 10:00",
        .value_name = "TIME",
        .max = limits::safe_integer}});
  return own;
}

Option ScenarioOptions::rules_option() {
  return {"--rules", &rules_files, "Lay this merge patch over the scenario's rules; may be repeated", "FILE"};
}

Option ScenarioOptions::set_option() {
  return {"--set", &settings, "Change the scenario, as in rules.species.slime.hp=20; may be repeated", "PATH=VALUE"};
}

Option ScenarioOptions::seed_option() {
  return {.name = "--seed",
          .variable = &seed,
          .help = "In place of the scenario's seed",
          .value_name = "N",
          .max = limits::safe_integer};
}

Option ScenarioOptions::keeper_option() {
  return {"--keeper", &keeper, "A program that plays each run, such as \"python3 my_keeper.py\"", "COMMAND"};
}

Overrides ScenarioOptions::overrides() const { return Overrides().assign("--set", settings).ticks(ticks); }

Overrides ScenarioOptions::overrides_with(std::string_view option, std::span<const std::string> assignments) const {
  if (!rules_files.empty() && std::ranges::any_of(assignments, sets_ruleset)) {
    throw BadInput(fmt::format(
        "{} cannot change the ruleset that --rules is laid over; use --set, or name it in each scenario", option));
  }
  return overrides().assign(option, assignments);
}

lab::Assignments ScenarioOptions::assignments() const {
  overrides().seed(seed);
  lab::Assignments all = with_ticks_for_times(settings);
  if (ticks) all.push_back(fmt::format("ticks={}", *ticks));
  if (seed) all.push_back(fmt::format("seed={}", *seed));
  return all;
}

std::string ScenarioOptions::arguments() const {
  std::string text;
  for (const std::string& file : rules_files) text += " --rules " + shell_word(file);
  return text + set_arguments(settings);
}

void ScenarioOptions::read_rules() {
  if (!patches_.empty()) return;
  for (const std::string& file : rules_files) {
    const Input input = read_input(file);
    patches_.emplace_back(input.name, value_or_reject(input, parse_json(input.text)));
  }
}

// The patches are applied to the rules themselves, since one merge patch cannot always say what two do in a row. The
// result is not compiled, so a scenario may use species that only the shared rules define.
Input ScenarioOptions::patched(Input input) const {
  if (patches_.empty()) return input;
  Json document = value_or_reject(input, parse_scenario(input.text));
  if (document.as<Json::Object>() == nullptr) return input;
  for (const std::string& assignment : settings) {
    if (sets_ruleset(assignment)) document["ruleset"] = parse_setting(assignment).value().value;
  }
  Scenario holder{.ruleset = base_named_in(document)};
  holder.rules = base_rules(holder.ruleset);
  if (const Json* own = document.find("rules")) patch_ruleset(holder.rules, *own, input.name, true);
  for (const auto& [file, patch] : patches_) {
    // As `tune` prints one, it stands under "rules".
    const Json* inner =
        patch.as<Json::Object>() != nullptr && patch.as<Json::Object>()->size() == 1 ? patch.find("rules") : nullptr;
    patch_ruleset(holder.rules, inner != nullptr ? *inner : patch, file, inner != nullptr);
  }
  Json rules = parse_json(write_scenario(holder)).value().take("rules");
  document["rules"] = rules.is_null() ? Json{Json::Object{}} : std::move(rules);
  return {input.name, lay_out(document)};
}

Input ScenarioOptions::read(const std::string& scenario) {
  read_rules();
  return patched(as_scenario(read_scenario_input(scenario)));
}

lab::Subject ScenarioOptions::subject(const Input& patched_input) const {
  return lab::Subject(patched_input.name, patched_input.text, assignments()).played_by(keeper);
}

void ScenarioOptions::require_distinct(const std::string& scenario, std::vector<std::string> outputs) const {
  outputs.emplace(outputs.begin());
  for (const auto& inputs : {rules_files, std::vector{scenario}}) {
    for (const std::string& input : inputs) {
      outputs.front() = input == "-" ? "" : input;
      require_distinct_files(outputs);
    }
  }
}

lab::Assignments with_ticks_for_times(std::span<const std::string> assignments) {
  lab::Assignments converted;
  for (const std::string& assignment : assignments) {
    const std::optional<Setting> setting = parse_setting(assignment);
    if (!setting) {
      throw BadInput(printable(fmt::format("{}: expected PATH=VALUE, such as rules.species.slime.hp=20", assignment)));
    }
    std::vector<std::string> items;
    for (const auto item : std::views::split(std::string_view(assignment).substr(setting->path.size() + 1), ',')) {
      const std::string text(item.begin(), item.end());
      const std::optional<i64> time = is_path_of_a_time(setting->path) ? parse_clock_time(text) : std::nullopt;
      items.push_back(time ? std::to_string(*time) : text);
    }
    converted.push_back(fmt::format("{}={}", setting->path, fmt::join(items, ",")));
  }
  return converted;
}

std::string set_arguments(const lab::Assignments& assignments) {
  std::string text;
  for (const std::string& assignment : assignments) text += " --set " + shell_word(assignment);
  return text;
}

}  // namespace undercroft
