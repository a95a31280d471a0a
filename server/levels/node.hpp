// A lenient view of an editor's JSON, of which most is of no use here. What is absent reads as empty.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/levels/level.hpp"

namespace undercroft::levels {

class Node {
 public:
  explicit Node(const Json* json, std::string_view key = "the file") : json_(json), key_(key) {}

  Node operator[](std::string_view key) const { return Node(json_ != nullptr ? json_->find(key) : nullptr, key); }
  explicit operator bool() const { return json_ != nullptr && !json_->is_null(); }
  [[nodiscard]] Node or_else(const Node& other) const { return *this ? *this : other; }
  [[nodiscard]] Json copy() const { return *this ? *json_ : Json{}; }
  [[nodiscard]] bool is_text() const { return *this && json_->as<std::string>() != nullptr; }

  // A lone value counts as a list of one.
  [[nodiscard]] std::vector<Node> items() const;
  // These throw BadLevel for a value of another kind. Numbers may be spelt as text, as they are in XML.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] i64 whole(i64 least, i64 most) const;
  [[nodiscard]] std::vector<u32> tile_values() const;

 private:
  const Json* json_;
  std::string_view key_;
};

// Throws BadLevel.
Json parse_level_json(std::string_view text);

}  // namespace undercroft::levels
