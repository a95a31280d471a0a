#include "server/net/websocket_protocol.hpp"

#include <ranges>
#include <utility>

#include <boost/beast/core/string.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/websocket/detail/hybi13.hpp>
#include <boost/beast/websocket/detail/utf8_checker.hpp>

namespace undercroft::net {
namespace {

using boost::beast::iequals;

constexpr Closure protocol_error{.code = 1002, .reason = "protocol_error"};
constexpr Closure bad_payload{.code = 1007, .reason = "bad_payload"};
constexpr Closure message_too_large{.code = 1009, .reason = "message_too_large"};

// The bits of a frame's first byte, and of its second.
constexpr unsigned final_bit = 0x80;
constexpr unsigned compressed_bit = 0x40;
constexpr unsigned reserved_bits = 0x30;
constexpr unsigned opcode_bits = 0x0f;
constexpr unsigned masked_bit = 0x80;
constexpr unsigned length_bits = 0x7f;

// A length past 125 follows the second byte, which then says how wide it is.
constexpr std::size_t max_short_length = 125;
constexpr unsigned two_byte_length = 126;
constexpr unsigned eight_byte_length = 127;
constexpr std::size_t mask_bytes = 4;

std::uint64_t read_big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const unsigned char byte : bytes) value = (value << 8U) | byte;
  return value;
}

bool is_utf8(std::string_view text) { return boost::beast::websocket::detail::check_utf8(text.data(), text.size()); }

bool is_control(Opcode opcode) { return opcode >= Opcode::close; }

void append_unmasked(std::string& out, std::string_view masked, std::string_view mask) {
  const std::size_t start = out.size();
  out += masked;
  for (std::size_t i = 0; i < masked.size(); ++i) out[start + i] = static_cast<char>(masked[i] ^ mask[i % mask_bytes]);
}

// With no context taken over by the server, every peer can be sent the same compressed bytes.
std::optional<std::string> deflate_terms(const boost::beast::http::param_list& offered) {
  std::string terms = "permessage-deflate; server_no_context_takeover";
  for (const auto& [name, value] : offered) {
    if (iequals(name, "server_max_window_bits") && value == "15") {  // libdeflate has no smaller window.
      terms += "; server_max_window_bits=15";
    } else if (!iequals(name, "server_no_context_takeover") && !iequals(name, "client_no_context_takeover") &&
               !iequals(name, "client_max_window_bits")) {
      return std::nullopt;
    }
  }
  return terms;
}

}  // namespace

std::string accept_key(std::string_view key) {
  boost::beast::websocket::detail::sec_ws_accept_type accept;
  boost::beast::websocket::detail::make_sec_ws_accept(accept, key);
  return {accept.data(), accept.size()};
}

// One offer at a time, since Beast's list gives an offer that has no parameters those of the one before.
std::optional<std::string> accept_deflate(std::string_view offers) {
  for (const auto offer : std::views::split(offers, ',')) {
    const boost::beast::http::ext_list list(std::string_view(offer.begin(), offer.end()));
    for (const auto& [extension, parameters] : list) {
      if (!iequals(extension, "permessage-deflate")) continue;
      if (std::optional<std::string> terms = deflate_terms(parameters)) return terms;
    }
  }
  return std::nullopt;
}

FrameHeader::FrameHeader(Opcode opcode, std::size_t payload_bytes, bool is_compressed) {
  const auto add = [this](std::uint64_t value, std::size_t width) {
    while (width-- > 0) bytes_[size_++] = static_cast<char>(value >> (8 * width));
  };
  add(final_bit | (is_compressed ? compressed_bit : 0) | std::to_underlying(opcode), 1);
  if (payload_bytes <= max_short_length) {
    add(payload_bytes, 1);
  } else {
    const bool is_wide = payload_bytes > UINT16_MAX;
    add(is_wide ? eight_byte_length : two_byte_length, 1);
    add(payload_bytes, is_wide ? 8 : 2);
  }
}

std::string close_payload(Closure closure) {
  return std::string{static_cast<char>(closure.code >> 8U), static_cast<char>(closure.code)}.append(closure.reason);
}

Closure answer_to_close(std::string_view payload) {
  if (payload.empty()) return {.code = 1000};
  const auto code = static_cast<std::uint16_t>(read_big_endian(payload.substr(0, 2)));
  const bool may_be_sent =
      (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999);
  if (!may_be_sent) return protocol_error;
  return is_utf8(payload.substr(2)) ? Closure{.code = code} : bad_payload;
}

std::expected<std::string, Closure> FrameReader::text_of(Received message) {
  if (message.is_compressed) {
    auto text = inflater_.inflate_message(std::move(message.payload), max_message_bytes_);
    if (!text) return std::unexpected(text.error() == InflateError::too_large ? message_too_large : bad_payload);
    message.payload = std::move(*text);
  }
  if (message.opcode == Opcode::text && !is_utf8(message.payload)) return std::unexpected(bad_payload);
  return std::move(message.payload);
}

struct FrameReader::Header {
  Opcode opcode = Opcode::text;
  bool is_final = false;
  bool is_compressed = false;
  bool is_well_formed = false;
  std::size_t size_bytes = 0;  // Up to the mask.
  std::uint64_t payload_bytes = 0;
};

std::optional<FrameReader::Header> FrameReader::read_header(std::string_view input) {
  if (input.size() < 2) return std::nullopt;
  const auto first = static_cast<unsigned char>(input[0]);
  const auto second = static_cast<unsigned char>(input[1]);
  Header header{.opcode = static_cast<Opcode>(first & opcode_bits),
                .is_final = (first & final_bit) != 0,
                .is_compressed = (first & compressed_bit) != 0,
                .is_well_formed = (first & reserved_bits) == 0 && (second & masked_bit) != 0,
                .size_bytes = 2,
                .payload_bytes = second & length_bits};
  if (header.payload_bytes > max_short_length) {
    const std::size_t width = header.payload_bytes == two_byte_length ? 2 : 8;
    header.size_bytes += width;
    if (input.size() < header.size_bytes) return std::nullopt;
    header.payload_bytes = read_big_endian(input.substr(2, width));
  }
  return header;
}

std::optional<Closure> FrameReader::find_fault(const Header& header) const {
  bool is_allowed = false;
  switch (header.opcode) {
    case Opcode::text:
    case Opcode::binary:
      is_allowed = !unfinished_ && (allows_compression_ || !header.is_compressed);
      break;
    case Opcode::continuation:
      is_allowed = unfinished_ && !header.is_compressed;
      break;
    case Opcode::close:
    case Opcode::ping:
    case Opcode::pong:
      is_allowed = header.is_final && !header.is_compressed && header.payload_bytes <= max_short_length;
      break;
  }
  if (!is_allowed || !header.is_well_formed) return protocol_error;
  const std::size_t room = max_message_bytes_ - (unfinished_ ? unfinished_->payload.size() : 0);
  if (!is_control(header.opcode) && header.payload_bytes > room) return message_too_large;
  return std::nullopt;
}

std::expected<std::optional<Received>, Closure> FrameReader::read(std::string_view& input) {
  while (const std::optional<Header> header = read_header(input)) {
    if (const std::optional<Closure> fault = find_fault(*header)) return std::unexpected(*fault);
    const std::size_t payload_start = header->size_bytes + mask_bytes;
    if (input.size() < payload_start + header->payload_bytes) break;
    Received received{.opcode = header->opcode, .is_compressed = header->is_compressed};
    if (unfinished_ && header->opcode == Opcode::continuation) {
      received = std::move(*unfinished_);
      unfinished_.reset();
    }
    append_unmasked(received.payload, input.substr(payload_start, header->payload_bytes),
                    input.substr(header->size_bytes, mask_bytes));
    input.remove_prefix(payload_start + header->payload_bytes);
    if (header->is_final) return received;
    unfinished_ = std::move(received);
  }
  return std::nullopt;
}

}  // namespace undercroft::net
