#include "proto/scenario/other_files.hpp"

#include "proto/json/parse.hpp"
#include "proto/recording/recording.hpp"

namespace undercroft {

Mistakes mistake_if_recording(std::string_view bytes) {
  if (!is_recording(bytes)) return {};
  return {{"", "this is a recording; `undercroft view` and `undercroft diff` open it, as does POST /v1/recordings"}};
}

std::expected<Json, Mistakes> parse_scenario(std::string_view text) {
  if (Mistakes mistakes = mistake_if_recording(text); !mistakes.empty()) return std::unexpected(std::move(mistakes));
  std::expected<Json, Mistakes> document = parse_json(text);
  if (!document && document_body(text).value_or("").starts_with("type octile")) {
    return std::unexpected(Mistakes{{"", "this is a Moving AI map; `undercroft import` makes a scenario of it"}});
  }
  return document;
}

}  // namespace undercroft
