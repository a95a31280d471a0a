// The server's side of WebSocket (RFC 6455) and permessage-deflate (RFC 7692), as bytes in and bytes out.
//
// Beast's websocket::stream is not used, since it compresses a message anew for each connection, keeps a compressor
// for each, and cannot send bytes that were compressed beforehand.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include "server/net/channel.hpp"
#include "server/net/deflate.hpp"

namespace undercroft::net {

enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

// The Sec-WebSocket-Accept that answers a Sec-WebSocket-Key.
std::string accept_key(std::string_view key);

// The Sec-WebSocket-Extensions that answers a client's, if that offers a permessage-deflate which we can keep to.
std::optional<std::string> accept_deflate(std::string_view offers);

// What goes before a payload that the server sends whole.
class FrameHeader {
 public:
  FrameHeader() = default;  // Of no bytes.
  FrameHeader(Opcode opcode, std::size_t payload_bytes, bool is_compressed);

  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, 10> bytes_{};
  std::uint8_t size_ = 0;
};

std::string close_payload(Closure closure);
// How to answer the peer's close frame.
Closure answer_to_close(std::string_view payload);

// A whole message or a control frame from the peer, unmasked.
struct Received {
  Opcode opcode = Opcode::text;
  bool is_compressed = false;
  std::string payload;
};

// An error is how to close the connection on a peer that has broken the protocol or a limit.
class FrameReader {
 public:
  FrameReader(std::size_t max_message_bytes, bool allows_compression)
      : max_message_bytes_(max_message_bytes), allows_compression_(allows_compression) {}

  // Takes whole frames off the front of `input` until they give something. Nothing means that more input is needed.
  std::expected<std::optional<Received>, Closure> read(std::string_view& input);
  // Inflates a message, and checks that text is UTF-8. Messages must come in the order in which they were read.
  std::expected<std::string, Closure> text_of(Received message);
  [[nodiscard]] bool is_within_message() const { return unfinished_.has_value(); }

 private:
  struct Header;

  static std::optional<Header> read_header(std::string_view input);
  [[nodiscard]] std::optional<Closure> find_fault(const Header& header) const;

  std::optional<Received> unfinished_;  // A message whose last fragment is still to come.
  Inflater inflater_;
  std::size_t max_message_bytes_;
  bool allows_compression_;
};

}  // namespace undercroft::net
