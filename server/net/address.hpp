// Reads the addresses in a request: its target, and its Host and Origin headers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace undercroft::net {

// Percent escapes are decoded.
struct Target {
  std::vector<std::string> segments;
  std::vector<std::pair<std::string, std::string>> parameters;  // names and values
};

std::optional<Target> parse_target(std::string_view text);

// For any part of a URL.
std::string percent_encode(std::string_view text);

struct Site {
  enum class Kind : std::uint8_t { name, ip_address, loopback };  // `localhost` is loopback

  std::string scheme;  // in lower case, like the host; empty for a Host header
  std::string host;
  std::string port;  // empty when left out, or when it is the scheme's own
  Kind kind = Kind::name;

  bool operator==(const Site&) const = default;
};

// "example.org:8080"
std::optional<Site> parse_host(std::string_view text);

// "https://example.org:8080"
std::optional<Site> parse_origin(std::string_view text);

}  // namespace undercroft::net
