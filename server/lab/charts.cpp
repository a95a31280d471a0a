#include "server/lab/charts.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "server/batch/markup.hpp"
#include "server/lab/words.hpp"

namespace undercroft::lab {
namespace {

// The least of 1, 2 or 5 times a power of ten that covers a span in so many steps.
double round_step(double span, double steps) {
  const double least = std::max(span / steps, 1.0);
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

// A drawing with a scale from 0 up its left side. Places along the bottom run from 0 to 1.
class Chart {
 public:
  static constexpr double width = 340;
  static constexpr double height = 190;
  static constexpr double left = 44;
  static constexpr double right = width - 16;
  static constexpr double top = 10;
  static constexpr double bottom = height - 24;
  static constexpr double letter_width = 6.5;

  Chart(std::string_view title, std::string_view colour, double highest, bool is_rate)
      : svg_(fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}" color="{}">)", width, height,
                         escaped(title), escaped(colour))) {
    const double step = is_rate ? 0.25 : round_step(highest, 5);
    const int steps = is_rate ? 4 : std::max(1, static_cast<int>(std::ceil(highest / step)));
    ceiling_ = step * steps;
    for (int i = 0; i <= steps; ++i) {
      svg_ += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/><text class="y" x="{}" y="{:.1f}">{}</text>)", left,
                          y(step * i), right, left - 6, y(step * i) + 4, scale_text(step * i, is_rate));
    }
  }

  static double x(double place) { return std::lerp(left, right, place); }
  [[nodiscard]] double y(double value) const { return std::lerp(bottom, top, std::clamp(value / ceiling_, 0.0, 1.0)); }
  [[nodiscard]] std::string point(double place, double value) const {
    return fmt::format("{:.1f},{:.1f} ", x(place), y(value));
  }

  // A label that would run into the one before is left out.
  void label(double place, std::string_view text) {
    const double reach = static_cast<double>(text.size() + 1) * letter_width / 2;
    if (x(place) - reach < labelled_to_) return;
    labelled_to_ = x(place) + reach;
    svg_ += fmt::format(R"(<text class="x" x="{:.1f}" y="{}">{}</text>)", x(place), bottom + 17, escaped(text));
  }

  void add(std::string_view shapes) { svg_ += shapes; }
  std::string finish() { return std::move(svg_) + "</svg>"; }

 private:
  static std::string scale_text(double value, bool is_rate) {
    if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
    return value >= 1e4 ? fmt::format("{:g}k", value / 1e3) : number_text(value, is_rate);
  }

  std::string svg_;
  double ceiling_ = 1;
  double labelled_to_ = -width;
};

// Dark to light, so that it reads without colour too.
std::string heat_style(double share) {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{52, 28, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  const auto mix = [&](std::size_t i) {
    return std::lerp(stops[below][i], stops[below + 1][i], place - static_cast<double>(below));
  };
  return fmt::format("background:rgb({:.0f},{:.0f},{:.0f});color:{}", mix(0), mix(1), mix(2),
                     share < 0.45 ? "#fff" : "#000");
}

}  // namespace

std::string draw_plot(const Quantity& quantity, std::span<const PlotPoint> points, bool are_joined) {
  double highest = 0;
  for (const PlotPoint& point : points) {
    highest = std::max(highest, std::isfinite(point.estimate.high) ? point.estimate.high : point.estimate.value);
  }
  Chart chart(quantity.name, quantity.colour, highest, quantity.is_rate());
  const double span = points.back().place - points.front().place;
  const double margin = are_joined ? 0.05 : 0.5 / static_cast<double>(points.size());
  std::string line;
  for (const auto& [label, place, estimate] : points) {
    const double along = span == 0 ? 0.5 : std::lerp(margin, 1 - margin, (place - points.front().place) / span);
    chart.label(along, label);
    line += chart.point(along, estimate.value);
    if (std::isfinite(estimate.low)) {
      chart.add(fmt::format(R"(<polyline class="whisker" points="{}{}"/>)", chart.point(along, estimate.low),
                            chart.point(along, estimate.high)));
    }
    chart.add(fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}: {}</title></circle>)", Chart::x(along),
                          chart.y(estimate.value), escaped(label), estimate_text(estimate, quantity.is_rate())));
  }
  if (are_joined) chart.add(fmt::format(R"(<polyline class="line" points="{}"/>)", line));
  return chart.finish();
}

std::string draw_heat_map(const Quantity& quantity, const HeatMap& map) {
  constexpr std::size_t most_columns_with_numbers = 12;
  double highest = 1;
  for (const auto& cell : map.cells) highest = std::max(highest, cell ? cell->value : 0);
  const bool is_dense = map.columns.size() > most_columns_with_numbers;
  const std::size_t labelled_columns = is_dense ? (map.columns.size() + 7) / 8 : 1;
  std::string html =
      fmt::format(R"(<p class="axis">↑ {}</p><table class="heat{}">)", escaped(map.up), is_dense ? " dense" : "");
  for (std::size_t row = map.rows.size(); row-- > 0;) {
    html += fmt::format(R"(<tr><th scope="row">{}</th>)", escaped(map.rows[row]));
    for (std::size_t column = 0; column < map.columns.size(); ++column) {
      const std::optional<Estimate>& cell = map.cells[row * map.columns.size() + column];
      html += !cell ? "<td></td>"
                    : fmt::format(R"(<td style="{}" title="{}, {}: {}">{}</td>)", heat_style(cell->value / highest),
                                  escaped(map.columns[column]), escaped(map.rows[row]),
                                  estimate_text(*cell, quantity.is_rate()),
                                  is_dense ? "" : number_text(cell->value, quantity.is_rate()));
    }
    html += "</tr>";
  }
  html += "<tr><th></th>";
  for (std::size_t column = 0; column < map.columns.size(); column += labelled_columns) {
    html += fmt::format(R"(<th scope="col" colspan="{}">{}</th>)",
                        std::min(labelled_columns, map.columns.size() - column), escaped(map.columns[column]));
  }
  html += fmt::format(R"(</tr></table><p class="axis across">{} →</p>)", escaped(map.across));
  if (is_dense) html += fmt::format(R"(<p class="key">0 <i></i> {}</p>)", number_text(highest, quantity.is_rate()));
  return html;
}

std::string draw_band(const Family& family, std::span<const Spread> band, Tick ticks, double highest) {
  Chart chart(family.name + " over time", family.colour, highest, false);
  // Outcomes may have ended every run early.
  const i64 spans = std::max<i64>(4, (std::ssize(band) + 2) / 4 * 4);
  for (i64 quarter = 0; quarter <= 4; ++quarter) {
    const Tick tick = ticks * spans / trace_spans * quarter / 4;
    chart.label(static_cast<double>(quarter) / 4, ticks < ticks_per_minute ? std::to_string(tick) : clock_text(tick));
  }
  const auto trace = [&](std::size_t percentile, auto samples) {
    std::string points;
    for (const std::size_t i : samples)
      points += chart.point(static_cast<double>(i) / static_cast<double>(spans), band[i][percentile]);
    return points;
  };
  const auto forwards = std::views::iota(std::size_t{0}, band.size());
  const auto backwards = forwards | std::views::reverse;
  chart.add(fmt::format(R"(<polygon points="{}{}"/><polygon points="{}{}"/><polyline class="line" points="{}"/>)",
                        trace(0, forwards), trace(4, backwards), trace(1, forwards), trace(3, backwards),
                        trace(2, forwards)));
  return chart.finish();
}

std::string draw_rate(const Quantity& quantity, const Estimate& estimate) {
  return fmt::format(
      R"(<span class="rate" style="color:{}"><i style="left:{:.1f}%;right:{:.1f}%"></i><b style="left:{:.1f}%"></b></span>)",
      escaped(quantity.colour), 100 * estimate.low, 100 - 100 * estimate.high, 100 * estimate.value);
}

}  // namespace undercroft::lab
