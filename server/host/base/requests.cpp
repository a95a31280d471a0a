#include "server/host/base/requests.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/limits.hpp"

namespace undercroft {

OrProblem<void> check_id(std::string_view id) {
  const auto is_word = [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; };
  const auto is_allowed = [&](char each) { return is_word(each) || each == '-' || each == '_' || each == '.'; };
  if (!id.empty() && id.size() <= limits::name_bytes && is_word(id.front()) && std::ranges::all_of(id, is_allowed)) {
    return {};
  }
  return problem(Problem::Kind::bad_input, "invalid_id",
                 "an id is up to 64 ASCII letters, digits, '.', '_' and '-', and starts with a letter or digit");
}

}  // namespace undercroft
