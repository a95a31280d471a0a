// Recognises the project's other kinds of file, where one has been given in place of a scenario.
#pragma once

#include <expected>
#include <string_view>

#include "core/base/mistake.hpp"
#include "proto/json/json.hpp"

namespace undercroft {

// As `parse_json`, but for a recording or a Moving AI map the mistake says what opens it.
std::expected<Json, Mistakes> parse_scenario(std::string_view text);

// Empty unless the bytes are a recording.
Mistakes mistake_if_recording(std::string_view bytes);

}  // namespace undercroft
