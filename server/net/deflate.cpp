#include "server/net/deflate.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include <libdeflate.h>
#include <zlib.h>

namespace undercroft::net {
namespace {

// On a 38 KB delta, level 1 takes a third of the time for a quarter more bytes, and 8 takes four times as long to save
// 3%.
constexpr int message_level = 6;
// A message is compressed once for many viewers, but an answer for one caller, who waits.
constexpr int answer_level = 1;

template <int level>
libdeflate_compressor* this_threads_compressor() {
  thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  return compressor.get();
}

// The result is copied out of the room for the worst case, since it may be kept for long.
template <int level>
std::string compress_with(auto bound, auto compress, std::string_view bytes) {
  libdeflate_compressor* const compressor = this_threads_compressor<level>();
  const std::size_t room = bound(compressor, bytes.size());
  const auto out = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size = compress(compressor, bytes.data(), bytes.size(), out.get(), room);
  return {out.get(), size};
}

struct Inflation : z_stream {
  explicit Inflation(std::string& deflated)
      : z_stream{.next_in = reinterpret_cast<Bytef*>(deflated.data()), .avail_in = static_cast<uInt>(deflated.size())} {
    if (inflateInit2(this, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Inflation(const Inflation&) = delete;
  Inflation& operator=(const Inflation&) = delete;
  ~Inflation() { inflateEnd(this); }
};

// Where the last block of some DEFLATE data lies, in bits. Only inflating it can tell.
struct BitSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

BitSpan find_last_block(std::string& deflated) {
  // The parts of zlib's `data_type`.
  constexpr int unused_bits = 7;
  constexpr int in_last_block = 64;
  constexpr int at_end_of_block = 128;
  Inflation stream(deflated);
  std::array<Bytef, 64 * 1024UZ> discarded;
  BitSpan block;
  while (true) {
    stream.next_out = discarded.data();
    stream.avail_out = discarded.size();
    if (inflate(&stream, Z_BLOCK) != Z_OK) throw std::bad_alloc();  // The data is our own, so nothing else can fail.
    if ((stream.data_type & at_end_of_block) == 0) continue;
    block = {.begin = block.end, .end = (8 * stream.total_in) - (stream.data_type & unused_bits)};
    if ((stream.data_type & in_last_block) != 0) return block;
  }
}

}  // namespace

std::string gzip(std::string_view bytes) {
  return compress_with<answer_level>(libdeflate_gzip_compress_bound, libdeflate_gzip_compress, bytes);
}

// libdeflate always marks its last block as final. RFC 7692 allows that, but aiohttp and Tornado then inflate no later
// message. So the mark is taken off, and the three zero bits that begin an empty block are added, as zlib's flush does.
std::string deflate_message(std::string_view text) {
  std::string payload =
      compress_with<message_level>(libdeflate_deflate_compress_bound, libdeflate_deflate_compress, text);
  const auto [begin, end] = find_last_block(payload);
  payload.resize((end + 3 + 7) / 8);
  payload[begin / 8] = static_cast<char>(payload[begin / 8] & ~(1 << (begin % 8)));
  payload[end / 8] = static_cast<char>(payload[end / 8] & ((1 << (end % 8)) - 1));
  return payload;
}

std::expected<std::string, InflateError> Inflater::inflate_message(std::string payload, std::size_t max_bytes) {
  constexpr std::size_t window_bytes = std::size_t{1} << MAX_WBITS;
  payload.append("\x00\x00\xff\xff", 4);  // The sender leaves these off.
  Inflation stream(payload);
  inflateSetDictionary(&stream, reinterpret_cast<const Bytef*>(window_.data()), static_cast<uInt>(window_.size()));
  std::string text;
  std::array<char, 16 * 1024UZ> piece;
  for (int status = Z_OK; status == Z_OK && stream.avail_out == 0;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_SYNC_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      return std::unexpected(InflateError::damaged);
    if (stream.total_out > max_bytes) return std::unexpected(InflateError::too_large);
    text.append(piece.data(), piece.size() - stream.avail_out);
  }
  const std::string_view latest = std::string_view(text).substr(text.size() - std::min(text.size(), window_bytes));
  window_.erase(0, window_.size() - std::min(window_.size(), window_bytes - latest.size()));
  window_ += latest;
  return text;
}

}  // namespace undercroft::net
