#include "server/batch/markup.hpp"

#include <fmt/format.h>

#include "proto/json/source.hpp"

namespace undercroft {

// XML has no way to spell most control characters.
std::string escaped(std::string_view text) {
  std::string xml;
  for (const char& letter : text) {
    const bool is_markup = std::string_view("<>&\"\n").contains(letter);
    xml += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : printable({&letter, 1});
  }
  return xml;
}

}  // namespace undercroft
