#include "server/lab/report.hpp"

#include <algorithm>
#include <numeric>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/embed/embedded_file.hpp"
#include "server/batch/markup.hpp"
#include "server/lab/charts.hpp"
#include "server/lab/effects.hpp"
#include "server/lab/words.hpp"

namespace undercroft {

std::span<const EmbeddedFile> report_files();

namespace lab {
namespace {

constexpr std::size_t most_rows_on_page = 100;
constexpr std::size_t most_rows_on_terminal = 20;

std::string scope_of(const Summary& summary) {
  const Plan& plan = summary.plan;
  std::string text = count_of_text(summary.runs, "run");
  if (const i64 planned = plan.settings * plan.seeds.size(); summary.runs < planned) {
    text = fmt::format("Only {} of {}", count_text(summary.runs), count_of_text(planned, "run"));
  }
  if (plan.settings > 1) text += fmt::format(": {}, each", count_of_text(plan.settings, "setting"));
  text += fmt::format(" on seed{} {}", plan.seeds.size() == 1 ? "" : "s", plan.manifest.seeds);
  return plan.manifest.keeper.empty() ? text : text + ", played by " + plan.manifest.keeper;
}

std::string code_list(const Assignments& assignments) {
  std::string html;
  for (const std::string& each : assignments) html += fmt::format("<code>{}</code> ", escaped(each));
  return html;
}

std::string tile(const Summary& summary, i64 setting, std::size_t index, std::string_view heading,
                 std::string_view rest) {
  const Quantity& quantity = summary.quantities[index];
  const Estimate estimate = summary.estimate(summary.sample(setting), index);
  return fmt::format(R"(<div class="tile"><h3>{}</h3><p><strong>{}</strong> <small>{}</small></p>{}{}</div>)",
                     escaped(heading), number_text(estimate.value, quantity.is_rate()),
                     interval_text(estimate, quantity.is_rate()),
                     quantity.is_rate() && !estimate.is_none() ? draw_rate(quantity, estimate) : "", rest);
}

// The settings that have a headline figure, from the best to the worst.
std::vector<i64> scored_settings(const Summary& summary) {
  std::vector<i64> settings = summary.ranking;
  std::erase_if(settings, [&](i64 each) { return !summary.score(each); });
  return settings;
}

// Itself included.
i64 count_ties(const Summary& summary, i64 setting) {
  return std::ranges::count_if(summary.ranking,
                               [&](i64 each) { return summary.score(each) == summary.score(setting); });
}

// What the sweep shows, and how far it can be trusted.
std::string verdict(const Summary& summary) {
  const std::vector<i64> scored = scored_settings(summary);
  const i64 settings = std::ssize(scored);
  if (settings < 2) return "";
  const i64 ties = count_ties(summary, scored.front());
  if (ties == settings) return fmt::format("All {} settings tie.", count_text(settings));
  const auto headline_of = [&](i64 setting) { return summary.estimate(summary.sample(setting), 0); };
  const Estimate best = headline_of(scored.front());
  const i64 rivals = std::ranges::count_if(scored, [&](i64 each) { return headline_of(each).high >= best.low; });
  const std::string tie =
      ties == 1 ? "" : fmt::format("{} of the {} settings tie for the best. ", count_text(ties), count_text(settings));
  if (rivals == ties)
    return ties == 1 ? "The best setting stands clear of every other." : tie + "The others are clearly worse.";
  if (rivals == settings)
    return tie + "No setting is clearly worse than the best: its interval overlaps all the others.";
  return tie + fmt::format(
                   "{} of the {} settings {} clearly worse than the best. The intervals of the other {} overlap, so "
                   "these seeds do not choose between them.",
                   count_text(settings - rivals), count_text(settings), settings - rivals == 1 ? "is" : "are",
                   count_text(rivals));
}

std::string verdict_html(std::string_view words) {
  return words.empty() ? "" : fmt::format(R"(<p class="verdict">{}</p>)", escaped(words));
}

std::string headline(const Summary& summary) {
  const std::string refusals = verdict_html(refusals_text(summary.refusing_runs, summary.runs));
  std::string tiles;
  if (summary.ranking.size() == 1) {
    for (std::size_t i = 0; const Quantity& quantity : summary.quantities) {
      tiles +=
          tile(summary, summary.ranking.front(), i++, quantity.name + (quantity.is_rate() ? "" : ", on average"), "");
    }
    return fmt::format(R"(<section>{}<div class="figures tiles">{}</div></section>)", refusals, tiles);
  }
  const auto add_tile = [&](i64 setting, const char* words) {
    const i64 ties = count_ties(summary, setting);
    tiles += tile(summary, setting, 0, summary.quantities.front().name + words,
                  "<p>" +
                      (ties == 1 ? code_list(summary.plan.assignments(setting))
                                 : fmt::format("A tie of {} settings", count_text(ties))) +
                      "</p>");
  };
  if (const std::vector<i64> scored = scored_settings(summary); !scored.empty()) {
    const bool all_tie = count_ties(summary, scored.front()) == std::ssize(scored);
    add_tile(scored.front(), all_tie ? "" : ", at best");
    if (!all_tie) add_tile(scored.back(), ", at worst");
  }
  return fmt::format(R"(<section>{}{}<div class="figures wide">{}</div></section>)", refusals,
                     verdict_html(verdict(summary)), tiles);
}

std::string fate_of(const FamilyDetail& story, i64 traced) {
  std::string html;
  if (const i64 count = std::ssize(story.extinctions); count > 0) {
    const auto median = static_cast<Tick>(quantile(story.extinctions, 0.5));
    html = fmt::format(R"(<em>Gone in {} of {}, typically by {}.</em><br>)", count_text(count),
                       count_of_text(traced, "run"), time_text(median, median));
  }
  const auto total = static_cast<double>(std::reduce(story.deaths.begin(), story.deaths.end()));
  std::vector<std::string> causes;
  for (std::size_t cause = 0; cause < story.deaths.size(); ++cause) {
    if (story.deaths[cause] == 0) continue;
    causes.push_back(number_text(static_cast<double>(story.deaths[cause]) / total, true) + ' ' +
                     std::string(enum_names<DeathCause>[cause]));
  }
  return html + (causes.empty() ? "No deaths." : fmt::format("Deaths: {}.", fmt::join(causes, ", ")));
}

std::string commands(const SettingDetail& detail, const RunArguments& arguments, bool is_open) {
  const auto watch = [&](i64 seed) {
    return escaped(fmt::format("undercroft run {} --record - | undercroft view -", arguments(detail.setting, seed)));
  };
  return fmt::format(
      "<details{}><summary>Watch a typical run (seed {}) or the worst (seed {})</summary><dl>"
      "<dt>Typical</dt><dd><kbd>{}</kbd></dd><dt>Worst</dt><dd><kbd>{}</kbd></dd>"
      "<dt>Why</dt><dd><kbd>undercroft explain {}</kbd></dd></dl></details>",
      is_open ? " open" : "", detail.typical_seed, detail.worst_seed, watch(detail.typical_seed),
      watch(detail.worst_seed), escaped(arguments(detail.setting, detail.worst_seed)));
}

bool appears(const Summary& summary, std::size_t family) {
  return std::ranges::any_of(summary.details, [&](const SettingDetail& each) { return each.families[family].appears; });
}

// Each chart picks its own unit, and settings may differ in length.
std::string_view time_unit_of(std::span<const SettingDetail> details) {
  const auto is_short = [](const SettingDetail& each) { return each.ticks < ticks_per_minute; };
  if (std::ranges::all_of(details, is_short)) return "ticks";
  return std::ranges::none_of(details, is_short) ? "minutes" : "minutes, or in ticks for runs of under a minute";
}

std::string details_section(const Summary& summary, const RunArguments& arguments) {
  const std::vector<Family>& families = summary.plan.manifest.families;
  std::vector<double> highest(families.size());
  for (const SettingDetail& detail : summary.details) {
    for (std::size_t i = 0; i < families.size(); ++i) {
      for (const Spread& spread : detail.families[i].band) highest[i] = std::max(highest[i], spread.back());
    }
  }
  std::string html = fmt::format(
      R"(<section><h2>Populations over time</h2><p class="note">The line is the median. The bands hold the middle )"
      "50% and 90% of the runs that are still going{}. Time is in {}. {}</p>",
      summary.plan.seeds.size() > traced_seeds ? fmt::format(", on the first {} seeds", traced_seeds) : "",
      time_unit_of(summary.details),
      summary.details.size() < summary.ranking.size() ? "These settings are spread from the best to the worst." : "");
  for (const SettingDetail& detail : summary.details) {
    const Sample& sample = summary.sample(detail.setting);
    const Quantity& first = summary.quantities.front();
    html += "<article>";
    if (!summary.plan.axes.empty()) {
      html += fmt::format("<h3>{}<small>{}: {}</small></h3>", code_list(summary.plan.assignments(detail.setting)),
                          escaped(first.name), estimate_text(summary.estimate(sample, 0), first.is_rate()));
    }
    html += R"(<div class="figures">)";
    for (std::size_t i = 0; i < families.size(); ++i) {
      const FamilyDetail& story = detail.families[i];
      if (!appears(summary, i)) continue;
      html += fmt::format("<figure><figcaption>{}</figcaption>{}<p>{}</p></figure>", escaped(families[i].name),
                          draw_band(families[i], story.band, detail.ticks, highest[i]),
                          fate_of(story, std::min(sample.seeds, traced_seeds)));
    }
    html += "</div>" + commands(detail, arguments, &detail == &summary.details.front()) + "</article>";
  }
  return html + "</section>";
}

std::vector<std::string> values_of(const Plan& plan, i64 setting) {
  std::vector<std::string> values;
  for (std::size_t axis = 0; const Axis& each : plan.axes)
    values.push_back(each.values.text(plan.choice(setting, axis++)));
  return values;
}

std::string settings_table(const Summary& summary) {
  if (summary.ranking.size() < 2) return "";
  const std::vector<i64> shown = summary.pick(most_rows_on_page);
  std::string html = "<section><h2>The numbers</h2>";
  if (shown.size() < summary.ranking.size()) {
    html += fmt::format(R"(<p class="note">{} of the settings, spread from the best to the worst.</p>)", shown.size());
  }
  html += R"(<div class="scroll" tabindex="0"><table class="numbers"><thead><tr>)";
  for (const Axis& axis : summary.plan.axes) {
    html += fmt::format("<th><code>{}</code></th>", boost::replace_all_copy(escaped(axis.path), ".", ".<wbr>"));
  }
  for (const Quantity& quantity : summary.quantities) html += fmt::format("<th>{}</th>", escaped(quantity.name));
  html += "</tr></thead><tbody>";
  for (const i64 setting : shown) {
    html += "<tr>";
    for (const std::string& value : values_of(summary.plan, setting))
      html += fmt::format("<th>{}</th>", escaped(value));
    for (std::size_t i = 0; const Quantity& quantity : summary.quantities) {
      const Estimate estimate = summary.estimate(summary.sample(setting), i++);
      html += fmt::format("<td>{}<small>{}</small></td>", number_text(estimate.value, quantity.is_rate()),
                          interval_text(estimate, quantity.is_rate()));
    }
    html += "</tr>";
  }
  return html + "</tbody></table></div></section>";
}

}  // namespace

std::string report_page(const Summary& summary, const RunArguments& arguments) {
  const Manifest& manifest = summary.plan.manifest;
  return fmt::format(
      fmt::runtime(find_embedded(report_files(), "report.html").value()), fmt::arg("title", escaped(manifest.title)),
      fmt::arg("style", fmt::format("<style>{}</style>", find_embedded(report_files(), "report.css").value())),
      fmt::arg("scope", escaped(scope_of(summary)) + (manifest.set.empty() ? "" : ", with " + code_list(manifest.set))),
      fmt::arg("sections", headline(summary) + draw_effects(summary) + details_section(summary, arguments) +
                               settings_table(summary)),
      fmt::arg("engine", manifest.engine), fmt::arg("fingerprint", escaped(manifest.fingerprint)));
}

std::string report_text(const Summary& summary) {
  const auto cell = [&](i64 setting, std::size_t quantity) {
    return estimate_text(summary.estimate(summary.sample(setting), quantity), summary.quantities[quantity].is_rate());
  };
  Table table;
  if (summary.ranking.size() == 1) {
    for (std::size_t i = 0; i < summary.quantities.size(); ++i) {
      table.push_back({summary.quantities[i].name, cell(summary.ranking.front(), i)});
    }
  } else {
    table.emplace_back();
    for (const Axis& axis : summary.plan.axes) table.back().push_back(axis.path);
    table.back().push_back(summary.quantities.front().name);
    for (const i64 setting : summary.pick(most_rows_on_terminal)) {
      table.emplace_back(values_of(summary.plan, setting)).push_back(cell(setting, 0));
    }
    if (summary.ranking.size() > most_rows_on_terminal) table.push_back({"(some, from the best to the worst)"});
  }
  std::string text = paragraph(summary.plan.manifest.title + ". " + scope_of(summary) + ", with 95% intervals:") +
                     '\n' + table_text(table, "  ");
  for (const std::string& words : {verdict(summary), refusals_text(summary.refusing_runs, summary.runs)}) {
    if (!words.empty()) text += '\n' + paragraph(words);
  }
  return text;
}

}  // namespace lab
}  // namespace undercroft
