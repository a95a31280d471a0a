#include "proto/movingai/movingai.hpp"

#include <charconv>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "proto/json/parse.hpp"
#include "proto/scenario/other_files.hpp"

namespace undercroft {
namespace {

constexpr std::string_view blanks = " \t";

std::optional<Terrain> terrain_of(char letter) {
  if (std::string_view(".GSgs").contains(letter)) return Terrain::floor;
  if (std::string_view("@OTWotw").contains(letter)) return Terrain::bedrock;
  return std::nullopt;
}

class MapReader {
 public:
  explicit MapReader(std::string_view text) : rest_(text) {}

  std::expected<Map, Mistakes> read() {
    Map map;
    if (read_header()) map.rows = read_rows();
    if (!mistakes_.empty()) return std::unexpected(std::move(mistakes_));
    return map;
  }

 private:
  // The next line that is not blank.
  std::optional<std::string_view> next_line() {
    while (!rest_.empty()) {
      const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      rest_.remove_prefix(line.size());
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
      ++line_number_;
      if (!trimmed(line).empty()) return trimmed(line);
    }
    return std::nullopt;
  }

  bool report(std::string_view message) {
    JsonPath(mistakes_).report(fmt::format("line {}: {}", std::max<std::size_t>(line_number_, 1), message));
    return false;
  }

  bool read_side(std::string_view key, std::string_view text, std::size_t& side) {
    if (side != 0) return report(fmt::format("the {} is given twice", key));
    const auto [end, error] = std::from_chars(text.begin(), text.end(), side);
    if (error == std::errc{} && end == text.end() && side >= 1 && side <= limits::map_side) return true;
    return report(fmt::format("the {} must be a whole number from 1 to {}", key, limits::map_side));
  }

  bool read_header() {
    while (const std::optional<std::string_view> line = next_line()) {
      const std::string_view key = line->substr(0, line->find_first_of(blanks));
      const std::string_view value = trimmed(line->substr(key.size()));
      if (same_name(key, "height")) {
        if (!read_side("height", value, height_)) return false;
      } else if (same_name(key, "width")) {
        if (!read_side("width", value, width_)) return false;
      } else if (same_name(*line, "map")) {
        return (width_ != 0 && height_ != 0) || report(R"(a "height" and a "width" must come before "map")");
      } else if (!same_name(key, "type")) {
        break;
      }
    }
    return report(R"(expected the lines "type octile", "height N", "width N" and "map" of a Moving AI map)");
  }

  std::string read_row(std::string_view line) {
    std::string row(line.substr(0, width_));
    for (std::size_t x = 0; x < row.size(); ++x) {
      const std::optional<Terrain> terrain = terrain_of(row[x]);
      if (!terrain) {
        report(fmt::format("cell {} of this row is none of . G S @ O T W", x + 1));
        return row;
      }
      row[x] = glyph_of(*terrain);
    }
    if (line.size() != width_) report(fmt::format("{} cells wide, but the header says {}", line.size(), width_));
    return row;
  }

  std::vector<std::string> read_rows() {
    std::vector<std::string> rows;
    while (const std::optional<std::string_view> line = next_line()) {
      if (rows.size() == height_) {
        report(fmt::format("more rows than the {} that the header says", height_));
        break;
      }
      rows.push_back(read_row(*line));
    }
    if (rows.size() < height_) report(fmt::format("only {} rows, but the header says {}", rows.size(), height_));
    return rows;
  }

  std::string_view rest_;
  std::size_t line_number_ = 0;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
  Mistakes mistakes_;
};

}  // namespace

std::expected<Map, Mistakes> read_movingai_map(std::string_view text) {
  if (Mistakes mistakes = mistake_if_recording(text); !mistakes.empty()) return std::unexpected(std::move(mistakes));
  const std::expected<std::string_view, Mistakes> body = document_body(text);
  if (!body) return std::unexpected(body.error());
  return MapReader(*body).read();
}

}  // namespace undercroft
