#include "proto/keyframe/compression.hpp"

#include <memory>

#include <fmt/format.h>
#include <zstd.h>

#include "core/base/check.hpp"

namespace undercroft {

std::string compress(std::string_view bytes) {
  constexpr int fastest_level = 1;
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ensure(context != nullptr, "no memory to compress with");
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, fastest_level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const auto frame = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size = ZSTD_compress2(context.get(), frame.get(), room, bytes.data(), bytes.size());
  ensure(ZSTD_isError(size) == 0, "compression failed");
  return {frame.get(), size};
}

std::expected<std::string, std::string> decompress(std::string_view frame, std::size_t max_bytes) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) return std::unexpected("it is damaged");
  if (size > max_bytes) {
    return std::unexpected(fmt::format("it expands to {} bytes, but the limit is {}", size, max_bytes));
  }
  std::string bytes;
  std::size_t result = 0;
  bytes.resize_and_overwrite(size, [&](char* out, std::size_t /*room*/) {
    result = ZSTD_decompress(out, size, frame.data(), frame.size());
    return ZSTD_isError(result) == 0 ? result : 0;
  });
  if (ZSTD_isError(result) != 0) return std::unexpected(fmt::format("it is damaged ({})", ZSTD_getErrorName(result)));
  return bytes;
}

}  // namespace undercroft
