#include "proto/scenario/setting.hpp"

#include <charconv>
#include <ranges>

#include <fmt/format.h>

#include "proto/json/parse.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/save.hpp"

namespace undercroft {
namespace {

// The keys whose own keys are names that a user picks. A slip in one of those would quietly define something new.
constexpr auto lists_of_names = names("species", "orders", "states", "skills", "reactions", "statuses", "sides");

// What a document's rules are a patch over, in a document of its own.
template <BaseRules Base>
const Json& base_document() {
  static const Json document{Json::Object{{"rules", parse_json(write_rules(base_rules(Base))).value()}}};
  return document;
}

const Json& base_of(const Json& document) {
  using enum BaseRules;
  const BaseRules base = base_named_in(document);
  if (base == none) return base_document<none>();
  return base == living ? base_document<living>() : base_document<classic>();
}

std::optional<std::size_t> index_in(const Json::Array& items, std::string_view step) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(step.begin(), step.end(), index);
  return error == std::errc{} && end == step.end() && index < items.size() ? std::optional(index) : std::nullopt;
}

template <class Document>
Document* follow_path(Document& document, std::string_view path) {
  Document* here = &document;
  for (const std::string_view step : split_path(path)) {
    if (auto* items = here->template as<Json::Array>()) {
      const std::optional<std::size_t> index = index_in(*items, step);
      here = index ? &(*items)[*index] : nullptr;
    } else {
      here = here->find(step);
    }
    if (here == nullptr) break;
  }
  return here;
}

// A position in the document and, beside it, the same position in the base, if it has that.
struct Walk {
  Json* here;
  const Json* base;
  JsonPath place;

  bool enter_item(std::string_view step) {
    Json::Array& items = *here->as<Json::Array>();
    const std::optional<std::size_t> index = index_in(items, step);
    place = place / step;
    if (!index) {
      place.report(fmt::format("there is no such item: the list has {}, counted from 0", items.size()));
      return false;
    }
    here = &items[*index];
    base = nullptr;
    return true;
  }

  bool enter_key(std::string_view key, bool must_exist) {
    const Json* inner_base = base == nullptr ? nullptr : base->find(key);
    place = place / key;
    if (must_exist && inner_base == nullptr && here->find(key) == nullptr) {
      place.report(unknown_name("name", key, keys()));
      // A null that was added on the way here would take the key away.
      if (here->is_null()) here->value = Json::Object{};
      return false;
    }
    here = &(*here)[key];
    base = inner_base;
    // A patch replaces a list whole, so the items that are not being set must come along.
    if (here->is_null() && base != nullptr && base->as<Json::Array>() != nullptr) *here = *base;
    return true;
  }

  [[nodiscard]] std::vector<std::string_view> keys() const {
    std::vector<std::string_view> found;
    for (const Json* json : {base, static_cast<const Json*>(here)}) {
      if (json == nullptr || json->as<Json::Object>() == nullptr) continue;
      for (const JsonMember& member : *json->as<Json::Object>()) found.emplace_back(member.key);
    }
    return found;
  }
};

}  // namespace

Json parse_setting_value(std::string_view text) { return parse_json(text).value_or(Json{std::string(text)}); }

std::optional<Setting> parse_setting(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string_view::npos) return std::nullopt;
  return Setting{std::string(assignment.substr(0, equals)), parse_setting_value(assignment.substr(equals + 1))};
}

std::vector<std::string_view> split_path(std::string_view path) {
  std::vector<std::string_view> steps;
  for (std::size_t start = 0; start <= path.size(); start += steps.back().size() + 1) {
    steps.push_back(path.substr(start, path.find('.', start) - start));
  }
  return steps;
}

const Json* find_path(const Json& document, std::string_view path) { return follow_path(document, path); }

Json* find_path(Json& document, std::string_view path) { return follow_path(document, path); }

void apply_setting(Json& document, const Setting& setting, const JsonPath& root) {
  if (std::ranges::count(setting.path, '.') >= static_cast<i64>(limits::nesting)) {
    return root.report(fmt::format("a setting's path is deeper than the limit of {} levels", limits::nesting));
  }
  Walk walk{&document, &base_of(document), root};
  std::string_view parent;
  const std::vector<std::string_view> steps = split_path(setting.path);
  for (const std::string_view& step : steps) {
    const bool is_name = std::ranges::any_of(lists_of_names, [&](auto each) { return same_name(each, parent); });
    const bool entered = walk.here->as<Json::Array>() != nullptr
                             ? walk.enter_item(step)
                             : walk.enter_key(step, is_name && &step != &steps.back());
    if (!entered) return;
    parent = step;
  }
  *walk.here = setting.value;
}

}  // namespace undercroft
