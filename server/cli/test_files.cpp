#include "server/cli/test_files.hpp"

#include <algorithm>
#include <filesystem>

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
  return (has("species") || has("$defs")) && !has("map") && !has("expect");
}

void add_file(std::vector<TestFile>& files, const std::string& path, bool was_named) {
  TestFile file{.path = path, .input = {.name = path}};
  try {
    file.input = read_scenario_input(path);
    Json document = value_or_reject(file.input, parse_scenario(file.input.text));
    if (!was_named && is_ruleset_or_schema(document)) return;
    file.blueprint = value_or_reject(file.input, load_scenario(std::move(document)));
  } catch (const BadInput& error) {
    file.error = error.what();
  }
  files.push_back(std::move(file));
}

}  // namespace

std::vector<TestFile> load_test_files(std::span<const std::string> paths) {
  std::vector<TestFile> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      add_file(files, path, true);
      continue;
    }
    const std::vector<std::string> found = json_files_in(path);
    if (found.empty())
      files.push_back(
          {.path = path, .input = {.name = path}, .error = path + ": no tests found: it holds no .json file"});
    for (const std::string& each : found) add_file(files, each, false);
  }
  return files;
}

}  // namespace undercroft
