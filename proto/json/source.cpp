#include "proto/json/source.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/limits.hpp"
#include "core/base/names.hpp"

namespace undercroft {
namespace {

// Enough of a user's text to recognise it by, cut between letters.
std::string excerpt(std::string_view text) {
  std::size_t size = std::size_t{2} * limits::name_bytes;
  if (text.size() <= size) return std::string(text);
  while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) --size;
  return std::string(text.substr(0, size)) + "...";
}

std::string in_words(const Json& json) {
  if (const auto* text = json.as<std::string>()) return fmt::format("the text \"{}\"", excerpt(*text));
  if (const auto* whole = json.as<i64>()) return fmt::to_string(*whole);
  if (const auto* real = json.as<double>()) return fmt::to_string(*real);
  if (const auto* boolean = json.as<bool>()) return fmt::to_string(*boolean);
  if (const auto* items = json.as<Json::Array>()) return fmt::format("a list of {}", items->size());
  return json.is_null() ? "null" : "an object";
}

std::string range_in_words(i64 least, i64 most) {
  constexpr FieldInfo any;
  if (least == most) return fmt::to_string(least);
  if (least == any.min && most == any.max) return "a whole number";
  return fmt::format("a whole number from {} to {}", least, most);
}

template <class Kind>
const Kind* expect_kind(const Source& source, std::string_view what) {
  const Kind* value = source.json().as<Kind>();
  if (value == nullptr) source.report_expected(what);
  return value;
}

}  // namespace

Source Source::member(std::string_view key, const Json& value, const FieldInfo& bounds) const {
  Source inner = *this;
  inner.json_ = &value;
  inner.parent_ = this;
  inner.bounds_ = &bounds;
  inner.step_ = key;
  return inner;
}

Source Source::item(std::size_t index) const {
  Source inner = member({}, (*json_->as<Json::Array>())[index], *bounds_);
  inner.step_ = index;
  inner.in_patch_ = false;
  return inner;
}

Source Source::as_patch() const {
  Source same = *this;
  same.in_patch_ = true;
  return same;
}

JsonPath Source::place() const {
  if (parent_ == nullptr) return *root_;
  if (const auto* index = std::get_if<std::size_t>(&step_)) return parent_->place() / *index;
  return parent_->place() / excerpt(std::get<std::string_view>(step_));
}

void Source::report(std::string message) const { place().report(std::move(message)); }

void Source::report_expected(std::string_view what) const {
  report(fmt::format("expected {}, not {}", what, in_words(*json_)));
}

void Source::report_unknown(std::string_view what, std::string_view name,
                            std::span<const std::string_view> choices) const {
  report(unknown_name(what, excerpt(name), choices));
}

std::optional<bool> Source::boolean() const {
  const bool* value = expect_kind<bool>(*this, "true or false");
  return value == nullptr ? std::nullopt : std::optional(*value);
}

std::optional<i64> Source::whole(std::pair<i64, i64> range) const {
  const i64* value = json_->as<i64>();
  if (value != nullptr && *value >= range.first && *value <= range.second) return *value;
  report_expected(range_in_words(range.first, range.second));
  return std::nullopt;
}

std::optional<double> Source::real() const {
  if (const i64* value = json_->as<i64>()) return static_cast<double>(*value);
  const auto* value = expect_kind<double>(*this, "a number");
  return value == nullptr ? std::nullopt : std::optional(*value);
}

const std::string* Source::text() const {
  const auto* value = expect_kind<std::string>(*this, "a text in double quotes");
  // A list's field bounds the list, not its items. The longest of those are a map's rows.
  const bool is_item = std::holds_alternative<std::size_t>(step_);
  const std::size_t most = is_item ? limits::map_side : bounds_->max_size;
  if (value == nullptr || value->size() <= most) return value;
  report(fmt::format("{} bytes long, but the limit is {}", value->size(), most));
  return nullptr;
}

std::optional<std::size_t> Source::choice(std::span<const std::string_view> names) const {
  const auto* name = json_->as<std::string>();
  if (name == nullptr) {
    report_expected(fmt::format("one of \"{}\"", fmt::join(names, "\", \"")));
    return std::nullopt;
  }
  const auto found = std::ranges::find_if(names, [&](std::string_view each) { return same_name(each, *name); });
  if (found != names.end()) return found - names.begin();
  if (!name->empty() && name->find_first_not_of("0123456789") == std::string::npos) {
    report(unknown_name("value", excerpt(*name), names) + "; a number takes no quotes");
  } else {
    report_unknown("value", *name, names);
  }
  return std::nullopt;
}

const Json::Array* Source::list(std::size_t most) const {
  const auto* items = expect_kind<Json::Array>(*this, "a list");
  if (items == nullptr || items->size() <= most) return items;
  report(fmt::format("{} items, but the limit is {}", items->size(), most));
  return nullptr;
}

const Json::Object* Source::object() const { return expect_kind<Json::Object>(*this, "an object"); }

Keys::Keys(const Source& source, const Json::Object& members, bool is_new)
    : source_(&source), members_(&members), is_new_(is_new) {
  known_.reserve(16);
}

std::optional<Source> Keys::take(const FieldInfo& field) {
  known_.push_back(field.name);
  for (const auto& [key, value] : *members_) {
    if (key.size() != field.name.size() || !same_name(key, field.name)) continue;
    ++taken_;
    return source_->member(key, value, field);
  }
  if (field.is_required && is_new_) missing_.push_back(&field);
  return std::nullopt;
}

// Returns the key that was probably meant.
std::string_view Keys::report_unknown(const Source& member, std::string_view key) const {
  if (overlooks_ || (has_new_choice_ && member.removes())) return {};
  const std::string_view nearest = nearest_name(key, known_);
  member.report(nearest.empty() ? fmt::format("unknown key; expected one of {}", fmt::join(known_, ", "))
                                : fmt::format("unknown key; did you mean \"{}\"?", nearest));
  return nearest;
}

void Keys::report_the_rest() const {
  std::vector<std::string_view> suggested;
  for (const JsonMember& each : *members_) {
    if (taken_ == members_->size() || source_->is_full()) break;
    const Source member = source_->member(each.key, each.value, source_->bounds());
    if (std::ranges::none_of(known_, [&](std::string_view name) { return same_name(name, each.key); })) {
      suggested.push_back(report_unknown(member, each.key));
    } else if (source_->json().find(each.key) != &each.value) {
      member.report("repeated key");
    }
  }
  for (const FieldInfo* field : missing_) {
    if (std::ranges::find(suggested, field->name) != suggested.end()) continue;
    source_->member(field->name, source_->json(), *field)
        .report(fmt::format("the key \"{}\" is required", field->name));
  }
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    shown += byte < ' ' || byte == 0x7F ? fmt::format("\\u{:04x}", byte) : std::string(1, letter);
  }
  return shown;
}

std::string describe(const Mistakes& mistakes, std::string_view file) {
  std::vector<std::string> lines;
  for (const auto& [pointer, message] : mistakes) {
    lines.push_back(printable(fmt::format("{}: {}{}{}", file, pointer, pointer.empty() ? "" : ": ", message)));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace undercroft
