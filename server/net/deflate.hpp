// DEFLATE, as HTTP and WebSocket use it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

namespace undercroft::net {

std::string gzip(std::string_view bytes);

// The payload of a message under permessage-deflate (RFC 7692), with no context taken over from earlier messages.
std::string deflate_message(std::string_view text);

enum class InflateError : std::uint8_t { too_large, damaged };

// Inflates one peer's messages, each of which may refer back to those before. It does not ask the peer to do without
// that, since Tornado agrees and then does it anyway.
class Inflater {
 public:
  // It stops at `max_bytes`, however much more the payload holds.
  std::expected<std::string, InflateError> inflate_message(std::string payload, std::size_t max_bytes);

 private:
  std::string window_;  // The end of all the text so far. Between messages, nothing else is kept.
};

}  // namespace undercroft::net
