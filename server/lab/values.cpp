#include "server/lab/values.hpp"

#include <algorithm>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "server/batch/bad_input.hpp"

namespace undercroft::lab {
namespace {

// A comma within brackets or quotes belongs to its value.
std::vector<std::string> split_items(std::string_view list) {
  std::vector<std::string> items(1);
  int depth = 0;
  bool is_quoted = false;
  bool is_escaped = false;
  for (const char letter : list) {
    if (letter == '"' && !is_escaped) is_quoted = !is_quoted;
    is_escaped = is_quoted && letter == '\\' && !is_escaped;
    if (!is_quoted && (letter == '[' || letter == '{')) ++depth;
    if (!is_quoted && (letter == ']' || letter == '}')) --depth;
    if (letter == ',' && depth == 0 && !is_quoted) {
      items.emplace_back();
    } else {
      items.back() += letter;
    }
  }
  for (std::string& item : items) boost::trim(item);
  return items;
}

std::optional<i64> whole_number(const Json& value) {
  const i64* number = value.as<i64>();
  if (number == nullptr || *number < -limits::safe_integer || *number > limits::safe_integer) return std::nullopt;
  return *number;
}

// Text needs no quotes unless it would read as something else, or break the line.
std::string spell(const Json& value) {
  const auto* text = value.as<std::string>();
  const bool is_bare = text != nullptr && !text->empty() && !parse_json(*text) &&
                       std::ranges::none_of(*text, [](unsigned char letter) { return letter < ' '; });
  return is_bare ? *text : to_json(value);
}

}  // namespace

Values::Values(std::string_view list, std::string_view option) {
  for (const std::string& item : split_items(list)) {
    Piece piece = parse_piece(item, option);
    piece.start = pieces_.empty() ? 0 : size();
    pieces_.push_back(std::move(piece));
  }
  refuse_repeats(option);
}

Values::Piece Values::parse_piece(std::string_view item, std::string_view option) {
  if (item.empty()) throw BadInput(fmt::format("{}: a value is missing; expected a list such as 1,2,5..9", option));
  const std::size_t dots = item.find("..");
  if (dots == std::string_view::npos || !std::string_view("-0123456789").contains(item.front())) {
    const Json value = parse_setting_value(item);
    const std::optional<i64> number = whole_number(value);
    return number ? Piece{.first = *number} : Piece{.text = spell(value)};
  }
  const std::string_view rest = item.substr(dots + 2);
  const std::size_t colon = rest.find(':');
  const auto first = whole_number(parse_setting_value(item.substr(0, dots)));
  const auto last = whole_number(parse_setting_value(rest.substr(0, colon)));
  const auto step = whole_number(parse_setting_value(colon == std::string_view::npos ? "1" : rest.substr(colon + 1)));
  if (!first || !last || !step || *first > *last || *step < 1) {
    throw BadInput(fmt::format("{}: expected a rising range of whole numbers, such as 1..200 or 10..50:5, not \"{}\"",
                               option, item));
  }
  return {.first = *first, .step = *step, .count = (*last - *first) / *step + 1};
}

// A value given twice would count as two pieces of evidence.
void Values::refuse_repeats(std::string_view option) const {
  std::vector<Piece> sorted = pieces_;
  std::ranges::sort(sorted, {}, [](const Piece& piece) { return std::tie(piece.text, piece.first); });
  const auto repeat = std::ranges::adjacent_find(sorted, [](const Piece& left, const Piece& right) {
    return left.text == right.text && left.last() >= right.first;
  });
  if (repeat == sorted.end()) return;
  throw BadInput(fmt::format("{}: {} is given twice, or lies within a range", option, text(std::next(repeat)->start)));
}

bool Values::are_whole_numbers() const {
  return std::ranges::none_of(pieces_, [](const Piece& piece) { return piece.text.has_value(); });
}

const Values::Piece& Values::piece_at(i64 index) const {
  return *std::prev(std::ranges::upper_bound(pieces_, index, {}, &Piece::start));
}

std::string Values::text(i64 index) const { return piece_at(index).text.value_or(std::to_string(number(index))); }

i64 Values::number(i64 index) const {
  const Piece& piece = piece_at(index);
  return piece.first + (index - piece.start) * piece.step;
}

std::optional<i64> Values::find(const Json& value) const {
  const std::optional<i64> whole = whole_number(value);
  for (const Piece& piece : pieces_) {
    if (piece.text) {
      if (piece.text == spell(value)) return piece.start;
    } else if (whole && piece.first <= *whole && *whole <= piece.last() && (*whole - piece.first) % piece.step == 0) {
      return piece.start + (*whole - piece.first) / piece.step;
    }
  }
  return std::nullopt;
}

std::vector<i64> Values::ends() const {
  std::vector<i64> indices;
  for (const Piece& piece : pieces_) {
    indices.push_back(piece.start);
    if (piece.count > 1) indices.push_back(piece.start + piece.count - 1);
  }
  return indices;
}

Values parse_seeds(std::string_view list) {
  Values seeds(list, "--seeds");
  if (!seeds.are_whole_numbers() || list.contains('-')) {
    throw BadInput(fmt::format("--seeds: expected whole numbers from 0 to {}, such as 1..200, not \"{}\"",
                               limits::safe_integer, list));
  }
  return seeds;
}

std::vector<Axis> parse_axes(std::span<const std::string> options) {
  std::vector<Axis> axes;
  for (const std::string& option : options) {
    const std::optional<Setting> setting = parse_setting(option);
    if (!setting) {
      throw BadInput(fmt::format("--vary {}: expected PATH=VALUES, such as rules.species.slime.hp=10,20,30", option));
    }
    const std::string& path = setting->path;
    if (same_name(path, "seed")) throw BadInput("--vary seed: give the seeds with --seeds");
    axes.push_back({path, Values(std::string_view(option).substr(path.size() + 1), "--vary " + path)});
  }
  return axes;
}

}  // namespace undercroft::lab
