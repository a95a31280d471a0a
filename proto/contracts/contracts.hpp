// The contracts of REST and of the stream, drawn from the field tables. Each is one document that refers to no other.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/json/json.hpp"
#include "proto/messages/query.hpp"
#include "proto/messages/values.hpp"

namespace undercroft {

struct Outline;

// A body, of a request or of an answer.
struct Content {
  std::string_view media_type;     // Empty for no body.
  Outline (*outline)() = nullptr;  // For JSON.
};

// What the contract says of a route.
struct Operation {
  struct Answer {
    i32 status = 200;
    std::string_view meaning;
    std::vector<Content> contents;
  };

  std::string_view method;
  std::string_view pattern;
  std::string_view name;                 // In generated clients.
  std::optional<AccessRole> least_role;  // None: anyone may call, and the query is ignored.
  std::string_view meaning;              // Its first sentence is the summary.
  std::string_view group;                // None: it is not in the contract.
  std::vector<QueryParameter> parameters;
  Content body;
  std::vector<std::string_view> headers;  // By their names among the contract's parameters.
  std::vector<Answer> answers;
};

inline constexpr std::size_t max_idempotency_key_bytes = 255;

std::string openapi_document(std::span<const Operation> operations);
std::string asyncapi_document();

Json parameter_schema(const QueryParameter& parameter);

}  // namespace undercroft
