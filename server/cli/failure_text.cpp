#include "server/cli/failure_text.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "proto/scenario/expectations.hpp"
#include "server/batch/near_misses.hpp"
#include "server/lab/words.hpp"

namespace undercroft {
namespace {

std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("  {:<9} {}\n", label, printable(text));
}

// The tick of a hash or a total of damage that is pinned at one, as an exported game has them.
std::optional<Tick> pinned_tick(const Expectation& expectation) {
  const Tick* tick = std::get_if<Tick>(&expectation.at);
  const bool is_pin =
      same_name(expectation.metric, "hash") || (expectation.metric.starts_with("damage_dealt.") && expectation.equals);
  return tick != nullptr && !expectation.seeds && is_pin ? std::optional(*tick) : std::nullopt;
}

std::string stretch_text(std::span<const Expectation> expect, Tick parted) {
  std::optional<Tick> agreed;
  for (const Expectation& each : expect) {
    if (const std::optional<Tick> tick = pinned_tick(each); tick && *tick < parted) agreed = std::max(agreed, tick);
  }
  if (!agreed)
    return labelled("parts:",
                    fmt::format("by tick {} ({}), the first that is pinned", parted, lab::clock_text(parted)));
  return labelled("parts:", fmt::format("between ticks {} and {} ({} to {})", *agreed, parted, lab::clock_text(*agreed),
                                        lab::clock_text(parted)));
}

}  // namespace

Clues find_clues(const std::shared_ptr<const Blueprint>& blueprint, const SeedFindings& run) {
  constexpr std::size_t most_runs = 10;
  Clues clues{run.seed};
  for (const Finding& finding : run.findings) {
    if (clues.near_misses.size() == most_runs) break;
    if (percent_bounds(blueprint->scenario.expect[finding.index]).first < 100) continue;
    if (auto lines = find_near_misses(blueprint, run.seed, finding); !lines.empty())
      clues.near_misses[finding.index] = std::move(lines);
  }
  return clues;
}

std::vector<FailureText> failure_texts(std::span<const Expectation> expect, std::span<const Failure> failures,
                                       const Clues& clues, std::string_view file) {
  std::vector<FailureText> texts;
  std::optional<std::size_t> cause;
  Tick parted = never;
  for (const Failure& failure : failures) {
    const std::string note = failure.note.empty() ? "" : ": " + failure.note;
    std::string lines =
        printable(fmt::format("{}: {}: seed {}, tick {}{}", file, failure.pointer, failure.seed, failure.tick, note)) +
        '\n' + labelled("expected:", failure.expected) + labelled("actual:", failure.actual);
    if (const auto found = clues.near_misses.find(failure.index);
        found != clues.near_misses.end() && failure.seed == clues.seed) {
      for (const char* label = "nearest:"; const std::string& line : found->second)
        lines += labelled(std::exchange(label, ""), line);
    }
    if (const Tick tick = pinned_tick(expect[failure.index]).value_or(never); tick < parted && failure.was_reached) {
      parted = tick;
      cause = texts.size();
    }
    texts.push_back({std::move(lines)});
  }
  if (cause && std::ranges::count_if(expect, [](const auto& each) { return pinned_tick(each).has_value(); }) > 1) {
    texts[*cause].lines += stretch_text(expect, parted);
  }

  // One with a note was written by hand, and is told whatever came before it.
  i64 followers = 0;
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const Tick from = window_of(expect[failures[i].index]).first;
    if (!cause && !failures[i].was_reached) cause = i;
    const bool is_later = !failures[i].was_reached || (from != never && from > parted);
    texts[i].follows_from_another =
        is_later && cause != i && failures[i].note.empty() && !expect[failures[i].index].seeds;
    followers += texts[i].follows_from_another ? 1 : 0;
  }
  if (followers > 0) texts[*cause].lines += labelled("then:", fmt::format("{} more fail from there on", followers));
  return texts;
}

}  // namespace undercroft
