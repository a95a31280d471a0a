#include "server/cli/until.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "core/world/matching.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/source.hpp"
#include "proto/json/write.hpp"
#include "proto/scenario/load.hpp"
#include "server/lab/words.hpp"

namespace undercroft {
namespace {

Json comparison_as_expectation(const std::string& text, std::size_t sign_start) {
  struct Sign {
    std::string_view text;
    std::string_view key;
    i64 step = 0;  // From the number that was typed to the nearest that is allowed.
  };
  constexpr std::array<Sign, 6> signs{
      {{"<=", "max"}, {">=", "min"}, {"==", "equals"}, {"<", "max", -1}, {">", "min", 1}, {"=", "equals"}}};
  const Sign& sign = *std::ranges::find_if(
      signs, [&](const Sign& each) { return std::string_view(text).substr(sign_start).starts_with(each.text); });
  Json expectation;
  expectation["metric"].value = boost::trim_copy(text.substr(0, sign_start));
  Json& bound = expectation[sign.key] =
      parse_setting_value(boost::trim_copy(text.substr(sign_start + sign.text.size())));
  if (i64* number = bound.as<i64>())
    *number = std::clamp(*number, -limits::safe_integer, limits::safe_integer) + sign.step;
  return expectation;
}

Json condition_as_expectation(const std::string& text) {
  Json expectation;
  if (text.starts_with('{')) {
    auto parsed = parse_json(text);
    if (!parsed) throw BadInput(describe(parsed.error(), "--until"));
    expectation = std::move(*parsed);
  } else if (const std::size_t sign = text.find_first_of("<>="); sign != std::string::npos) {
    expectation = comparison_as_expectation(text, sign);
  } else if (text.contains('.') || text.find_first_of("0123456789") != std::string::npos) {
    throw BadInput(
        printable(fmt::format("--until {}: expected a comparison such as 'family.slime<10', an event's type, or an "
                              "expectation as JSON. For a time, give --ticks",
                              text)));
  } else {
    expectation["event"]["type"].value = text;
  }
  for (const std::string_view key : {"at", "seeds"}) {
    if (expectation.find(key) != nullptr) throw BadInput(fmt::format(R"(--until: a condition has no "{}")", key));
  }
  expectation["at"].value = std::string("ever");
  return expectation;
}

std::shared_ptr<const Blueprint> load_condition(const std::string& text, const lab::Subject& subject) {
  Json document = subject.document();
  document["expect"].value = Json::Array{condition_as_expectation(boost::trim_copy(text))};
  Loaded loaded = load_scenario(std::move(document));
  if (loaded) return *loaded;
  for (Mistake& mistake : loaded.error()) mistake.pointer.erase(0, std::string_view("/expect/0").size());
  throw BadInput(describe(loaded.error(), "--until"));
}

}  // namespace

Until::Until(const std::string& condition, const lab::Subject& subject)
    : condition_(condition),
      holder_(load_condition(condition, subject)),
      judge_(holder_->scenario.expect, [](const Expectation& /*any*/) { return true; }) {}

void Until::look(const Simulation& simulation, std::span<const Event> events) {
  judge_.look(simulation, events);
  const std::optional<EventPattern>& pattern = holder_->scenario.expect.front().event;
  if (!pattern || !judge_.is_decided()) return;
  const auto event =
      std::ranges::find_if(events, [&](const Event& each) { return matches(*pattern, each, *simulation.rules()); });
  if (event != events.end()) last_event_ = to_json<Defaults::omitted>(*event);
}

std::string Until::in_words(const Finding& finding) const {
  if (!finding.holds) return fmt::format("{} never held, up to tick {}\n", printable(condition_), finding.tick);
  return fmt::format("{} first holds at tick {} ({}): {}\n", printable(condition_), finding.tick,
                     lab::clock_text(finding.tick),
                     printable(last_event_.empty() ? to_text(finding.actual.value()) : last_event_));
}

}  // namespace undercroft
