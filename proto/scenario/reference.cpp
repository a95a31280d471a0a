#include "proto/scenario/reference.hpp"

#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "proto/scenario/outline.hpp"

namespace undercroft {
namespace {

using Form = Outline::Form;

std::string range_in_words(const FieldInfo& info) {
  std::string words = fmt::format("{} to {}", info.min, info.max);
  if (info.max >= limits::safe_integer) words = fmt::format("{} or more", info.min);
  if (info.min < -limits::safe_integer) words = "a whole number";
  if (info.min == info.max) words = fmt::to_string(info.min);
  return info.unit.empty() ? words : fmt::format("{} ({})", words, info.unit);
}

std::string allowed_by(const Outline& outline) {
  std::vector<std::string> parts;
  switch (outline.form) {
    case Form::boolean:
      return "true, false";
    case Form::whole:
      return range_in_words(outline.info);
    case Form::text:
      return "text";
    case Form::choice:
      return fmt::to_string(fmt::join(outline.choices, ", "));
    case Form::cell:
      return "[x, y]";
    case Form::range:
      return range_in_words(outline.info) + ", or [least, most]";
    case Form::list:
      return "list of " + allowed_by(outline.parts.front());
    case Form::any:
      return "any JSON";
    case Form::by_name:
      return (outline.parts.front().form == Form::object ? "objects" : allowed_by(outline.parts.front()) + ",") +
             " by name";
    case Form::either:
      std::ranges::transform(outline.parts, std::back_inserter(parts), allowed_by);
      return fmt::to_string(fmt::join(parts, ", or "));
    case Form::tagged:
      for (const Outline& part : outline.parts) parts.emplace_back(part.info.name);
      return fmt::to_string(fmt::join(parts, ", "));
    default:
      return "object";
  }
}

void add_rows(std::vector<SettingRow>& rows, const Outline& outline, const Json& json, const std::string& path);

void add_field_rows(std::vector<SettingRow>& rows, const Outline& owner, const Json& json, const std::string& path) {
  for (const Outline& field : owner.parts) {
    if (json.find(field.info.name) == nullptr) continue;
    const Json& value = *json.find(field.info.name);
    add_rows(rows, field, value, fmt::format("{}.{}", path, field.info.name));
    if (field.form != Form::tagged) continue;
    for (const Outline& choice : field.parts) {
      if (choice.info.name == *value.as<std::string>()) add_field_rows(rows, choice, json, path);
    }
  }
}

void add_rows(std::vector<SettingRow>& rows, const Outline& outline, const Json& json, const std::string& path) {
  if (json.is_null()) return;
  if (outline.form == Form::object) {
    add_field_rows(rows, outline, json, path);
  } else if (outline.form == Form::by_name) {
    for (const auto& [name, entry] : *json.as<Json::Object>()) {
      add_rows(rows, outline.parts.front(), entry, fmt::format("{}.{}", path, name));
    }
  } else if (outline.form == Form::list && outline.parts.front().form == Form::object) {
    std::size_t index = 0;
    for (const Json& item : *json.as<Json::Array>()) {
      add_rows(rows, outline.parts.front(), item, fmt::format("{}.{}", path, index++));
    }
  } else {
    rows.push_back({path, to_json(json), allowed_by(outline), outline.info.meaning});
  }
}

std::string table_of(const Outline& owner) {
  if (owner.parts.empty()) return "It has no settings.\n";
  std::string table = "| Key | Values | Default | Meaning |\n|---|---|---|---|\n";
  for (const Outline& field : owner.parts) {
    const std::string usual = field.usual.empty() ? "" : fmt::format("`{}`", field.usual);
    table += fmt::format("| `{}` | {} | {} | {} |\n", field.info.name, allowed_by(field),
                         field.info.is_required ? "required" : usual, field.info.meaning);
  }
  return table;
}

class Page {
 public:
  void add(const Outline& outline, const std::string& path) {
    if (outline.form == Form::list) add(outline.parts.front(), path + ".N");
    if (outline.form == Form::by_name) add(outline.parts.front(), path + ".NAME");
    if (outline.form == Form::object) add_object(outline, path);
    // A search for creatures means something only in a reaction, and is shown there.
    const bool is_aim = path.ends_with(".who") || path.ends_with(".where") || path.ends_with(".target");
    if (outline.form != Form::either || (is_aim && !path.starts_with("rules"))) return;
    for (const Outline& part : outline.parts) add(part, path);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void add_object(const Outline& outline, const std::string& path) {
    // A command's or a condition's own parts are shown once, where they are first met.
    if (is_within_a_part_ && first_paths_.contains(table_of(outline))) return;
    text_ += path.empty() ? "\n## The file\n\n" : fmt::format("\n## `{}`\n\n", path);
    const auto [first, is_new] = first_paths_.try_emplace(table_of(outline), path);
    if (!is_new) {
      text_ += fmt::format("As `{}`.\n", first->second);
      return;
    }
    text_ += first->first;
    for (const Outline& field : outline.parts) {
      if (field.form == Form::tagged) add_choices(field);
    }
    add_parts(outline, path);
  }

  void add_parts(const Outline& owner, const std::string& path) {
    const bool was_within = is_within_a_part_;
    is_within_a_part_ = was_within || path.ends_with(".when") || path.ends_with(".event") || path.ends_with(".on");
    for (const Outline& field : owner.parts)
      add(field, path + (path.empty() ? "" : ".") + std::string(field.info.name));
    is_within_a_part_ = true;
    for (const Outline& field : owner.parts) {
      if (field.form != Form::tagged) continue;
      for (const Outline& choice : field.parts) add_parts(choice, path);
    }
    is_within_a_part_ = was_within;
  }

  void add_choices(const Outline& tag) {
    for (const Outline& choice : tag.parts) {
      if (!shown_choices_.insert(choice.info.meaning).second) continue;
      text_ += fmt::format("\n### `\"{}\": \"{}\"`\n\n{}.\n\n{}", tag.info.name, choice.info.name, choice.info.meaning,
                           table_of(choice));
    }
  }

  std::string text_ =
      "# Scenario reference\n\n"
      "Every key of a [scenario file](scenarios.md). `undercroft schema --markdown` prints this page.\n"
      "N is an index in a list. Under `rules`, the defaults are those of something new; `undercroft rules` lists the\n"
      "classic ruleset's values.\n";
  std::map<std::string, std::string> first_paths_;  // By table.
  std::set<std::string_view> shown_choices_;
  bool is_within_a_part_ = false;
};

}  // namespace

std::vector<SettingRow> list_settings(const Ruleset& rules) {
  std::vector<SettingRow> rows;
  add_rows(rows, ruleset_outline(), parse_json(to_json(rules)).value(), "rules");
  return rows;
}

std::string reference_page() {
  Page page;
  page.add(scenario_outline(), "");
  page.add(ruleset_outline(), "rules");
  return page.text();
}

}  // namespace undercroft
