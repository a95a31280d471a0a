#include <algorithm>

#include "core/rules/check_input.hpp"

namespace undercroft {
namespace {

bool is_glyph(char glyph) {
  static constexpr auto known = [] {
    std::array<bool, 256> table{};
    for (const char each : terrain_glyphs) table[each] = true;
    table[entrance_glyph] = table[king_glyph] = true;
    return table;
  }();
  return known[static_cast<unsigned char>(glyph)];
}

std::string describe_stray(char glyph) {
  if (glyph == ' ') return "a space";
  return glyph > ' ' && glyph <= '~' ? std::string{'"', glyph, '"'} : "a character that is not plain ASCII";
}

void check_at_most_one(const Map& map, char glyph, bool is_given, std::string_view what, const JsonPath& place) {
  for (std::size_t y = 0; y < map.rows.size() && !place.is_full(); ++y) {
    const std::string& row = map.rows[y];
    for (std::size_t x = row.find(glyph); x != row.npos; x = row.find(glyph, x + 1)) {
      if (std::exchange(is_given, true)) {
        (place / y).report("a second " + std::string(what) + " at x = " + std::to_string(x) + "; a map has only one");
        break;
      }
    }
  }
}

Rect check_rows(const Map& map, const JsonPath& place) {
  // When the two below it agree, it is the first row that is out of line.
  const bool do_next_two_agree = map.rows.size() > 2 && map.rows[1].size() == map.rows[2].size();
  const std::string& model = map.rows[do_next_two_agree ? 1 : 0];
  const std::size_t width = model.size();
  if (width == 0 || width > limits::map_side || map.rows.size() > limits::map_side) {
    place.report(std::to_string(width) + " x " + std::to_string(map.rows.size()) + " cells, but a side must be 1 to " +
                 std::to_string(limits::map_side));
    return {};
  }
  // Widths are in bytes, so they mean nothing against a row with a stray character in it.
  const bool knows_width = std::ranges::all_of(model, is_glyph);
  for (std::size_t y = 0; y < map.rows.size(); ++y) {
    const std::string& row = map.rows[y];
    if (const auto stray = std::ranges::find_if_not(row, is_glyph); stray != row.end()) {
      (place / y).report(describe_stray(*stray) + " at x = " + std::to_string(stray - row.begin()) +
                         "; expected # (soil), X (bedrock), . (floor), _ (crawlway), E (entrance) or K (king)");
    } else if (knows_width && row.size() != width) {
      (place / y).report(std::to_string(row.size()) + " cells wide, but the rows " + (y == 0 ? "below" : "above") +
                         " have " + std::to_string(width));
    }
  }
  check_at_most_one(map, entrance_glyph, map.entrance.has_value(), "entrance", place);
  check_at_most_one(map, king_glyph, map.king.has_value(), "king", place);
  return {0, 0, static_cast<i32>(width), static_cast<i32>(map.rows.size())};
}

void check_patches(const std::vector<Patch>& patches, Rect bounds, const JsonPath& place) {
  i64 painted = 0;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    const Patch& patch = patches[i];
    const Cell far_corner{patch.x + patch.width - 1, patch.y + patch.height - 1};
    if (!bounds.contains(far_corner)) check_on_map(far_corner, bounds, place / i);
    painted += i64{patch.width} * patch.height;
  }
  if (painted > limits::painted_cells) {
    place.report("these cover " + std::to_string(painted) + " cells in all; the limit is " +
                 std::to_string(limits::painted_cells));
  }
}

}  // namespace

std::string to_text(Cell cell) { return '(' + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ')'; }

void check_on_map(Cell cell, Rect bounds, const JsonPath& place) {
  if (bounds.empty() || bounds.contains(cell)) return;
  place.report(to_text(cell) + " is outside the map, which is " + std::to_string(bounds.width) + " x " +
               std::to_string(bounds.height));
}

Rect check_map(const Map& map, const JsonPath& place) {
  if (map.rows.empty() != map.generate.has_value()) {
    place.report(map.generate ? "has both \"rows\" and \"generate\"; keep one" : "needs \"rows\" or \"generate\"");
    return {};
  }
  const Rect bounds =
      map.generate ? Rect{0, 0, map.generate->width, map.generate->height} : check_rows(map, place / "rows");
  check_patches(map.cells, bounds, place / "cells");
  if (map.entrance) check_on_map(*map.entrance, bounds, place / "entrance");
  if (map.king) check_on_map(*map.king, bounds, place / "king");
  return bounds;
}

}  // namespace undercroft
