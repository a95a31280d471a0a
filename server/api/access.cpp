#include "server/api/access.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "proto/messages/query.hpp"
#include "server/api/answer.hpp"
#include "server/host/base/tokens.hpp"
#include "server/host/host.hpp"

namespace undercroft::api {
namespace {

using net::Status;

std::string_view presented_token(const Attempt& attempt) {
  constexpr std::string_view scheme = "Bearer ";
  std::string_view value = attempt.head.header("Authorization").value_or("");
  if (!same_name(value.substr(0, scheme.size()), scheme)) return attempt.query_token;
  value.remove_prefix(std::min(value.find_first_not_of(' ', scheme.size()), value.size()));
  return value;
}

bool came_through_proxy(const net::RequestHead& head) {
  return head.header("Forwarded") || head.header("X-Forwarded-For");
}

net::Response refuse_missing_token(std::string_view token) {
  if (token.empty()) {
    return problem_response(Status::unauthorized, "token_required",
                            "send a token as \"Authorization: Bearer TOKEN\", or as ?token=TOKEN on the stream; the "
                            "server's is in the link that it printed when it started");
  }
  return problem_response(Status::unauthorized, "invalid_token",
                          "the token is neither the server's nor, on a world's routes, one of that world's");
}

net::Response refuse_role(Role least_role) {
  return problem_response(Status::forbidden, "forbidden",
                          least_role == Role::hero
                              ? "a watch token only reads; this needs the world's play or hero token"
                              : "a world's token cannot do this; it needs the server's token");
}

}  // namespace

std::expected<Access, std::string> Access::make(const std::vector<std::string>& allowed_hosts,
                                                const std::vector<std::string>& allowed_origins) {
  Access access;
  for (const std::string& name : allowed_hosts) {
    const std::optional<net::Site> site = net::parse_host(name);
    if (!site) return std::unexpected(fmt::format("--allow-host: expected a name such as example.org, not {}", name));
    access.any_host_ |= name == "*";
    access.hosts_.push_back(site->host);
  }
  for (const std::string& origin : allowed_origins) {
    if (origin == "*") {
      access.any_origin_ = true;
    } else if (origin == "null") {
      access.null_origin_ = true;
    } else if (const std::optional<net::Site> site = net::parse_origin(origin)) {
      access.origins_.push_back(*site);
    } else {
      return std::unexpected(
          fmt::format("--allow-origin: expected an origin such as https://example.org, not {}", origin));
    }
  }
  return access;
}

Verdict Access::judge(const Attempt& attempt, const Host& host) const {
  const std::string_view token = presented_token(attempt);
  if (const std::optional<Role> role = role_of(token, attempt.world, host)) {
    if (*role >= attempt.least_role.value_or(Role::watch)) return {.role = *role, .origin_accepted = true};
    return {.role = std::unexpected(refuse_role(*attempt.least_role)), .origin_accepted = true};
  }
  std::optional<net::Response> refusal = refuse_stranger(attempt.head);
  // A browser loads the viewer before it can send the token, from whatever name the server goes by.
  if (!attempt.least_role && requires_token()) return {.role = Role::watch, .origin_accepted = !refusal};
  if (refusal) return {.role = std::unexpected(std::move(*refusal))};
  if (requires_token()) return {.role = std::unexpected(refuse_missing_token(token)), .origin_accepted = true};
  return {.role = Role::owner, .origin_accepted = true};
}

std::optional<net::Response> Access::refuse_preflight(const net::RequestHead& head) const {
  const Names announced = split_at_commas(head.header("Access-Control-Request-Headers").value_or(""));
  const auto is_authorization = [](const std::string& name) { return same_name(name, "Authorization"); };
  if (requires_token() || std::ranges::any_of(announced, is_authorization)) return std::nullopt;
  return refuse_stranger(head);
}

std::optional<Role> Access::role_of(std::string_view token, std::string_view world, const Host& host) const {
  if (token.empty()) return std::nullopt;
  if (requires_token() && same_token(token, token_)) return Role::owner;
  return world.empty() ? std::nullopt : host.role_of(world, token);
}

std::optional<net::Response> Access::refuse_stranger(const net::RequestHead& head) const {
  const std::string_view host = head.header("Host").value_or("localhost");
  const std::optional<net::Site> site = net::parse_host(host);
  const bool listed = lists_host(site);
  // The Host rule guards a server that asks for no token. One that asks for it says so under any name.
  if (!listed && !requires_token() && (!site || site->kind == net::Site::Kind::name)) {
    return problem_response(Status::forbidden, "host_not_allowed",
                            fmt::format("the Host \"{}\" needs a valid token, or a server started with --allow-host {}",
                                        host, site ? site->host : "NAME"));
  }
  const std::optional<std::string_view> origin = head.header("Origin");
  if (origin && !accepts_origin(*origin, site)) {
    return problem_response(
        Status::forbidden, "origin_not_allowed",
        fmt::format("the Origin \"{0}\" needs a valid token, or a server started with --allow-origin {0}", *origin));
  }
  // A proxy makes the whole network look like loopback.
  if (!listed && !requires_token() && came_through_proxy(head)) {
    return problem_response(Status::forbidden, "proxy_not_allowed",
                            "the request came through a proxy, so the server must be started with --token");
  }
  return std::nullopt;
}

bool Access::lists_host(const std::optional<net::Site>& site) const {
  return any_host_ || (site && std::ranges::find(hosts_, site->host) != hosts_.end());
}

bool Access::accepts_origin(std::string_view origin, const std::optional<net::Site>& own) const {
  if (any_origin_ || (null_origin_ && origin == "null")) return true;
  const std::optional<net::Site> site = net::parse_origin(origin);
  if (!site) return false;
  return site->kind == net::Site::Kind::loopback || (own && site->host == own->host && site->port == own->port) ||
         std::ranges::find(origins_, *site) != origins_.end();
}

}  // namespace undercroft::api
