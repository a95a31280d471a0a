#include "server/cli/output.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "proto/json/source.hpp"
#include "server/cli/subcommand.hpp"

namespace undercroft {
namespace {

namespace fs = std::filesystem;

int leave_open(std::FILE* /*file*/) { return 0; }

bool same_file(const std::string& left, const std::string& right) {
  std::error_code ignored;
  if (fs::exists(left, ignored)) return fs::is_regular_file(left, ignored) && fs::equivalent(left, right, ignored);
  return fs::absolute(left).lexically_normal() == fs::absolute(right).lexically_normal();
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)), file_(stdout, leave_open) {
  if (path_ != "-") file_ = {std::fopen(path_.c_str(), "wb"), std::fclose};
  if (!file_) throw BadInput(fmt::format("{}: cannot write it: {}", path_, std::generic_category().message(errno)));
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::finish() {
  if (std::fflush(file_.get()) != 0) fail();
}

void OutputFile::fail() const { throw std::system_error(errno, std::generic_category(), path_ + ": cannot write it"); }

void require_distinct_files(std::span<const std::string> paths) {
  for (std::size_t i = 0; i < paths.size(); ++i) {
    for (const std::string& earlier : paths.first(i)) {
      if (earlier.empty() || paths[i].empty() || !same_file(earlier, paths[i])) continue;
      throw BadInput(fmt::format("{}: this command already reads or writes that; name another file", paths[i]));
    }
  }
}

void replace_file(const std::string& path, std::string_view text) {
  const fs::path target = fs::canonical(path);
  const std::string draft = fmt::format("{}.{}.new", target.string(), getpid());
  try {
    OutputFile file(draft);
    file.write(text);
    file.finish();
    fs::permissions(draft, fs::status(target).permissions());
    fs::rename(draft, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

void print_warnings(const Mistakes& warnings, std::string_view file) {
  for (const auto& [pointer, message] : warnings) {
    fmt::print(stderr, "{}\n", describe({{pointer, "warning: " + message}}, file));
  }
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("+,-./:=@_").contains(static_cast<char>(letter));
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

}  // namespace undercroft
