#include "server/levels/node.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "proto/json/parse.hpp"

namespace undercroft::levels {

std::vector<Node> Node::items() const {
  if (!*this) return {};
  const auto* list = json_->as<Json::Array>();
  if (list == nullptr) return {*this};
  std::vector<Node> nodes;
  nodes.reserve(list->size());
  for (const Json& item : *list) nodes.emplace_back(&item, key_);
  return nodes;
}

std::string Node::text() const {
  if (!*this) return {};
  if (const auto* letters = json_->as<std::string>()) return *letters;
  if (const auto* digits = json_->as<i64>()) return std::to_string(*digits);
  throw BadLevel(fmt::format("\"{}\" should be text", key_));
}

double Node::number() const {
  constexpr double largest = 1e12;
  if (!*this) return 0;
  double value = std::numeric_limits<double>::quiet_NaN();
  if (const auto* integer = json_->as<i64>()) value = static_cast<double>(*integer);
  if (const auto* real = json_->as<double>()) value = *real;
  if (const auto* letters = json_->as<std::string>()) {
    const char* const end = letters->data() + letters->size();
    if (double read = 0; !letters->empty() && std::from_chars(letters->data(), end, read).ptr == end) value = read;
  }
  if (std::abs(value) <= largest) return value;
  throw BadLevel(fmt::format("\"{}\" should be a number", key_));
}

i64 Node::whole(i64 least, i64 most) const {
  const double value = number();
  const auto rounded = static_cast<i64>(value);
  if (static_cast<double>(rounded) == value && least <= rounded && rounded <= most) return rounded;
  throw BadLevel(fmt::format("\"{}\" must be a whole number from {} to {}, not {}", key_, least, most, value));
}

std::vector<u32> Node::tile_values() const {
  std::vector<u32> values;
  for (const Node& item : items()) values.push_back(static_cast<u32>(item.whole(0, std::numeric_limits<u32>::max())));
  return values;
}

Json parse_level_json(std::string_view text) {
  auto json = parse_json(text);
  if (!json) throw BadLevel(json.error().front().message);
  return std::move(*json);
}

}  // namespace undercroft::levels
