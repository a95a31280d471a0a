#include "proto/json/parse.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/limits.hpp"

namespace undercroft {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// An iterator that shares its position, since nlohmann's events do not say where they are.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** position;

  const char& operator*() const { return **position; }
  Cursor& operator++() {
    ++*position;
    return *this;
  }
  bool operator==(const Cursor& other) const { return *position == *other.position; }
};

Mistakes mistake_after(std::string_view before, std::string_view message) {
  if (before.starts_with(byte_order_mark)) before.remove_prefix(byte_order_mark.size());
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return {{"", fmt::format("line {}, column {}: {}", std::ranges::count(before, '\n') + 1,
                           std::ranges::count_if(line, starts_letter) + 1, message)}};
}

// nlohmann's account of the cause, without its position or its copy of the input, which may be huge or not UTF-8.
std::string cause_in(std::string_view what) {
  const std::size_t copy = what.find("; last read: ");
  const std::string_view head = what.substr(0, copy);
  const std::size_t dash = head.find(" - ");
  if (dash == std::string_view::npos) return "this number is too large";
  std::string cause(head.substr(dash + 3));
  if (cause.contains("UTF-8")) return "this is not UTF-8; save the file as UTF-8";
  if (cause.contains("U+000A") || cause.contains("U+000D")) return "a text has no closing quote on its line";
  if (cause == "invalid literal") return "expected a JSON value; texts and keys go in straight double quotes";
  const bool wanted_comma = cause.ends_with("expected ']'") || cause.ends_with("expected '}'");
  return wanted_comma && !cause.contains("end of input") ? cause + "; is a comma missing before it?" : cause;
}

class TreeBuilder {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text), position_(text.data()) {}

  std::expected<Json, Mistakes> build() {
    const char* end = text_.data() + text_.size();
    constexpr bool strict = true;
    constexpr bool ignore_comments = true;
    if (nlohmann::json::sax_parse(Cursor{&position_}, Cursor{&end}, this, nlohmann::json::input_format_t::json, strict,
                                  ignore_comments)) {
      return std::move(root_);
    }
    return std::unexpected(std::move(mistakes_));
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add({value}); }
  bool number_integer(i64 value) { return add({value}); }
  bool number_unsigned(u64 value) {
    return std::in_range<i64>(value) ? add({static_cast<i64>(value)}) : add({static_cast<double>(value)});
  }
  bool number_float(double value, const std::string& /*spelling*/) {
    const bool is_whole = std::abs(value) <= static_cast<double>(limits::safe_integer) && std::trunc(value) == value;
    return is_whole ? add({static_cast<i64>(value)}) : add({value});
  }
  bool string(const std::string& text) { return add({text, static_cast<u32>(offset())}); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool start_object(std::size_t /*size*/) { return open({Json::Object{}}); }
  bool key(const std::string& name) {
    open_.back()->as<Json::Object>()->push_back({.key = name});
    value_end_ = 0;
    return true;
  }
  bool end_object() { return close(); }
  bool start_array(std::size_t /*size*/) { return open({Json::Array{}}); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
    const std::size_t at = std::min(position - 1, text_.size());
    // Only after a comma can a closing bracket come too soon. A comment may stand between the two.
    const std::size_t comma = text_.find(',', value_end_ - 1);
    if (!open_.empty() && value_end_ > 0 && comma < at && text_.substr(at).starts_with(closing_bracket())) {
      return fail(comma, fmt::format("remove this comma: nothing follows it before the '{}'", text_[at]));
    }
    return fail(at, cause_in(error.what()));
  }

 private:
  [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(position_ - text_.data()); }

  [[nodiscard]] char closing_bracket() const { return open_.back()->as<Json::Array>() != nullptr ? ']' : '}'; }

  bool fail(std::size_t at, std::string_view message) {
    mistakes_ = mistake_after(text_.substr(0, at), message);
    return false;
  }

  Json& next_slot() {
    if (open_.empty()) return root_;
    if (auto* items = open_.back()->as<Json::Array>()) return items->emplace_back();
    return open_.back()->as<Json::Object>()->back().value;
  }

  bool add(Json value) {
    if (++values_ > limits::document_values) {
      return fail(offset() - 1, fmt::format("more than the limit of {} values", limits::document_values));
    }
    value_end_ = offset();
    last_ = &(next_slot() = std::move(value));
    return true;
  }

  bool open(Json container) {
    if (open_.size() == limits::nesting) {
      return fail(offset() - 1, fmt::format("nested deeper than the limit of {} levels", limits::nesting));
    }
    if (!add(std::move(container))) return false;
    open_.push_back(last_);
    value_end_ = 0;
    return true;
  }

  bool close() {
    open_.pop_back();
    value_end_ = offset();
    return true;
  }

  std::string_view text_;
  const char* position_;
  Json root_;
  Json* last_ = nullptr;
  std::vector<Json*> open_;
  std::size_t values_ = 0;
  std::size_t value_end_ = 0;  // 0 unless the last thing read was a whole value.
  Mistakes mistakes_;
};

}  // namespace

std::expected<std::string_view, Mistakes> document_body(std::string_view text) {
  if (text.size() > limits::document_bytes) {
    return std::unexpected(
        Mistakes{{"", fmt::format("larger than the limit of {} MiB", limits::document_bytes >> 20U)}});
  }
  // nlohmann would take a NUL for the end of the text.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    return std::unexpected(mistake_after(text.substr(0, nul), "a NUL byte, as in UTF-16; save the file as UTF-8"));
  }
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (text.empty()) return std::unexpected(mistake_after(text, "it is empty"));
  return text;
}

std::expected<Json, Mistakes> parse_json(std::string_view text) {
  const auto body = document_body(text);
  if (!body) return std::unexpected(body.error());
  // The mark stays, so that offsets count from the start of the text.
  return TreeBuilder(text).build();
}

}  // namespace undercroft
