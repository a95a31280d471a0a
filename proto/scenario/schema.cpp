#include "proto/scenario/schema.hpp"

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "proto/json/parse.hpp"
#include "proto/scenario/outline.hpp"

namespace undercroft {
namespace {

using Form = Outline::Form;

// In a patch no key is required, and null takes one away.
enum class Mode : u8 { whole, patch };

Json text(std::string_view value) { return {std::string(value)}; }

Json object(Json::Object members) { return {std::move(members)}; }

Json of_type(std::string_view type) { return object({{"type", text(type)}}); }

Json any_of(Json::Array schemas) { return object({{"anyOf", {std::move(schemas)}}}); }

void push(Json& list, Json item) {
  if (list.is_null()) list.value = Json::Array{};
  list.as<Json::Array>()->push_back(std::move(item));
}

Json or_null(Json schema) {
  if (Json* choices = schema.find("enum")) {
    push(*choices, {});
  } else if (Json* type = schema.find("type")) {
    *type = {Json::Array{*type, text("null")}};
  } else {
    push(schema["anyOf"], of_type("null"));
  }
  return schema;
}

Json with_size(Json schema, std::string_view keyword, const FieldInfo& info) {
  if (info.max_size != FieldInfo{}.max_size) schema[keyword] = {static_cast<i64>(info.max_size)};
  return schema;
}

Json whole_schema(const FieldInfo& info) {
  Json schema = of_type("integer");
  if (info.min >= -limits::safe_integer) schema["minimum"] = {info.min};
  if (info.max <= limits::safe_integer) schema["maximum"] = {info.max};
  return schema;
}

Json pair_schema(const FieldInfo& info) {
  return object({{"type", text("array")}, {"items", whole_schema(info)}, {"minItems", {2}}, {"maxItems", {2}}});
}

Json schema_of(const Outline& outline, Mode mode);

Json field_schema(const Outline& field, Mode mode) {
  Json schema = schema_of(field, mode);
  if (field.is_optional || (mode == Mode::patch && !field.info.is_required)) schema = or_null(std::move(schema));
  const FieldInfo& info = field.info;
  schema["description"] = text(info.unit.empty() ? info.meaning : fmt::format("{} ({})", info.meaning, info.unit));
  if (!field.usual.empty()) schema["default"] = parse_json(field.usual).value();
  return schema;
}

void add_field(Json& schema, const FieldInfo& info, Json field, Mode mode) {
  schema["properties"][info.name] = std::move(field);
  if (info.is_required && mode == Mode::whole) push(schema["required"], text(info.name));
}

void add_fields(Json& schema, const Outline& owner, Mode mode) {
  for (const Outline& field : owner.parts) {
    if (field.form != Form::tagged) {
      add_field(schema, field.info, field_schema(field, mode), mode);
      continue;
    }
    for (const Outline& choice : field.parts) {
      Json branch = object({{"title", text(choice.info.name)}, {"description", text(choice.info.meaning)}});
      add_field(branch, field.info, object({{"const", text(choice.info.name)}}), mode);
      add_fields(branch, choice, mode);
      push(schema["anyOf"], std::move(branch));
    }
  }
}

Json object_schema(const Outline& outline, Mode mode) {
  Json schema = of_type("object");
  add_fields(schema, outline, mode);
  if (schema.find("anyOf") == nullptr) {
    schema["additionalProperties"] = {false};
  } else {
    // A patch that changes the tag may take away the old choice's keys.
    schema["unevaluatedProperties"] = mode == Mode::patch ? of_type("null") : Json{false};
  }
  return schema;
}

Json by_name_schema(const Outline& outline, Mode mode) {
  const Json entry = schema_of(outline.parts.front(), mode);
  const Json name = object({{"type", text("string")}, {"minLength", {1}}, {"maxLength", {limits::name_bytes}}});
  return object({{"type", text("object")},
                 {"propertyNames", name},
                 {"additionalProperties", mode == Mode::patch ? or_null(entry) : entry}});
}

Json schema_of(const Outline& outline, Mode mode) {
  const FieldInfo& info = outline.info;
  Json schema;
  switch (outline.form) {
    case Form::boolean:
      return of_type("boolean");
    case Form::whole:
      return whole_schema(info);
    case Form::text:
      return with_size(of_type("string"), "maxLength", info);
    case Form::choice:
      for (const std::string_view choice : outline.choices) push(schema["enum"], text(choice));
      return schema;
    case Form::cell:
      return pair_schema(info);
    case Form::range:
      return any_of({whole_schema(info), pair_schema(info)});
    case Form::list:
      schema = object({{"type", text("array")}, {"items", schema_of(outline.parts.front(), Mode::whole)}});
      return with_size(std::move(schema), "maxItems", info);
    case Form::by_name:
      return by_name_schema(outline, mode);
    case Form::either:
      for (const Outline& part : outline.parts) push(schema["anyOf"], schema_of(part, mode));
      return schema;
    case Form::rules:
      return object({{"$ref", text("#/$defs/rules")}});
    default:
      return object_schema(outline, mode);
  }
}

}  // namespace

Json scenario_schema() {
  Json schema = object({{"$schema", text("https://json-schema.org/draft/2020-12/schema")},
                        {"title", text("An Undercroft scenario")},
                        {"type", text("object")},
                        {"additionalProperties", {false}}});
  schema["properties"]["$schema"] = of_type("string");
  add_fields(schema, scenario_outline(), Mode::whole);
  schema["$defs"]["rules"] = schema_of(ruleset_outline(), Mode::patch);
  return schema;
}

}  // namespace undercroft
