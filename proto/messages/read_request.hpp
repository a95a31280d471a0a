// Reads any request's body by its field table. An empty body reads as {}.
#pragma once

#include "proto/json/read.hpp"
#include "proto/messages/requests.hpp"

namespace undercroft {

void read_special(const Source& source, Speed& speed);

// Where a command is spelt as only a stream's `command` message is, that is said in place of the mistakes.
Problem refuse_request(const Json& json, std::string code, Mistakes mistakes);

template <class T>
OrProblem<T> read_request(const Json& json, const char* code) {
  std::expected<T, Mistakes> value = read_json<T>(json);
  if (!value) return std::unexpected(refuse_request(json, code, std::move(value.error())));
  return std::move(*value);
}

template <class T>
OrProblem<T> read_request(std::string_view body) {
  const char* const code = std::same_as<T, Command> ? "invalid_command" : "invalid_request";
  std::expected<Json, Mistakes> json = parse_json(body.empty() ? "{}" : body);
  if (!json) return bad_input(code, std::move(json.error()));
  return read_request<T>(*json, code);
}

// The stream reads these too, so they are compiled in requests.cpp.
extern template OrProblem<Command> read_request(std::string_view body);
extern template OrProblem<StepRequest> read_request(std::string_view body);

}  // namespace undercroft
