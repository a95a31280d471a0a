#include "server/api/answer.hpp"

#include <functional>

#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "proto/messages/answers.hpp"
#include "server/api/log.hpp"

namespace undercroft::api {
namespace {

using net::Status;

Status status_of(Problem::Kind kind) {
  switch (kind) {
    case Problem::Kind::bad_input:
      return Status::bad_request;
    case Problem::Kind::forbidden:
      return Status::forbidden;
    case Problem::Kind::not_found:
      return Status::not_found;
    case Problem::Kind::conflict:
      return Status::conflict;
    case Problem::Kind::precondition_failed:
      return Status::precondition_failed;
    case Problem::Kind::unavailable:
      return Status::unavailable;
    case Problem::Kind::too_many_requests:
      return Status::too_many_requests;
    case Problem::Kind::no_space:
      return Status::insufficient_storage;
    case Problem::Kind::fault:
      break;
  }
  return Status::internal_error;
}

net::Response write_problem(Status status, const Problem& problem) {
  const ProblemDetails details{net::reason_phrase(status), static_cast<i32>(status), problem};
  net::Response response{.status = status, .content_type = "application/problem+json", .body = to_json(details)};
  if (status == Status::unauthorized) response.headers.push_back({"WWW-Authenticate", "Bearer"});
  if (status == Status::unavailable || status == Status::too_many_requests) {
    response.headers.push_back({"Retry-After", std::to_string(problem.retry_after_s)});
  }
  return response;
}

}  // namespace

net::Response json_response(std::string json, Status status) {
  return {.status = status, .content_type = "application/json", .body = std::move(json)};
}

std::string entity_tag(std::string_view text) { return fmt::format("\"{:x}\"", std::hash<std::string_view>()(text)); }

net::Response problem_response(const Problem& problem) { return write_problem(status_of(problem.kind), problem); }

net::Response problem_response(Status status, std::string code, std::string detail) {
  return write_problem(status, {.code = std::move(code), .detail = std::move(detail)});
}

net::Response report_fault(const net::Fault& fault) {
  using Kind = net::Fault::Kind;
  switch (fault.kind) {
    case Kind::malformed:
      return problem_response(Status::bad_request, "malformed_request",
                              fmt::format("this is not an HTTP/1.1 request: {}", fault.cause));
    case Kind::head_too_large:
      return problem_response(Status::headers_too_large, "headers_too_large",
                              fmt::format("the address and headers are past the limit of {} bytes", fault.limit));
    case Kind::body_too_large:
      return problem_response(Status::content_too_large, "body_too_large",
                              fmt::format("the body is past this route's limit of {} bytes", fault.limit));
    case Kind::timed_out:
      return problem_response(
          Status::request_timeout, "request_timeout",
          fmt::format("the request stalled or trickled past the limit of {} s (--request-timeout)", fault.limit));
    case Kind::too_many_connections:
      return problem_response(
          Status::unavailable, "too_many_connections",
          fmt::format("the server is at its limit of {} connections (--max-connections)", fault.limit));
    case Kind::too_many_uploads:
      return problem_response(
          Status::unavailable, "too_many_uploads",
          fmt::format("the uploads under way would pass the limit of {} bytes (--max-upload)", fault.limit));
    case Kind::too_many_downloads:
      return problem_response(
          Status::unavailable, "too_many_downloads",
          fmt::format("the downloads under way would pass the limit of {} bytes (--max-download)", fault.limit));
    case Kind::exception:
      break;
  }
  log_warning("", "A request failed: " + fault.cause);
  return problem_response(Status::internal_error, "internal_error", "the server failed: " + fault.cause);
}

}  // namespace undercroft::api
