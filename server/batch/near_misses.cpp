#include "server/batch/near_misses.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/world/matching.hpp"
#include "proto/json/write.hpp"
#include "proto/scenario/expectations.hpp"

namespace undercroft {
namespace {

constexpr std::size_t most_near_misses = 3;

struct NearMiss {
  std::vector<std::string> differences;  // Such as "amount 15".
  i64 distance = 0;                      // Summed over the numbers that differ.
  std::string event;

  [[nodiscard]] auto rank() const { return std::pair{differences.size(), distance}; }
};

i64 distance_from(const auto& /*text*/, i64 /*number*/) { return 0; }

i64 distance_from(const Wanted& wanted, i64 number) {
  const auto [least, most] = Interval::of(wanted);
  return std::abs(std::clamp(std::min(std::max(number, least), most), -limits::safe_integer, limits::safe_integer) -
                  number);
}

class NearMissFinder {
 public:
  explicit NearMissFinder(const Expectation& expectation)
      : pattern_(&*expectation.event), from_(expectation.from.value_or(0)), by_(expectation.by.value_or(never)) {}

  void look(const Event& event, const Rules& rules) {
    if (event.type != pattern_->type) return;
    ++seen_;
    NearMiss miss = compare(event, rules);
    if (miss.differences.empty() || std::ranges::find(best_, miss.differences, &NearMiss::differences) != best_.end())
      return;
    const auto place = std::ranges::upper_bound(best_, miss.rank(), {}, &NearMiss::rank);
    if (place == best_.end() && best_.size() == most_near_misses) return;
    miss.event = to_json<Defaults::omitted>(event);
    best_.insert(place, std::move(miss));
    best_.resize(std::min(best_.size(), most_near_misses));
  }

  [[nodiscard]] std::vector<std::string> lines() const {
    if (seen_ == 0) return {fmt::format("there was no {} event at all", name_of(pattern_->type))};
    std::vector<std::string> all;
    for (const NearMiss& miss : best_) {
      if (miss.differences.size() > best_.front().differences.size()) break;
      all.push_back(fmt::format("with {}: {}", fmt::join(miss.differences, " and "), miss.event));
    }
    return all;
  }

 private:
  [[nodiscard]] NearMiss compare(const Event& event, const Rules& rules) const {
    NearMiss miss;
    for_each_field<EventPattern>([&]<class F>(const F& wanted) {
      if constexpr (Maybe<typename F::Type>) {
        if (!(pattern_->*wanted.member)) return;
        EventPattern alone{.type = pattern_->type};
        alone.*wanted.member = pattern_->*wanted.member;
        if (!matches(alone, event, rules)) add_difference(miss, event, wanted.name, *(pattern_->*wanted.member));
      }
    });
    if (!pattern_->tick && (event.tick < from_ || event.tick > by_))
      add_difference(miss, event, "tick", Wanted(std::clamp(event.tick, from_, by_)));
    return miss;
  }

  static void add_difference(NearMiss& miss, const Event& event, std::string_view key, const auto& wanted) {
    for_each_field<Event>([&]<class F>(const F& actual) {
      if (actual.name != key) return;
      miss.differences.push_back(fmt::format("{} {}", key, to_json(event.*actual.member)));
      if constexpr (Whole<typename F::Type>) miss.distance += distance_from(wanted, event.*actual.member);
    });
  }

  const EventPattern* pattern_;
  Tick from_;
  Tick by_;
  i64 seen_ = 0;
  std::vector<NearMiss> best_;
};

}  // namespace

std::vector<std::string> find_near_misses(const std::shared_ptr<const Blueprint>& blueprint, i64 seed,
                                          const Finding& finding) {
  const Expectation& expectation = blueprint->scenario.expect[finding.index];
  if (finding.holds || !expectation.event || !finding.actual) return {};
  if (std::get<i64>(*finding.actual) >= bounds_of(expectation).first) return {};
  NearMissFinder finder(expectation);
  const auto observe = [&](const Simulation& simulation, std::span<const Event> events) {
    for (const Event& event : events) finder.look(event, *simulation.rules());
  };
  // An event that comes late is looked for as long again, and a minute more.
  const Tick ticks = std::min(blueprint->scenario.ticks, (2 * finding.tick) + (Tick{60} * ticks_per_second));
  Trial::start(blueprint,
               {.seed = seed, .ticks = ticks, .observer = observe, .events = bit_of(expectation.event->type)})
      .value()
      .advance();
  return finder.lines();
}

}  // namespace undercroft
