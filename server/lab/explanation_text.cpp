// An explanation, told for a person.
#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/json/source.hpp"
#include "server/lab/diagnosis.hpp"
#include "server/lab/words.hpp"

namespace undercroft::lab {
namespace {

// "70% starved, 30% eaten", with the largest first.
std::string shares(const Named<i64>& counts, const std::function<std::string(const std::string&)>& name) {
  std::vector<std::pair<i64, std::string>> sorted;
  i64 total = 0;
  for (const auto& [key, count] : counts) total += sorted.emplace_back(count, name(key)).first;
  std::ranges::sort(sorted, std::greater{});
  std::vector<std::string> parts;
  for (const auto& [count, words] : sorted) {
    parts.push_back(number_text(static_cast<double>(count) / static_cast<double>(total), true) + ' ' + words);
  }
  return total == 0 ? "none" : fmt::format("{}: {}", count_text(total), fmt::join(parts, ", "));
}

std::string sparkline(const FamilyReport& report) {
  constexpr auto bars = names(" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█");
  std::string line;
  for (const i64 population : report.populations) {
    line += bars[static_cast<std::size_t>((population * (std::ssize(bars) - 1) + report.peak - 1) / report.peak)];
  }
  return line;
}

std::string heading(const FamilyReport& report) {
  if (report.fate == Fate::survived) return fmt::format("{} survived. Over the whole run:", report.family);
  if (report.fate == Fate::dwindled)
    return fmt::format("{} dwindled to {}.", report.family, count_text(report.to_population));
  return fmt::format("{} died out at {}{}.", report.family, time_text(report.to_tick, report.to_tick),
                     report.to_tick < ticks_per_minute ? "" : fmt::format(" (tick {})", report.to_tick));
}

Table counts_of(const FamilyReport& report) {
  const auto cause = [&](const std::string& name) {
    std::vector<std::string_view> eaters;
    for (const auto& eater : report.eaten_by) eaters.emplace_back(eater.first);
    return name == "eaten" && !eaters.empty() ? fmt::format("eaten by {}", fmt::join(eaters, " and ")) : name;
  };
  const auto obstacle = [](const std::string& name) {
    const auto index = std::ranges::find(enum_names<Obstacle>, name) - enum_names<Obstacle>.begin();
    return fmt::format("for {}", obstacle_text(static_cast<Obstacle>(index)));
  };
  Table table{{report.fate == Fate::survived ? "alive" : "decline",
               fmt::format("from {} at {} to {} at {}", count_text(report.from_population),
                           time_text(report.from_tick, report.to_tick), count_text(report.to_population),
                           time_text(report.to_tick, report.to_tick))},
              {"deaths", shares(report.deaths, cause)},
              {"births", report.births == 0 ? "0" : shares(report.births_by, std::identity{})}};
  if (report.turned != 0) {
    table.push_back({"turned", fmt::format("{} {} another family", count_text(std::abs(report.turned)),
                                           report.turned > 0 ? "into" : "from")});
  }
  if (!report.blocked.empty()) table.push_back({"failed tries", shares(report.blocked, obstacle)});
  if (report.meals_a_minute) {
    std::string food = number_text(*report.meals_a_minute) + " meals a minute each";
    for (const auto& [family, mean] : report.food) food += fmt::format(", with {} {} about", number_text(mean), family);
    table.push_back({"food", food});
  }
  if (!report.breeding.empty()) table.push_back({"breeding", report.breeding});
  return table;
}

std::string stocks_text(std::span<const Stock> stocks, Tick end) {
  Table table;
  for (std::string_view resource; const Stock& stock : stocks) {
    if (std::exchange(resource, stock.resource) != stock.resource) {
      table.emplace_back();
      table.push_back(
          {stock.resource, "in soil", "carried", "lost", "empty blocks", "in the richest tenth", "carried by"});
    }
    std::vector<std::string> carriers;
    for (const auto& [family, load] : stock.carriers) carriers.push_back(family + ' ' + count_text(load));
    table.push_back({"at " + time_text(stock.tick, end), count_text(stock.soil), count_text(stock.carried),
                     count_text(stock.lost), number_text(stock.empty_blocks, true),
                     number_text(stock.richest_tenth, true), fmt::to_string(fmt::join(carriers, ", "))});
  }
  return table_text(table);
}

std::string tally_text(const SeedTally& tally) {
  const auto counts = [](const Named<i64>& named) {
    std::vector<std::pair<std::string, i64>> sorted(named.begin(), named.end());
    std::ranges::sort(sorted, {}, [](const auto& each) { return std::pair{-each.second, each.first}; });
    std::vector<std::string> parts;
    for (const auto& [name, count] : sorted) parts.push_back(count_text(count) + ' ' + name);
    return fmt::to_string(fmt::join(parts, ", "));
  };
  Table table{{"outcome", counts(tally.outcomes)}};
  for (const auto& [family, causes] : tally.causes) table.push_back({family, counts(causes)});
  return fmt::format("On {}:\n{}\n", count_of_text(tally.seeds, "seed"), table_text(table, "  "));
}

}  // namespace

std::string levers_text(const LeverTrials& trials) {
  const i64 seeds = std::ssize(trials.seeds);
  const std::string effort = fmt::format("Tried {}, one at a time, to {}.", count_of_text(trials.tried, "change"),
                                         time_text(trials.ticks, trials.ticks));
  if (trials.best.empty())
    return '\n' + paragraph(effort + " None helped alone; `undercroft tune` can vary several together.");
  Table table{{"try changing", "now"}};
  std::ranges::copy(trials.targets, std::back_inserter(table.back()));
  const auto add_row = [&](std::string change, std::string now, std::span<const LeverEffect> effects) {
    table.push_back({std::move(change), std::move(now)});
    for (const LeverEffect& effect : effects) {
      table.back().push_back(effect.saved == seeds ? fmt::format("{0}/{0}", seeds)
                                                   : fmt::format("{}/{} ({})", effect.saved, seeds,
                                                                 time_text(effect.lasted_ticks, trials.ticks)));
    }
  };
  for (const Lever& lever : trials.best) add_row(lever.set, lever.now.substr(lever.now.find('=') + 1), lever.effects);
  add_row("(nothing)", "", trials.unchanged);
  return '\n' +
         paragraph(fmt::format("{} For the best, on how many of {} each was saved, and how long it lasted on average:",
                               effort, count_of_text(seeds, "seed"))) +
         table_text(table, "  ");
}

std::string explanation_text(const Explanation& explanation, std::string_view title) {
  const Tick end = explanation.tick;
  const auto collapses =
      std::ranges::count_if(explanation.families, [](const auto& each) { return each.diagnosis.has_value(); });
  std::string text = explanation.tally ? tally_text(*explanation.tally) : "";
  text +=
      fmt::format("{}, seed {}, to {}{}: {}\n", printable(title), explanation.seed, time_text(end, end),
                  explanation.outcome == Outcome::undecided ? "" : fmt::format(" ({})", name_of(explanation.outcome)),
                  collapses == 0 ? "no family collapsed."
                                 : fmt::format("{} of {} families collapsed.", collapses, explanation.families.size()));
  for (const std::string& finding : explanation.findings) text += paragraph(finding);
  text += '\n';
  Table overview;
  for (const FamilyReport& report : explanation.families) {
    overview.push_back({report.family,
                        fmt::format("peak {} at {}", count_text(report.peak), time_text(report.peak_tick, end)),
                        '|' + sparkline(report) + '|'});
  }
  text += table_text(overview, "  ");
  for (const FamilyReport& report : explanation.families) {
    text += '\n' + paragraph(heading(report) + (report.diagnosis ? ' ' + report.diagnosis->words : "")) +
            table_text(counts_of(report), "  ");
  }
  return text + waves_text(explanation.waves, end) + stocks_text(explanation.stocks, end);
}

}  // namespace undercroft::lab
