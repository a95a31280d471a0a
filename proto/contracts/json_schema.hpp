// Turns outlines into JSON Schema 2020-12, and gathers the definitions that those schemas refer to.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "proto/json/outline.hpp"

namespace undercroft {

class SchemaWriter {
 public:
  enum class Reader : u8 {
    editor,          // Wants each setting in its place, with its default. Definitions go under $defs.
    code_generator,  // Wants a name for each type. Definitions go under components/schemas.
  };
  enum class Mode : u8 {
    input,   // Only required keys must be there.
    patch,   // No key must be there, and null takes one away.
    output,  // Every key is there, unless it is omissible.
  };

  explicit SchemaWriter(Reader reader) : reader_(reader) {}

  Json schema_of(const Outline& outline, Mode mode);
  // Gives an outline that has no type of its own a name, and returns the reference.
  Json define(const std::string& name, const Outline& outline, Mode mode);
  [[nodiscard]] const Json& definitions() const { return definitions_; }

 private:
  // Adds the definition that `write` gives, if it is not there yet.
  template <class Write>
  Json reference_to(const std::string& name, Write write);
  Json named_schema(const Outline& outline, Mode mode);
  Json rules_schema(Mode mode);
  Json spelt_out(const Outline& outline, Mode mode);
  Json object_schema(const Outline& outline, Mode mode);
  Json choice_schema(const Outline& tag, const Outline& choice, Mode mode);
  Json field_schema(const Outline& field, Mode mode);
  void add_fields(Json& schema, const Outline& owner, Mode mode);

  Reader reader_;
  Json definitions_{Json::Object{}};
  std::map<std::string, const std::type_info*> named_types_;
  std::vector<const Outline*> enclosing_;
};

}  // namespace undercroft
