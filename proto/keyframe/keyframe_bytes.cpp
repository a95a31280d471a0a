#include "proto/keyframe/keyframe_bytes.hpp"

#include <fmt/format.h>

#include "proto/keyframe/column_reader.hpp"
#include "proto/keyframe/column_writer.hpp"
#include "proto/keyframe/compression.hpp"

namespace undercroft {
namespace {

constexpr std::string_view mark = "UCKF";
constexpr u8 format_version = 1;

std::unexpected<Mistakes> unreadable(std::string_view why) {
  return std::unexpected(Mistakes{{"", fmt::format("cannot read the keyframe: {}", why)}});
}

}  // namespace

std::string encode_keyframe(const Keyframe& keyframe) {
  ColumnWriter writer;
  writer.write_column(std::vector{&keyframe});
  return std::string(mark) + static_cast<char>(format_version) + compress(writer.bytes());
}

std::expected<Keyframe, Mistakes> decode_keyframe(std::string_view bytes, std::size_t max_memory_bytes) {
  if (!bytes.starts_with(mark) || bytes.size() == mark.size()) return unreadable("it is not a keyframe");
  if (const auto version = static_cast<u8>(bytes[mark.size()]); version != format_version) {
    return unreadable(fmt::format("its format is version {}, which needs a newer Undercroft", version));
  }
  const auto columns = decompress(bytes.substr(mark.size() + 1), max_memory_bytes / 2);
  if (!columns) return unreadable(columns.error());
  try {
    Keyframe keyframe;
    ColumnReader reader(*columns, max_memory_bytes - columns->size());
    reader.read_column(std::vector{&keyframe});
    reader.expect_end();
    return keyframe;
  } catch (const ColumnReader::Unreadable& error) {
    return unreadable(error.what());
  }
}

}  // namespace undercroft
