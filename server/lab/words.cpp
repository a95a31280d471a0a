#include "server/lab/words.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "proto/json/source.hpp"

namespace undercroft::lab {

std::string count_text(i64 count) {
  return fmt::format("{}{}", count < 0 ? "-" : "", fmt::group_digits(static_cast<u64>(std::abs(count))));
}

std::string count_of_text(i64 count, std::string_view noun) {
  return fmt::format("{} {}{}", count_text(count), noun, count == 1 ? "" : "s");
}

std::string number_text(double value, bool is_rate) {
  if (std::isnan(value)) return "none";
  constexpr double noise = 1e-9;
  const double size = std::abs(value) * (is_rate ? 100 : 1);
  if (size < noise) return is_rate ? "0%" : "0";
  const std::string sign = value < 0 ? "-" : "";
  if (!is_rate) {
    if (size >= 100 || std::abs(size - std::round(size)) < noise) return count_text(std::llround(value));
    return fmt::format("{}{:.{}f}", sign, size, size < 1 ? 2 : 1);
  }
  const bool is_near_end = size < 1 || (size > 99 && size < 100 - noise);
  return is_near_end ? fmt::format("{}{:.1f}%", sign, std::clamp(size, 0.1, 99.9))
                     : fmt::format("{}{:.0f}%", sign, size);
}

std::string interval_text(const Estimate& estimate, bool is_rate) {
  if (estimate.is_none()) return "not there at the start";
  if (!std::isfinite(estimate.low)) return "one seed only";
  return fmt::format("{} to {}", number_text(estimate.low, is_rate), number_text(estimate.high, is_rate));
}

std::string estimate_text(const Estimate& estimate, bool is_rate) {
  return fmt::format("{} ({})", number_text(estimate.value, is_rate), interval_text(estimate, is_rate));
}

std::string refusals_text(i64 refusing_runs, i64 runs, std::string_view of_what) {
  if (refusing_runs == 0) return "";
  return fmt::format(
      "Commands were refused in {} of {}{}, so those did not go as scripted. Commands that were played on one seed "
      "seldom fit another; `undercroft run` lists the refusals.",
      count_text(refusing_runs), count_of_text(runs, "run"), of_what);
}

std::string clock_text(Tick tick) {
  const i64 seconds = tick / ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string time_text(Tick tick, Tick end) {
  return end >= ticks_per_minute ? clock_text(tick) : fmt::format("tick {}", tick);
}

std::string paragraph(std::string_view text) {
  constexpr std::size_t width = 100;
  std::string lines = printable(text);
  for (std::size_t start = 0; lines.size() > start + width;) {
    const std::size_t space = lines.rfind(' ', start + width);
    if (space == std::string::npos || space < start) break;
    lines[space] = '\n';
    start = space + 1;
  }
  return lines + '\n';
}

std::string table_text(const Table& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], printable(row[i]).size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:<{}}  ", printable(row[i]), widths[i]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace undercroft::lab
