#include <chrono>
#include <cstdio>
#include <memory>

#include <fmt/format.h>

#include "server/cli/server_address.hpp"
#include "server/cli/subcommands.hpp"
#include "server/net/server.hpp"

namespace undercroft {
namespace {

constexpr std::chrono::seconds patience{4};

// It reads the same variables as `serve`, whose wildcard is no address to call.
std::string reachable(const std::string& host) {
  if (host == "0.0.0.0") return "127.0.0.1";
  return host == "::" ? "::1" : host;
}

// Container engines expect 1 from an unhealthy probe.
ExitStatus check_health(const ServerAddress& address) {
  const std::string host = reachable(address.host);
  const auto health = net::probe(host, static_cast<std::uint16_t>(address.port), "/healthz", patience);
  if (!health) {
    fmt::print(stderr, "no healthy server on {} port {}: {}\n", host, address.port, health.error());
    return ExitStatus::failed;
  }
  fmt::print("ok\n");
  return ExitStatus::fine;
}

}  // namespace

Subcommand healthcheck_subcommand() {
  const auto address = std::make_shared<ServerAddress>();
  return {.name = "healthcheck",
          .summary = "Check that a server answers",
          .options = {address->host_option("The server's address"), address->port_option("The server's port")},
          .run = [address] { return check_health(*address); }};
}

}  // namespace undercroft
