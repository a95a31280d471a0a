#include "server/cli/input.hpp"

#include <cstdio>
#include <filesystem>
#include <thread>

#include <fmt/format.h>

#include "proto/json/parse.hpp"
#include "proto/json/source.hpp"
#include "proto/recording/as_scenario.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/save.hpp"

namespace undercroft {
namespace {

[[noreturn]] void reject_file(const std::string& name) {
  throw BadInput(fmt::format("{}: cannot read it: {}", printable(name), std::generic_category().message(errno)));
}

// One byte past the limit is enough for the parser to refuse it. A recording may be longer.
std::string read_all(std::FILE* file, const std::string& name) {
  std::string text;
  std::array<char, 1U << 16U> chunk;
  while ((text.size() <= limits::document_bytes || is_recording(text)) && std::feof(file) == 0) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
    if (std::ferror(file) != 0) reject_file(name);
  }
  return text;
}

}  // namespace

Input read_input(const std::string& path) {
  if (path == "-") return {"stdin", read_all(stdin, "stdin")};
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) reject_file(path);
  return {path, read_all(file.get(), path)};
}

Input read_scenario_input(const std::string& name) {
  std::error_code ignored;
  const std::filesystem::file_type type = std::filesystem::status(name, ignored).type();
  const bool is_missing = type == std::filesystem::file_type::not_found;
  // A folder of results is often named after its scenario.
  if (is_missing || type == std::filesystem::file_type::directory) {
    if (const std::optional<std::string_view> text = find_built_in(name)) return {name, std::string(*text)};
  }
  if (!is_missing || name == "-" || name.contains('/')) return read_input(name);
  throw BadInput(printable(fmt::format("{}: no such file, and an {}", name, unknown_built_in(name))));
}

Input as_scenario(Input input) {
  if (!is_recording(input.text)) return input;
  try {
    return {input.name, write_exported_scenario(scenario_of(decode_recording(input.text)))};
  } catch (const Damaged& damage) {
    reject_recording(input, damage);
  }
}

void reject_recording(const Input& input, const std::exception& damage) {
  throw BadInput(printable(fmt::format("{}: the recording cannot be opened: {}", input.name, damage.what())));
}

void reject(const Input& input, const Mistakes& mistakes) { throw BadInput(describe(mistakes, input.name)); }

Option scenario_option(std::string& name) {
  return {.name = "SCENARIO",
          .variable = &name,
          .help = "A file or recording, - for stdin, or a built-in name",
          .required = true};
}

Option jobs_option(i64& jobs) {
  constexpr i64 most_jobs = 1024;
  jobs = std::clamp<i64>(std::thread::hardware_concurrency(), 1, most_jobs);
  return count_option("-j,--jobs", jobs, "Runs at once", most_jobs);
}

}  // namespace undercroft
