// A JSON value that is being read: where it stands, the field that bounds it, and how to say what is wrong with it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/mistake.hpp"
#include "proto/json/json.hpp"

namespace undercroft {

// Sources are chained on the stack, so that a pointer is spelt out only for a mistake.
class Source {
 public:
  Source(const Json& json, const JsonPath& place) : json_(&json), root_(&place) {}

  [[nodiscard]] Source member(std::string_view key, const Json& value, const FieldInfo& bounds) const;
  // A list is replaced whole, so its items are no part of a patch.
  [[nodiscard]] Source item(std::size_t index) const;
  [[nodiscard]] Source as_patch() const;

  [[nodiscard]] const Json& json() const { return *json_; }
  [[nodiscard]] const FieldInfo& bounds() const { return *bounds_; }
  // In a merge patch, null takes a key away.
  [[nodiscard]] bool removes() const { return in_patch_ && json_->is_null(); }
  [[nodiscard]] bool is_in_rules() const { return in_patch_ || (parent_ != nullptr && parent_->is_in_rules()); }
  [[nodiscard]] bool is_full() const { return root_->is_full(); }

  void report(std::string message) const;
  void report_expected(std::string_view what) const;
  void report_unknown(std::string_view what, std::string_view name, std::span<const std::string_view> choices) const;

  // Each of these reports a value of another kind or out of bounds, and then returns nothing.
  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] std::optional<i64> whole(std::pair<i64, i64> range) const;
  [[nodiscard]] std::optional<double> real() const;
  [[nodiscard]] const std::string* text() const;
  [[nodiscard]] std::optional<std::size_t> choice(std::span<const std::string_view> names) const;
  [[nodiscard]] const Json::Array* list(std::size_t most) const;
  [[nodiscard]] const Json::Object* object() const;

 private:
  static constexpr FieldInfo unbounded{};

  [[nodiscard]] JsonPath place() const;

  const Json* json_;
  const JsonPath* root_;
  const Source* parent_ = nullptr;
  const FieldInfo* bounds_ = &unbounded;
  std::variant<std::string_view, std::size_t> step_;
  bool in_patch_ = false;
};

// Hands out the keys of an object by name, and in the end reports those that nobody asked for.
class Keys {
 public:
  // A new value must have its required keys; one that is being patched has them already.
  Keys(const Source& source, const Json::Object& members, bool is_new);

  std::optional<Source> take(const FieldInfo& field);
  void report_the_rest() const;

  // After a patch has changed a tag: the new choice needs its required keys, and null may take away the old one's.
  void note_new_choice() { has_new_choice_ = true; }
  // After a bad tag, nobody can tell which keys are right.
  void overlook_the_rest() { overlooks_ = true; }

  [[nodiscard]] const Source& source() const { return *source_; }
  [[nodiscard]] bool is_new() const { return is_new_; }
  void expect_required(bool is_new) { is_new_ = is_new; }

 private:
  [[nodiscard]] std::string_view report_unknown(const Source& member, std::string_view key) const;

  const Source* source_;
  const Json::Object* members_;
  std::vector<std::string_view> known_;
  std::vector<const FieldInfo*> missing_;
  std::size_t taken_ = 0;
  bool is_new_;
  bool has_new_choice_ = false;
  bool overlooks_ = false;
};

// `file: /pointer: message`, a line for each, with no control characters for a terminal to obey.
std::string describe(const Mistakes& mistakes, std::string_view file);
std::string printable(std::string_view text);

}  // namespace undercroft
