#include "server/net/deflate.hpp"

#include <algorithm>
#include <memory>
#include <new>

#include <libdeflate.h>

namespace undercroft::net {
namespace {

constexpr int compression_level = 6;

libdeflate_compressor* this_threads_compressor() {
  thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  return compressor.get();
}

// The result is copied out of the room for the worst case, since it may be kept for long.
std::string compress_with(auto bound, auto compress, std::string_view bytes, std::string_view suffix) {
  libdeflate_compressor* const compressor = this_threads_compressor();
  const std::size_t room = bound(compressor, bytes.size());
  const auto out = std::make_unique_for_overwrite<char[]>(room + suffix.size());
  const std::size_t size = compress(compressor, bytes.data(), bytes.size(), out.get(), room);
  return {out.get(), size + suffix.copy(&out[size], suffix.size())};
}

}  // namespace

std::string gzip(std::string_view bytes) {
  return compress_with(libdeflate_gzip_compress_bound, libdeflate_gzip_compress, bytes, "");
}

// libdeflate marks its last block as final. RFC 7692, 7.2.3.4 allows that, with a zero byte after it.
std::string deflate_message(std::string_view text) {
  return compress_with(libdeflate_deflate_compress_bound, libdeflate_deflate_compress, text, {"\0", 1});
}

std::expected<std::string, InflateError> inflate_message(std::string payload, std::size_t max_bytes) {
  // The four bytes that the sender left off, and then an empty final block, without which libdeflate sees no end.
  constexpr std::string_view ending("\x00\x00\xff\xff\x01\x00\x00\xff\xff", 9);
  payload += ending;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  constexpr std::size_t most_expansion = 1032;  // No DEFLATE data grows by more.
  const std::size_t room = std::min(max_bytes, payload.size() * most_expansion);
  const auto out = std::make_unique_for_overwrite<char[]>(room);
  std::size_t size = 0;
  const libdeflate_result result =
      libdeflate_deflate_decompress(decompressor.get(), payload.data(), payload.size(), out.get(), room, &size);
  if (result == LIBDEFLATE_SUCCESS) return std::string(out.get(), size);
  return std::unexpected(result == LIBDEFLATE_INSUFFICIENT_SPACE ? InflateError::too_large : InflateError::damaged);
}

}  // namespace undercroft::net
