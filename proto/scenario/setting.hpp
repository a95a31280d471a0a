// `--set PATH=VALUE`: a change to a scenario's document, made before it is read.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/mistake.hpp"
#include "proto/json/json.hpp"

namespace undercroft {

struct Setting {
  std::string path;  // Keys and list indices with dots between them: rules.species.slime.hp, creatures.0.count.
  Json value;
};

// The value is JSON, or else plain text. Nothing, if there is no PATH=.
std::optional<Setting> parse_setting(std::string_view assignment);
Json parse_setting_value(std::string_view text);

// The keys and indices of a path. There is at least one.
std::vector<std::string_view> split_path(std::string_view path);
// Null if the document has nothing there.
const Json* find_path(const Json& document, std::string_view path);
Json* find_path(Json& document, std::string_view path);

// Reports a path through a species, state or index that does not exist. A misspelt key is the reader's to find.
void apply_setting(Json& document, const Setting& setting, const JsonPath& root);

}  // namespace undercroft
