#include "server/batch/pins.hpp"

#include <ranges>

#include "proto/json/parse.hpp"

namespace undercroft {
namespace {

bool pins_a_hash(const Expectation& expectation) {
  return same_name(expectation.metric, "hash") && expectation.seeds.value_or(1) == 1 &&
         !expectation.is_at(Moment::always) && !expectation.is_at(Moment::ever);
}

// The offset of the quote that opens a string. Any quote inside it follows a backslash.
std::size_t start_of_string(std::string_view text, std::size_t end) {
  std::size_t quote = end - 1;
  do {
    quote = text.rfind('"', quote - 1);
  } while (text[quote - 1] == '\\');
  return quote;
}

}  // namespace

std::size_t repin_hashes(std::string& text, std::span<const Expectation> expect, std::span<Finding> findings) {
  const Json document = parse_json(text).value();
  std::size_t count = 0;
  // From the last to the first, so that a replacement moves none of those to come.
  for (Finding& finding : std::views::reverse(findings)) {
    if (finding.holds || !finding.actual || !pins_a_hash(expect[finding.index])) continue;
    const std::size_t end = (*document.find("expect")->as<Json::Array>())[finding.index].find("equals")->source_end;
    const std::size_t start = start_of_string(text, end);
    text.replace(start, end - start, '"' + to_text(*finding.actual) + '"');
    finding.holds = true;
    ++count;
  }
  return count;
}

}  // namespace undercroft
