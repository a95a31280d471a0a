// Delta debugging on the scenario's JSON, so that whatever a scenario can hold can be cut. Each list is tried without
// its halves, then its quarters, and so on, from its end, since what comes later has fewer things that depend on it.
// Rounds go on until one changes nothing. Many cuts are tried at once, and the first in order that still fails is kept.
#include "server/lab/shrink.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "proto/scenario/expectations.hpp"
#include "proto/scenario/load.hpp"
#include "server/batch/in_order.hpp"

namespace undercroft::lab {
namespace {

// How an expectation fails. Taking everything out of a world breaks most of them, but for another reason, which
// shows in one of these.
struct Symptom {
  bool was_reached = false;
  bool is_too_high = false;
  bool held_earlier = false;
  std::string text;  // The value if that is a text; the outcome if its time was never reached.

  bool operator==(const Symptom&) const = default;
};

struct FailingRun {
  Json document;
  Symptom symptom;
  Finding finding;
  std::map<Tick, i64> refusals;  // By tick.
};

// Beside an expectation on anything but events stands a twin, which tells whether it held at any time.
std::optional<FailingRun> run_if_it_fails(Json document) {
  Json watched = document;
  Json::Array& expect = *watched["expect"].as<Json::Array>();
  if (Json twin = expect.front(); twin.find("event") == nullptr) {
    twin["at"].value = std::string("ever");
    expect.push_back(std::move(twin));
  }
  const Loaded blueprint = load_scenario(std::move(watched));
  if (!blueprint) return std::nullopt;
  const Expectation& expectation = (*blueprint)->scenario.expect.front();
  FailingRun run;
  const auto observe = [&](const Simulation& /*simulation*/, std::span<const Event> events) {
    for (const Event& event : events) {
      if (event.type == EventType::refused) ++run.refusals[event.tick];
    }
  };
  const bool needs_twin = !expectation.is_at(Moment::ever);
  auto trial =
      Trial::start(*blueprint, {.judges = [&](const Expectation& each) { return needs_twin || &each == &expectation; },
                                .stops_once_decided = true,
                                .observer = observe,
                                .events = bit_of(EventType::refused)});
  if (!trial) return std::nullopt;
  trial->advance();
  const std::vector<Finding> findings = trial->findings();
  run.finding = findings.front();
  if (run.finding.holds) return std::nullopt;
  run.document = std::move(document);
  run.symptom.held_earlier = findings.size() > 1 && findings.back().holds && findings.back().tick < run.finding.tick;
  run.symptom.was_reached = run.finding.actual.has_value();
  if (!run.finding.actual) {
    run.symptom.text = name_of(trial->simulation().outcome());
  } else if (const i64* number = std::get_if<i64>(&*run.finding.actual)) {
    run.symptom.is_too_high = *number > bounds_of(expectation).second;
  } else {
    run.symptom.text = to_text(*run.finding.actual);
  }
  return run;
}

std::size_t size_of_container(const Json* json) {
  if (json == nullptr) return 0;
  if (const auto* items = json->as<Json::Array>()) return items->size();
  return json->as<Json::Object>() != nullptr ? json->as<Json::Object>()->size() : 0;
}

void erase_items(Json& container, i64 first, i64 end) {
  const auto erase = [&](auto& items) { items.erase(items.begin() + first, items.begin() + end); };
  container.as<Json::Array>() != nullptr ? erase(*container.as<Json::Array>()) : erase(*container.as<Json::Object>());
}

i64 number_at(const Json& json, std::string_view key, i64 usual) {
  const Json* const value = json.find(key);
  return value != nullptr && value->as<i64>() != nullptr ? *value->as<i64>() : usual;
}

i64 count_values(const Json* json) {
  if (json == nullptr || json->as<Json::Object>() == nullptr) return json == nullptr ? 0 : 1;
  i64 count = 0;
  for (const JsonMember& member : *json->as<Json::Object>()) count += count_values(&member.value);
  return count;
}

ScenarioSize size_of(const Json& document) {
  ScenarioSize size{.commands = static_cast<i64>(size_of_container(document.find("commands"))),
                    .waves = static_cast<i64>(size_of_container(document.find("waves"))),
                    .rule_changes = count_values(document.find("rules")),
                    .ticks = number_at(document, "ticks", Scenario().ticks)};
  if (size_of_container(document.find("creatures")) == 0) return size;
  for (const Json& entry : *document.find("creatures")->as<Json::Array>())
    size.creatures += number_at(entry, "count", 1);
  return size;
}

class Shrinker {
 public:
  Shrinker(FailingRun first, const Expectation& expectation, const ShrinkOptions& options)
      : best_(std::move(first)), expectation_(&expectation), options_(&options) {}

  FailingRun run() {
    for (i64 cuts_before = -1; std::exchange(cuts_before, cuts_) != cuts_;) {
      cut_ticks();
      for (const char* list : {"waves", "creatures", "commands", "map.cells"}) cut_items(list);
      cut_rules("rules");
      for (std::size_t i = 0; i < length_of("waves"); ++i) cut_items(fmt::format("waves.{}.party", i));
      for (const char* list : {"creatures", "commands"}) {
        for (std::size_t i = 0; i < length_of(list); ++i) {
          cut_number(fmt::format("{}.{}.count", list, i), 1);
          cut_rules(fmt::format("{}.{}.rules", list, i));
        }
      }
    }
    return std::move(best_);
  }

  [[nodiscard]] i64 runs() const { return runs_; }

 private:
  // Makes the nth change to a copy of the best document so far.
  using Cut = std::function<void(Json& document, i64 nth)>;

  [[nodiscard]] std::size_t length_of(std::string_view path) const {
    return size_of_container(find_path(best_.document, path));
  }

  // Keeps the first of the cuts that still fails in the same way, and says which that was.
  std::optional<i64> try_cuts(i64 count, const Cut& cut) {
    std::optional<std::pair<i64, FailingRun>> kept;
    std::atomic<i64> first_found = count;
    const auto work = [&](i64 nth) -> std::optional<FailingRun> {
      if (nth > first_found) return std::nullopt;
      Json document = best_.document;
      cut(document, nth);
      std::optional<FailingRun> run = run_if_it_fails(std::move(document));
      if (!run || run->symptom != best_.symptom) return std::nullopt;
      first_found = nth;
      return run;
    };
    run_in_order(count, options_->jobs, work, [&](i64 nth, std::optional<FailingRun> run) {
      if (kept) return;
      if (run) kept.emplace(nth, std::move(*run));
      options_->progress(size_of(best_.document), ++runs_);
    });
    if (!kept) return std::nullopt;
    best_ = std::move(kept->second);
    ++cuts_;
    return kept->first;
  }

  // A run that stops sooner must not fail merely for that, as one does that waits for an event.
  void cut_ticks() {
    const Tick last = std::min(best_.finding.tick, size_of(best_.document).ticks);
    if (last < size_of(best_.document).ticks)
      try_cuts(1, [&](Json& document, i64 /*nth*/) { document["ticks"].value = last; });
    const Symptom& symptom = best_.symptom;
    const bool can_fail_sooner = !expectation_->event && expectation_->is_at(Moment::end) && symptom.held_earlier;
    if (can_fail_sooner) cut_number("ticks", 0);
    const Tick end = size_of(best_.document).ticks;
    for (const char* list : {"commands", "waves"})
      cut_all(list, [&](const Json& each) { return number_at(each, "at", 0) > end; });
  }

  void cut_all(std::string_view list, const std::function<bool(const Json&)>& is_idle) {
    if (length_of(list) == 0 || std::ranges::none_of(*best_.document.find(list)->as<Json::Array>(), is_idle)) return;
    try_cuts(1, [&](Json& document, i64 /*nth*/) { std::erase_if(*document[list].as<Json::Array>(), is_idle); });
  }

  // A cut often leaves later commands refused, such as the digs of a corridor that now begins nowhere.
  void cut_refused_commands() {
    if (length_of("commands") == 0) return;
    std::map<Tick, i64> given;
    for (const Json& each : *best_.document.find("commands")->as<Json::Array>()) ++given[number_at(each, "at", 0)];
    cut_all("commands", [&, refused = best_.refusals](const Json& each) {
      const auto found = refused.find(number_at(each, "at", 0));
      return found != refused.end() && found->second == given.at(found->first);
    });
  }

  // Of a list, or the members of an object. Where many long pieces cannot go, those of middling length seldom can.
  void cut_items(const std::string& path) {
    constexpr i64 many_pieces = 12;
    for (i64 size = has_cut_pieces_.insert(path).second ? static_cast<i64>(length_of(path)) : 1; size > 0;) {
      const i64 cuts_before = cuts_;
      cut_pieces(path, size);
      const bool is_stuck = cuts_ == cuts_before && static_cast<i64>(length_of(path)) >= many_pieces * size;
      size = size == 1 ? 0 : is_stuck ? 1 : (size + 1) / 2;
      if (path != "commands") continue;
      cut_refused_commands();
      cut_ticks();
    }
  }

  void cut_pieces(const std::string& path, i64 size) {
    // What was tried since the last cut would come out the same again.
    const std::pair<i64, i64> tried = last_tried_[path];
    const auto floor = [&] { return size == 1 && tried.first == cuts_ ? tried.second : 0; };
    auto end = static_cast<i64>(length_of(path));
    while (const std::optional<i64> kept = try_cuts((end - floor() + size - 1) / size, [&](Json& document, i64 nth) {
             erase_items(*find_path(document, path), std::max<i64>(0, end - ((nth + 1) * size)), end - (nth * size));
           })) {
      end = std::max<i64>(0, end - ((*kept + 1) * size));
    }
    if (size == 1) last_tried_[path] = {cuts_, end};
  }

  void cut_rules(const std::string& path) {
    const Json* patch = find_path(best_.document, path);
    if (patch == nullptr || patch->as<Json::Object>() == nullptr) return;
    cut_items(path);
    std::vector<std::string> keys;
    for (const JsonMember& member : *find_path(best_.document, path)->as<Json::Object>()) keys.push_back(member.key);
    for (const std::string& key : keys) cut_rules(fmt::format("{}.{}", path, key));
  }

  // Tries the least, then half the way down to it, a quarter, and so on.
  void cut_number(const std::string& path, i64 least) {
    for (bool has_fallen = true; has_fallen;) {
      const Json* const value = find_path(best_.document, path);
      if (value == nullptr || value->as<i64>() == nullptr) return;
      std::vector<i64> smaller;
      for (i64 step = *value->as<i64>() - least; step > 0; step /= 2) smaller.push_back(*value->as<i64>() - step);
      has_fallen = try_cuts(std::ssize(smaller), [&](Json& document, i64 nth) {
                     find_path(document, path)->value = smaller[static_cast<std::size_t>(nth)];
                   }).has_value();
    }
  }

  FailingRun best_;
  const Expectation* expectation_;
  const ShrinkOptions* options_;
  std::set<std::string> has_cut_pieces_;  // By path. Later rounds try only single items.
  std::map<std::string, std::pair<i64, i64>>
      last_tried_;  // By path: after which cut, and how many items from the front.
  i64 cuts_ = 0;
  i64 runs_ = 0;
};

Failure failure_to_keep(const Variant& variant, const ShrinkOptions& options) {
  const std::vector<Expectation>& expect = variant.scenario().expect;
  std::vector<SeedFindings> seeds;
  const auto work = [&](i64 nth) {
    Trial trial = variant.start(nth_trial(variant.scenario().seed, static_cast<i32>(nth)));
    trial.advance();
    return SeedFindings{trial.seed(), trial.findings()};
  };
  run_in_order(count_seeds(variant.scenario()), options.jobs, work,
               [&](i64 /*nth*/, SeedFindings each) { seeds.push_back(std::move(each)); });
  std::string_view why = options.expectation ? "that expectation does not fail" : "no expectation fails";
  for (Failure& failure : find_failures(expect, seeds)) {
    if (options.expectation && std::cmp_not_equal(*options.expectation, failure.index)) continue;
    if (same_name(expect[failure.index].metric, "hash")) {
      why = "a pinned hash fails, as it would after any cut";
    } else if (percent_bounds(expect[failure.index]).second < 100) {
      why = "an expectation with a \"max_percent\" fails, which no one seed shows";
    } else {
      return std::move(failure);
    }
  }
  throw BadInput(
      fmt::format("{}: {}. Say what should happen, in the file or as --set 'expect=[...]'", variant.name, why));
}

}  // namespace

Shrunk shrink(const Subject& subject, const ShrinkOptions& options) {
  const Variant variant = subject.load();
  const Failure failure = failure_to_keep(variant, options);
  Json document = subject.document();
  Shrunk shrunk{.before = size_of(document)};
  Json kept = (*document["expect"].as<Json::Array>())[failure.index];
  for (const std::string_view key : {"seeds", "min_percent", "max_percent"}) kept.take(key);
  document["expect"].value = Json::Array{std::move(kept)};
  if (failure.seed != variant.scenario().seed) document["seed"].value = failure.seed;

  Expectation expectation = variant.scenario().expect[failure.index];
  expectation.seeds = expectation.min_percent = expectation.max_percent = std::nullopt;
  Shrinker shrinker(run_if_it_fails(std::move(document)).value(), expectation, options);
  FailingRun small = shrinker.run();
  for (const std::string_view key : {"commands", "creatures", "waves", "rules"}) {
    if (size_of_container(small.document.find(key)) == 0) small.document.take(key);
  }
  shrunk.after = size_of(small.document);
  shrunk.document = std::move(small.document);
  shrunk.failure = find_failures({&expectation, 1}, std::array{SeedFindings{failure.seed, {small.finding}}}).front();
  shrunk.runs = shrinker.runs();
  return shrunk;
}

}  // namespace undercroft::lab
