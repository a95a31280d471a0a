#include "server/levels/tile_data.hpp"

#include <algorithm>
#include <charconv>
#include <memory>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/endian/conversion.hpp>
#include <fmt/format.h>
#include <libdeflate.h>
#include <zstd.h>

namespace undercroft::levels {
namespace {

constexpr u32 tile_id_bits = 0x0FFF'FFFF;
constexpr std::string_view spaces = " \t\r\n";

// Each decoder gives what it can, and the caller finds that the count is wrong.
std::vector<u32> from_csv(std::string_view text) {
  std::vector<u32> values;
  for (std::size_t at = 0; (at = text.find_first_not_of(", \t\r\n", at)) != std::string_view::npos;) {
    const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), values.emplace_back());
    if (error != std::errc()) return {};
    at = static_cast<std::size_t>(end - text.data());
  }
  return values;
}

std::string from_base64(std::string text) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::erase_if(text, [](char letter) { return letter == '=' || spaces.contains(letter); });
  std::string bytes;
  try {
    std::copy_n(Decoder(text.data()), text.size() * 3 / 4, std::back_inserter(bytes));
  } catch (const iterators::dataflow_exception&) {
    return {};
  }
  return bytes;
}

std::string decompress(std::string packed, const std::string& method, std::size_t size) {
  if (method.empty()) return packed;
  std::string bytes(size, '\0');
  if (method == "zstd") return ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size ? bytes : "";
  if (method != "zlib" && method != "gzip") {
    throw BadLevel(fmt::format("the compression \"{}\" is not one of zlib, gzip and zstd", method));
  }
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  const auto inflate = method == "zlib" ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
  const auto result = inflate(state.get(), packed.data(), packed.size(), bytes.data(), size, nullptr);
  return result == LIBDEFLATE_SUCCESS ? bytes : "";
}

}  // namespace

std::vector<u32> decode_tiles(const Node& data, const Node& layer, std::size_t count) {
  std::vector<u32> values;
  if (!data.is_text()) {
    values = data.tile_values();
  } else if (layer["encoding"].text() != "base64") {
    values = from_csv(data.text());
  } else {
    const std::string bytes = decompress(from_base64(data.text()), layer["compression"].text(), count * sizeof(u32));
    for (std::size_t at = 0; at + sizeof(u32) <= bytes.size(); at += sizeof(u32)) {
      values.push_back(boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(&bytes[at])));
    }
  }
  if (values.size() != count) {
    throw BadLevel(fmt::format("the layer {} is damaged: it does not hold {} tiles", layer["name"].text(), count));
  }
  for (u32& value : values) value &= tile_id_bits;
  return values;
}

}  // namespace undercroft::levels
