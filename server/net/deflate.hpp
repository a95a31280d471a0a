// DEFLATE, as HTTP and WebSocket use it. Each call stands alone, and may come on any thread.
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

// It stops at `max_bytes`, however much more the payload holds.
std::expected<std::string, InflateError> inflate_message(std::string payload, std::size_t max_bytes);

}  // namespace undercroft::net
