#include "server/cli/test_files.hpp"

#include <algorithm>
#include <filesystem>

#include <boost/algorithm/string/predicate.hpp>

#include "proto/json/shapes.hpp"
#include "proto/recording/recording.hpp"
#include "proto/scenario/other_files.hpp"

namespace undercroft {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> json_files_in(const std::string& folder) {
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (same_name(entry->path().extension().string(), ".json") && !entry->is_directory()) {
      files.push_back(entry->path().string());
    }
  }
  std::ranges::sort(files);
  return files;
}

bool is_ruleset_or_schema(const Json& document) {
  const auto has = [&](std::string_view key) { return document.find(key) != nullptr; };
  bool has_rules = has("rules") && document.as<Json::Object>()->size() == 1;
  for_each_field<Ruleset>([&](const auto& each) { has_rules = has_rules || has(each.name); });
  return (has_rules || has("$defs")) && !has("map") && !has("expect");
}

// What is wrong with the expectations is left for the loader to say.
i32 seeds_asked_for(const Json& document) {
  constexpr i64 most_seeds = 10'000;
  i64 seeds = 1;
  const Json* const expect = document.find("expect");
  if (expect == nullptr || expect->as<Json::Array>() == nullptr) return 1;
  for (const Json& each : *expect->as<Json::Array>()) {
    const Json* const count = each.find("seeds");
    if (count != nullptr && count->as<i64>() != nullptr)
      seeds = std::max(seeds, std::min(*count->as<i64>(), most_seeds));
  }
  return static_cast<i32>(seeds);
}

std::optional<TestFile> read_test_file(const std::string& path, bool was_named, const lab::Assignments& assignments,
                                       std::string_view filter) {
  TestFile file{.path = path, .input = {.name = path}};
  bool is_wanted = boost::icontains(path, filter);
  try {
    Input input = read_scenario_input(path);
    file.is_recording = is_recording(input.text);
    file.input = as_scenario(std::move(input));
    const Json document = value_or_reject(file.input, parse_scenario(file.input.text));
    if (!was_named && is_ruleset_or_schema(document)) return std::nullopt;
    const Json* const name = document.find("name");
    is_wanted = is_wanted || (name != nullptr && name->as<std::string>() != nullptr &&
                              boost::icontains(*name->as<std::string>(), filter));
    Json changed;
    if (const Json* expect = document.find("expect")) changed["expect"] = *expect;
    Mistakes left_to_the_loader;
    for (const std::string& each : assignments)
      apply_setting(changed, parse_setting(each).value(), JsonPath(left_to_the_loader));
    file.seeds = seeds_asked_for(changed);
  } catch (const BadInput& error) {
    file.error = error.what();
  }
  return is_wanted ? std::optional(std::move(file)) : std::nullopt;
}

}  // namespace

std::vector<TestFile> find_test_files(std::span<const std::string> paths, const ScenarioOptions& changes,
                                      std::string_view filter) {
  const lab::Assignments assignments = changes.assignments();
  std::vector<TestFile> files;
  const auto add = [&](const std::string& path, bool was_named) {
    if (std::optional<TestFile> file = read_test_file(path, was_named, assignments, filter))
      files.push_back(std::move(*file));
  };
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      add(path, true);
      continue;
    }
    const std::vector<std::string> found = json_files_in(path);
    if (found.empty()) {
      files.push_back(
          {.path = path, .input = {.name = path}, .error = path + ": no tests found: it holds no .json file"});
    }
    for (const std::string& each : found) add(each, false);
  }
  return files;
}

}  // namespace undercroft
