#include "server/batch/markup.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

namespace undercroft {

// XML has no way to spell most control characters, U+FFFE or U+FFFF. Bytes that are not UTF-8, as a file's name may
// have, are left out.
std::string escaped(std::string_view text) {
  using boost::locale::conv::utf_to_utf;
  std::string xml;
  for (const char32_t& letter : utf_to_utf<char32_t>(text.data(), text.data() + text.size())) {
    const auto number = static_cast<unsigned>(letter);
    if (std::u32string_view(U"<>&\"\n").contains(letter)) {
      xml += fmt::format("&#{};", number);
    } else if (letter < U' ' || letter == 0x7F || letter == 0xFFFE || letter == 0xFFFF) {
      xml += fmt::format("\\u{:04x}", number);
    } else {
      xml += utf_to_utf<char>(&letter, &letter + 1);
    }
  }
  return xml;
}

}  // namespace undercroft
