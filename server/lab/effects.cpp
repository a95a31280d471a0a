#include "server/lab/effects.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include <fmt/format.h>

#include "server/batch/markup.hpp"
#include "server/lab/charts.hpp"
#include "server/lab/words.hpp"

namespace undercroft::lab {
namespace {

constexpr i64 most_steps = 60;  // Along an axis. Beyond that, neighbouring values are drawn as one.

// An axis as it is drawn: numbers in rising order, and anything else as it was given.
struct Scale {
  std::size_t axis = 0;
  std::string path;
  bool is_numeric = false;
  std::vector<std::size_t> step_of_choice;
  std::vector<std::string> labels;
  std::vector<double> places;
};

Scale scale_of(const Plan& plan, std::size_t axis) {
  const Values& values = plan.axes[axis].values;
  Scale scale{.axis = axis, .path = plan.axes[axis].path, .is_numeric = values.are_whole_numbers()};
  std::vector<i64> order(static_cast<std::size_t>(values.size()));
  std::iota(order.begin(), order.end(), 0);
  if (scale.is_numeric) std::ranges::sort(order, {}, [&](i64 choice) { return values.number(choice); });
  scale.step_of_choice.resize(order.size());
  const auto per_step = static_cast<std::size_t>((values.size() + most_steps - 1) / most_steps);
  for (std::size_t first = 0; first < order.size(); first += per_step) {
    const auto choices = std::span(order).subspan(first, std::min(per_step, order.size() - first));
    for (const i64 choice : choices) scale.step_of_choice[static_cast<std::size_t>(choice)] = scale.labels.size();
    scale.labels.push_back(values.text(choices.front()) +
                           (choices.size() > 1 ? ".." + values.text(choices.back()) : ""));
    scale.places.push_back(scale.is_numeric ? static_cast<double>(values.number(choices.front()))
                                            : static_cast<double>(first));
  }
  return scale;
}

// The settings gathered by their steps along some scales, of which the last changes fastest.
std::vector<Sample> pool(const Summary& summary, std::initializer_list<const Scale*> scales) {
  std::size_t count = 1;
  for (const Scale* scale : scales) count *= scale->labels.size();
  std::vector<Sample> pools(count);
  for (const i64 setting : summary.ranking) {
    std::size_t index = 0;
    for (const Scale* scale : scales) {
      const auto choice = static_cast<std::size_t>(summary.plan.choice(setting, scale->axis));
      index = index * scale->labels.size() + scale->step_of_choice[choice];
    }
    pools[index].add(summary.sample(setting));
  }
  return pools;
}

// A figure for each quantity that moves at all, and a line for those that never do.
std::string figures(const Summary& summary, const std::function<std::string(std::size_t quantity)>& draw) {
  const Sample all = pool(summary, {}).front();
  std::string html;
  std::string constants;
  for (std::size_t i = 0; i < summary.quantities.size(); ++i) {
    const Quantity& quantity = summary.quantities[i];
    if (!all.has(i)) continue;
    if (i > 0 && all.moments[i].variance() == 0) {
      constants += fmt::format("{} {}: {}", constants.empty() ? "" : ";", escaped(quantity.name),
                               number_text(all.moments[i].mean(), quantity.is_rate()));
    } else {
      html += fmt::format("<figure><figcaption>{}{}</figcaption>{}</figure>", escaped(quantity.name),
                          quantity.is_rate() ? "" : " <small>mean</small>", draw(i));
    }
  }
  if (!constants.empty()) constants = fmt::format(R"(<p class="note">The same in every run:{}.</p>)", constants);
  return fmt::format(R"(<div class="figures">{}</div>{})", html, constants);
}

std::string plots(const Summary& summary, const Scale& scale, bool has_others) {
  const std::vector<Sample> pools = pool(summary, {&scale});
  const auto draw = [&](std::size_t quantity) {
    std::vector<PlotPoint> points;
    for (std::size_t i = 0; i < pools.size(); ++i) {
      if (pools[i].has(quantity))
        points.push_back({scale.labels[i], scale.places[i], summary.estimate(pools[i], quantity)});
    }
    return draw_plot(summary.quantities[quantity], points, scale.is_numeric);
  };
  return fmt::format(
      R"(<section><h2>The effect of <code>{}</code></h2><p class="note">{}Bars are 95% intervals.</p>{}</section>)",
      escaped(scale.path), has_others ? "Averaged over the other parameters. " : "", figures(summary, draw));
}

std::string short_name(std::string_view path) {
  for (const std::string_view prefix : {"rules.", "species."}) {
    if (path.starts_with(prefix)) path.remove_prefix(prefix.size());
  }
  return std::string(path);
}

std::string heat_maps(const Summary& summary, const Scale& across, const Scale& up, bool has_others) {
  const std::vector<Sample> pools = pool(summary, {&up, &across});
  const auto draw = [&](std::size_t quantity) {
    HeatMap map{short_name(across.path), short_name(up.path), across.labels, up.labels};
    for (const Sample& sample : pools) {
      map.cells.push_back(sample.has(quantity) ? std::optional(summary.estimate(sample, quantity)) : std::nullopt);
    }
    return draw_heat_map(summary.quantities[quantity], map);
  };
  return fmt::format(R"(<section><h2>Two parameters together</h2><p class="note">Across: <code>{}</code>. )"
                     R"(Up: <code>{}</code>. {}Point at a cell for its interval.</p>{}</section>)",
                     escaped(across.path), escaped(up.path), has_others ? "Averaged over the other parameters. " : "",
                     figures(summary, draw));
}

}  // namespace

std::string draw_effects(const Summary& summary) {
  std::vector<Scale> scales;
  for (std::size_t axis = 0; axis < summary.plan.axes.size(); ++axis) {
    if (summary.plan.axes[axis].values.size() > 1) scales.push_back(scale_of(summary.plan, axis));
  }
  std::string html = scales.size() > 1 ? heat_maps(summary, scales[0], scales[1], scales.size() > 2) : "";
  if (scales.size() == 2) return html;
  for (const Scale& scale : scales) html += plots(summary, scale, scales.size() > 1);
  return html;
}

}  // namespace undercroft::lab
