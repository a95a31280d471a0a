#include "server/api/service.hpp"

#include <algorithm>
#include <chrono>
#include <memory>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "proto/json/parse.hpp"
#include "server/api/compression.hpp"
#include "server/api/log.hpp"
#include "server/api/meters.hpp"
#include "server/api/routes.hpp"

namespace undercroft::api {
namespace {

using net::Status;

std::string_view path_of(const net::RequestHead& head) { return head.target.substr(0, head.target.find('?')); }

bool is_preflight(const net::RequestHead& head) {
  return head.method == "OPTIONS" && head.header("Origin") && head.header("Access-Control-Request-Method");
}

net::Response accept_preflight(const net::RequestHead& head) {
  return {.status = Status::no_content,
          .headers = {{"Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, PATCH, DELETE"},
                      {"Access-Control-Allow-Headers",
                       std::string(head.header("Access-Control-Request-Headers")
                                       .value_or("Authorization, Content-Type, Idempotency-Key"))},
                      {"Access-Control-Max-Age", "600"}}};
}

net::Response answer_unrouted(const net::RequestHead& head, const Match& match) {
  if (match.same_path == nullptr) {
    return problem_response(Status::not_found, "no_such_route",
                            fmt::format("there is no route {}; /v1/openapi.json lists them", path_of(head)));
  }
  net::Response response =
      head.method == "OPTIONS"
          ? net::Response{.status = Status::no_content}
          : problem_response(Status::method_not_allowed, "method_not_allowed",
                             fmt::format("{} takes {}, not {}", path_of(head), match.other_methods, head.method));
  response.headers.push_back({"Allow", match.other_methods});
  return response;
}

std::optional<net::Response> refuse_headers(const net::RequestHead& head) {
  if (!same_name(head.header("Content-Encoding").value_or("identity"), "identity")) {
    return problem_response(Status::unsupported_media_type, "unsupported_encoding",
                            "send the body as it is, with no Content-Encoding");
  }
  if (head.header("Content-Type").value_or("").starts_with("multipart/")) {
    return problem_response(Status::unsupported_media_type, "unsupported_encoding",
                            "send the file itself as the body, not a form: curl --data-binary @FILE");
  }
  if (head.header("Idempotency-Key").value_or("").size() > max_idempotency_key_bytes) {
    return problem_response(Status::bad_request, "invalid_header",
                            fmt::format("Idempotency-Key is past the limit of {} bytes", max_idempotency_key_bytes));
  }
  return std::nullopt;
}

// A token holds no spaces, so any here were plus signs that the client did not escape.
std::string token_in(const net::Target& target) {
  for (const auto& [name, value] : target.parameters) {
    if (name != "token") continue;
    std::string token = value;
    std::ranges::replace(token, ' ', '+');
    return token;
  }
  return {};
}

// `curl -d` drops line breaks, which JSON survives unless it has line comments, and a recording never does.
std::string_view hint_for(const net::RequestHead& head, BodyKind kind, std::string_view body) {
  const bool is_curls = head.header("Content-Type") == "application/x-www-form-urlencoded";
  const bool is_fragile = kind == BodyKind::recording ? is_curls : body.contains("//");
  if (!is_fragile || body.contains('\n')) return {};
  return "; the body came with no line breaks, as curl -d sends it, which breaks // comments and recordings: use "
         "--data-binary";
}

class ApiExchange final : public net::Exchange {
 public:
  explicit ApiExchange(const Services& services) : services_(services) {}

  std::expected<std::size_t, net::Response> admit(const net::RequestHead& head) override {
    if (logs_requests()) {
      method_ = head.method;
      path_ = path_of(head);
    }
    if (std::optional<net::Response> response = screen(head)) return std::unexpected(std::move(*response));
    switch (match_.route->body_kind) {
      case BodyKind::document:
        return limits::document_bytes;
      case BodyKind::recording:
        return services_.server.limits().upload_bytes;
      case BodyKind::message:
        break;
    }
    // A caller with no token is given no memory to speak of.
    return match_.route->least_role ? max_message_bytes : net::ServerLimits::head_bytes;
  }

  Task<std::expected<std::string, net::Response>> make_buffer(std::size_t bytes) override {
    try {
      hosting::Work work = services_.host.work_for(call());
      auto allocate = [bytes] {
        std::string buffer;
        buffer.reserve(bytes);
        return buffer;
      };
      co_return co_await work.run(allocate);
    } catch (const ProblemError& refusal) {
      co_return std::unexpected(problem_response(refusal.problem));
    }
  }

  Task<net::Response> handle(const net::RequestHead& head, std::string body, std::stop_token abandoned) override {
    const std::string_view hint = hint_for(head, match_.route->body_kind, body);
    Request request{services_, head, match_.arguments, std::move(body), call()};
    request.call.abandoned = std::move(abandoned);
    request.call.idempotency_key = head.header("Idempotency-Key").value_or("");
    if (match_.route->body_kind == BodyKind::message) request.call.body = request.body;
    try {
      net::Response response = co_await match_.route->handler(request, query_);
      // A caller with no token is given no work to speak of.
      if (match_.route->least_role) co_await compress_if_accepted(request, response);
      co_return response;
    } catch (ProblemError& refusal) {
      Problem& problem = refusal.problem;
      const bool is_recording = match_.route->body_kind == BodyKind::recording;
      const bool concerns_whole_body = problem.errors.empty() ? is_recording : problem.errors.front().pointer.empty();
      if (problem.kind == Problem::Kind::bad_input && concerns_whole_body) problem.detail += hint;
      co_return problem_response(problem);
    }
  }

  net::Response explain(const net::Fault& fault) override { return report_fault(fault); }

  void finish(net::Response& response) override {
    response.headers.reserve(response.headers.size() + 2);
    response.headers.push_back({"Cache-Control", is_cacheable(response) ? "no-cache" : "no-store"});
    response.headers.push_back({"X-Content-Type-Options", "nosniff"});
    if (!accepted_origin_.empty()) {
      response.headers.push_back({"Access-Control-Allow-Origin", accepted_origin_});
      response.headers.push_back({"Access-Control-Expose-Headers", "Location, Content-Disposition, Retry-After, ETag"});
      response.headers.push_back({"Vary", "Origin"});
    }
    const auto time = std::chrono::steady_clock::now() - started_;
    services_.meters.count_request(match_.route, response.status, time);
    if (!logs_requests()) return;
    log_request({.method = method_,
                 .path = path_,
                 .status = response.status,
                 .bytes = response.body.size(),
                 .time = std::chrono::duration_cast<std::chrono::microseconds>(time)});
  }

 private:
  // A cache may keep only what anyone may read.
  [[nodiscard]] bool is_cacheable(const net::Response& response) const {
    const auto is_tag = [](const auto& header) { return header.name == "ETag"; };
    return match_.route != nullptr && !match_.route->least_role && std::ranges::any_of(response.headers, is_tag);
  }

  [[nodiscard]] Call call() const {
    return {.world = match_.route->concerns_world() ? match_.arguments.front() : "", .role = role_};
  }

  void accept_origin(const net::RequestHead& head) { accepted_origin_ = head.header("Origin").value_or(""); }

  // The response to a request that is not for its handler.
  std::optional<net::Response> screen(const net::RequestHead& head) {
    if (is_preflight(head)) {
      if (std::optional<net::Response> refusal = services_.access.refuse_preflight(head)) return refusal;
      accept_origin(head);
      return accept_preflight(head);
    }
    std::optional<net::Target> target = net::parse_target(head.target);
    if (target) match_ = find_route(head.method, std::move(target->segments));
    const bool is_stream = match_.route != nullptr && match_.route->is_stream();
    if (std::optional<net::Response> refusal = judge(head, is_stream ? token_in(*target) : "")) return refusal;
    if (!target) {
      return problem_response(Status::bad_request, "malformed_request",
                              "the address is not a URL; percent-encode spaces, brackets and other such characters");
    }
    if (match_.route == nullptr) return answer_unrouted(head, match_);
    if (!match_.route->least_role) return std::nullopt;
    OrProblem<QueryValues> query = read_query(target->parameters, match_.route->parameters);
    if (!query) return problem_response(query.error());
    query_ = std::move(*query);
    return refuse_headers(head);
  }

  std::optional<net::Response> judge(const net::RequestHead& head, std::string_view query_token) {
    Attempt attempt{.head = head, .least_role = Role::watch, .query_token = query_token};
    if (match_.route != nullptr) attempt.least_role = match_.route->least_role;
    if (match_.same_path != nullptr && match_.same_path->concerns_world()) attempt.world = match_.arguments.front();
    Verdict verdict = services_.access.judge(attempt, services_.host);
    if (verdict.origin_accepted) accept_origin(head);
    if (!verdict.role) return std::move(verdict.role.error());
    role_ = *verdict.role;
    return std::nullopt;
  }

  const Services& services_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  Match match_;
  QueryValues query_;
  Role role_ = Role::watch;
  std::string accepted_origin_;
  std::string method_ = "-";
  std::string path_ = "-";
};

}  // namespace

net::Service make_service(const Services& services) {
  return [&services] { return std::make_unique<ApiExchange>(services); };
}

}  // namespace undercroft::api
