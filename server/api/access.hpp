// Who may call: tokens, and the Host and Origin rules that keep web pages away from a server that asks for none.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/host/base/requests.hpp"
#include "server/net/address.hpp"
#include "server/net/http.hpp"

namespace undercroft {
class Host;
}

namespace undercroft::api {

// What a request wants to reach.
struct Attempt {
  const net::RequestHead& head;
  std::optional<Role> least_role;  // none for what anyone may read
  std::string_view world;          // empty when the route concerns no one world
  std::string_view query_token;
};

struct Verdict {
  std::expected<Role, net::Response> role;
  bool origin_accepted = false;  // then it gets CORS headers, on errors too
};

class Access {
 public:
  // Hosts are names or "*"; origins may also be "null". Fails, in words for the operator, on any other value.
  static std::expected<Access, std::string> make(const std::vector<std::string>& allowed_hosts,
                                                 const std::vector<std::string>& allowed_origins);

  // An empty token asks for none.
  void require(std::string token) { token_ = std::move(token); }
  [[nodiscard]] bool requires_token() const { return !token_.empty(); }

  [[nodiscard]] Verdict judge(const Attempt& attempt, const Host& host) const;

  // A preflight carries no token, so it passes whenever the request that follows might carry a valid one.
  [[nodiscard]] std::optional<net::Response> refuse_preflight(const net::RequestHead& head) const;

 private:
  [[nodiscard]] std::optional<Role> role_of(std::string_view token, std::string_view world, const Host& host) const;
  [[nodiscard]] std::optional<net::Response> refuse_stranger(const net::RequestHead& head) const;
  [[nodiscard]] bool lists_host(const std::optional<net::Site>& site) const;
  [[nodiscard]] bool accepts_origin(std::string_view origin, const std::optional<net::Site>& own) const;

  std::string token_;
  std::vector<std::string> hosts_;
  std::vector<net::Site> origins_;
  bool any_host_ = false;
  bool any_origin_ = false;
  bool null_origin_ = false;
};

}  // namespace undercroft::api
