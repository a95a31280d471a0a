#include "server/cli/output.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>

#include <fmt/format.h>

#include "proto/json/source.hpp"

namespace undercroft {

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
