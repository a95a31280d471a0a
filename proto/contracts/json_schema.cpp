#include "proto/contracts/json_schema.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <ranges>

#include <cxxabi.h>
#include <fmt/format.h>

#include "core/base/check.hpp"
#include "core/rules/compile_mechanics.hpp"
#include "proto/json/parse.hpp"
#include "proto/scenario/outline.hpp"

namespace undercroft {
namespace {

using Form = Outline::Form;
using Mode = SchemaWriter::Mode;

// A type's name in the contracts is its name in C++, less "View" or "Message", unless it is here. A tagged variant goes
// by its tag's key.
std::string public_name(std::string name) {
  static const std::map<std::string_view, std::string_view> exceptions{{"op", "Command"},
                                                                       {"do", "Behaviour"},
                                                                       {"State", "BrainState"},
                                                                       {"Species", "SpeciesRules"},
                                                                       {"CellView", "ChangedCell"},
                                                                       {"WorldSummary", "World"},
                                                                       {"Problem", "Stop"},
                                                                       {"ProblemDetails", "Problem"},
                                                                       {"PacePatch", "WorldPatch"},
                                                                       {"RunResult", "Run"},
                                                                       {"AccessRole", "Role"},
                                                                       {"StepAnswer", "StepResult"},
                                                                       {"UpgradeView", "FamilyLevel"}};
  if (const auto found = exceptions.find(name); found != exceptions.end()) return std::string(found->second);
  for (const std::string_view suffix : {"View", "Message"}) {
    if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
  }
  name.front() = static_cast<char>(std::toupper(name.front()));
  return name;
}

// Without its namespaces, which are in lower case. Empty for an instance of a template.
std::string cpp_name(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> demangled(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                         std::free);
  const std::string_view qualified = demangled.get();
  std::string name;
  if (qualified.contains('<')) return name;
  for (const auto part : std::views::split(qualified, ':')) {
    if (!part.empty() && std::isupper(part.front()) != 0) name.append(part.begin(), part.end());
  }
  return name;
}

std::string name_of_type(const Outline& outline) {
  const std::string name = outline.type == nullptr ? "" : cpp_name(*outline.type);
  if (!name.empty()) return public_name(name);
  const bool is_variant = outline.type != nullptr && outline.parts.size() == 1 && outline.parts[0].form == Form::tagged;
  return is_variant ? public_name(std::string(outline.parts[0].info.name)) : "";
}

template <class T>
bool is_outline_of(const Outline& outline) {
  return outline.type != nullptr && *outline.type == typeid(T);
}

Json of_type(std::string_view type) { return json_object({{"type", json_text(type)}}); }

Json any_of(Json::Array schemas) { return json_object({{"anyOf", {std::move(schemas)}}}); }

Json or_null(Json schema) {
  if (schema.as<Json::Object>()->empty()) return schema;  // It takes anything already.
  if (Json* choices = schema.find("enum")) {
    choices->push({});
  } else if (Json* type = schema.find("type"); type != nullptr && schema.find("oneOf") == nullptr) {
    *type = {Json::Array{*type, json_text("null")}};
  } else if (Json* schemas = schema.find("anyOf")) {
    schemas->push(of_type("null"));
  } else {
    return any_of({std::move(schema), of_type("null")});
  }
  return schema;
}

Json with_size(Json schema, std::string_view keyword, const FieldInfo& info) {
  if (info.max_size != FieldInfo{}.max_size) schema[keyword] = {static_cast<i64>(info.max_size)};
  return schema;
}

Json with_description(Json schema, std::string_view description) {
  if (!description.empty()) schema["description"] = json_text(description);
  return schema;
}

Json whole_schema(const FieldInfo& info) {
  Json schema = of_type("integer");
  if (info.min >= -limits::safe_integer) schema["minimum"] = {info.min};
  if (info.max <= limits::safe_integer) schema["maximum"] = {info.max};
  return schema;
}

Json pair_schema(const FieldInfo& info) {
  return json_object(
      {{"type", json_text("array")}, {"items", whole_schema(info)}, {"minItems", {2}}, {"maxItems", {2}}});
}

void add_property(Json& schema, std::string_view key, Json property, bool is_required) {
  schema["properties"][key] = std::move(property);
  if (is_required) schema["required"].push(json_text(key));
}

}  // namespace

template <class Write>
Json SchemaWriter::reference_to(const std::string& name, Write write) {
  if (definitions_.find(name) == nullptr) {
    definitions_[name];  // The definition may refer to itself.
    Json definition = write();
    definitions_[name] = std::move(definition);
  }
  return json_object({{"$ref", {(reader_ == Reader::editor ? "#/$defs/" : "#/components/schemas/") + name}}});
}

Json SchemaWriter::define(const std::string& name, const Outline& outline, Mode mode) {
  return reference_to(name, [&] { return with_description(spelt_out(outline, mode), outline.type_meaning); });
}

Json SchemaWriter::schema_of(const Outline& outline, Mode mode) {
  // A scenario is sent out as people write one.
  if (is_outline_of<Scenario>(outline)) mode = Mode::input;
  if (outline.form == Form::recursion) {
    const auto is_meant = [&](const Outline* each) { return each->type != nullptr && *each->type == *outline.type; };
    return named_schema(**std::ranges::find_if(enclosing_, is_meant), mode);
  }
  // An editor's schema spells all out but these, which stand in so many places that it would grow to megabytes.
  static constexpr auto widespread = names("Conditions", "Nearby", "ThenCommand", "Reaction", "EventPattern");
  const std::string name = name_of_type(outline);
  const bool is_named =
      reader_ == Reader::code_generator ? !name.empty() : std::ranges::find(widespread, name) != widespread.end();
  return is_named ? named_schema(outline, mode) : spelt_out(outline, mode);
}

Json SchemaWriter::named_schema(const Outline& outline, Mode mode) {
  const std::string name = name_of_type(outline) + (mode == Mode::patch && outline.form == Form::object ? "Patch" : "");
  ensure(*named_types_.try_emplace(name, outline.type).first->second == *outline.type,
         "two types have one name in the contracts; give one another in `public_name`");
  return define(name, outline, mode);
}

// What is written is a whole ruleset, whose parts are described as for input.
Json SchemaWriter::rules_schema(Mode mode) {
  if (mode == Mode::output) {
    Outline rules = ruleset_outline();
    for (Outline& field : rules.parts) field.info.is_required = !field.is_omissible;
    return define("Ruleset", rules, Mode::input);
  }
  return reference_to(reader_ == Reader::editor ? "rules" : "RulesetPatch",
                      [&] { return spelt_out(ruleset_outline(), Mode::patch); });
}

Json SchemaWriter::field_schema(const Outline& field, Mode mode) {
  const FieldInfo& info = field.info;
  Json schema = info.is_constant ? json_object({{"const", parse_json(field.usual).value()}}) : schema_of(field, mode);
  const bool takes_null = field.is_optional || (mode == Mode::patch && !info.is_required);
  if (takes_null && !(field.is_omissible && mode == Mode::output)) schema = or_null(std::move(schema));

  std::string description(info.meaning);
  if (!info.unit.empty()) description += fmt::format(" ({})", info.unit);
  if (!field.usual.empty() && reader_ == Reader::editor) {
    schema["default"] = parse_json(field.usual).value();
  } else if (!field.usual.empty() && field.usual != R"("")" && mode == Mode::input && !info.is_constant) {
    // Generators take the keyword `default` to mean that the key is always there.
    description += fmt::format(". By default {}", field.usual);
  }
  return with_description(std::move(schema), description);
}

// Its owner's keys stand beside its own, so it is the owner that forbids others.
Json SchemaWriter::choice_schema(const Outline& tag, const Outline& choice, Mode mode) {
  const auto write = [&] {
    Json schema = with_description(json_object({{"title", json_text(choice.info.name)}}), choice.info.meaning);
    if (reader_ == Reader::code_generator) schema["type"] = json_text("object");
    add_property(schema, tag.info.name, json_object({{"const", json_text(choice.info.name)}}), mode != Mode::patch);
    add_fields(schema, choice, mode);
    if (reader_ != Reader::editor || schema["properties"].find("where") == nullptr) return schema;
    if (is_outline_of<TimedCommand>(*enclosing_.back()) && needs_a_cell(choice.info.name)) {
      for (const std::string_view key : {"x", "y"}) schema["required"].push(json_text(key));
    } else {
      // The cell may be left out, but not half of it.
      schema["dependentRequired"] = parse_json(R"({"x": ["y"], "y": ["x"]})").value();
    }
    return schema;
  };
  if (reader_ == Reader::editor || choice.type == nullptr) return write();
  const std::string name = cpp_name(*choice.type) + public_name(std::string(tag.info.name));
  return reference_to(mode == Mode::patch ? name + "Patch" : name, write);
}

void SchemaWriter::add_fields(Json& schema, const Outline& owner, Mode mode) {
  enclosing_.push_back(&owner);
  for (const Outline& field : owner.parts) {
    if (field.form == Form::tagged) {
      // A patch need not say which choice it is.
      const bool is_exclusive = reader_ == Reader::code_generator && mode != Mode::patch;
      for (const Outline& choice : field.parts) {
        schema[is_exclusive ? "oneOf" : "anyOf"].push(choice_schema(field, choice, mode));
      }
    } else {
      const bool is_required =
          mode == Mode::output ? !field.is_omissible : field.info.is_required || field.info.is_constant;
      add_property(schema, field.info.name, field_schema(field, mode), is_required && mode != Mode::patch);
    }
  }
  enclosing_.pop_back();
}

Json SchemaWriter::object_schema(const Outline& outline, Mode mode) {
  Json schema = of_type("object");
  if (is_outline_of<Scenario>(outline)) schema["properties"]["$schema"] = of_type("string");
  add_fields(schema, outline, mode);
  if (std::ranges::find(outline.parts, Form::tagged, &Outline::form) == outline.parts.end()) {
    schema["additionalProperties"] = {false};
  } else {
    // A patch that changes the tag may take away the old choice's keys.
    schema["unevaluatedProperties"] = mode == Mode::patch ? of_type("null") : Json{false};
  }
  return schema;
}

Json SchemaWriter::spelt_out(const Outline& outline, Mode mode) {
  const FieldInfo& info = outline.info;
  Json schema{Json::Object{}};
  switch (outline.form) {
    case Form::boolean:
      return of_type("boolean");
    case Form::whole:
      return whole_schema(mode == Mode::output ? FieldInfo{} : info);
    case Form::real:
      return of_type("number");
    case Form::text:
      return with_size(of_type("string"), "maxLength", info);
    case Form::choice:
      if (reader_ == Reader::code_generator) schema = of_type("string");
      for (const std::string_view choice : outline.choices) schema["enum"].push(json_text(choice));
      return schema;
    case Form::cell:
      if (reader_ == Reader::editor) return pair_schema(info);
      schema = with_description(pair_schema({}), "[x, y]");
      schema["prefixItems"] = {Json::Array(2, of_type("integer"))};
      return schema;
    case Form::range:
      return any_of({whole_schema(info), pair_schema(info)});
    case Form::any:
      return schema;
    case Form::list:
      schema = of_type("array");
      schema["items"] = schema_of(outline.parts.front(), mode == Mode::patch ? Mode::input : mode);
      return with_size(std::move(schema), "maxItems", info);
    case Form::by_name:
      schema = of_type("object");
      if (mode != Mode::output) {
        schema["propertyNames"] =
            json_object({{"type", json_text("string")}, {"minLength", {1}}, {"maxLength", {limits::name_bytes}}});
      }
      schema["additionalProperties"] = schema_of(outline.parts.front(), mode);
      if (mode == Mode::patch) schema["additionalProperties"] = or_null(schema.take("additionalProperties"));
      return schema;
    case Form::either:
      for (const Outline& part : outline.parts) schema["anyOf"].push(schema_of(part, mode));
      return schema;
    case Form::rules:
      return rules_schema(mode);
    default:
      return object_schema(outline, mode);
  }
}

}  // namespace undercroft
