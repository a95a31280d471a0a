#include "server/lab/diagnosis.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/lab/words.hpp"

namespace undercroft::lab {
namespace {

// A population has boomed, or crashed, when it has changed by this factor.
constexpr i64 swing = 3;

// A count for each member alive, from one snapshot to the next.
double per_head(const Toll& toll, const Census& census, std::size_t family, std::size_t snapshot) {
  const Account change = census.at(snapshot + 1, family).since(census.at(snapshot, family));
  const Tick ticks = census.snapshots[snapshot + 1].tick - census.snapshots[snapshot].tick;
  return static_cast<double>(toll(change) * ticks) / static_cast<double>(std::max(change.lived_ticks, ticks));
}

// The same over a decline: the cumulative hazard. Halving a family counts the same whether from 1,000 or from 10, so
// what ends it is not lost among the deaths of its heyday.
double hazard_of(const Toll& toll, const Census& census, std::size_t family, Decline decline) {
  double sum = 0;
  for (std::size_t i = decline.first; i < decline.last; ++i) sum += per_head(toll, census, family, i);
  return sum;
}

// Whether those deaths are behind a decline. Short-lived creatures starve or wither in numbers at the best of times, so
// the cause need not be the commonest death. A lesser one must make up a third of the fall. It must also be new, or
// else have risen above its earlier rate by half as much as starvation did, while the family fed much as it used to.
bool is_behind(const Toll& toll, const Census& census, std::size_t family, Decline decline) {
  const Account& before = census.at(decline.first, family);
  const Account during = census.at(decline.last, family).since(before);
  const i64 count = toll(during);
  if (count == 0 || 5 * count < during.all_deaths() || 3 * count < -during.population) return false;
  if (2 * count > during.all_deaths()) return true;
  const auto ticks = static_cast<double>(census.snapshots[decline.last].tick - census.snapshots[decline.first].tick);
  const auto usual = [&](const Toll& each) {
    return ticks * static_cast<double>(each(before)) / static_cast<double>(std::max<i64>(before.lived_ticks, 1));
  };
  const auto excess = [&](const Toll& each) { return hazard_of(each, census, family, decline) - usual(each); };
  if (toll(before) == 0 && before.starved() >= during.starved()) return true;
  const auto fed_at_least = [&](double share) {
    return hazard_of(&Account::meals, census, family, decline) >= share * usual(&Account::meals);
  };
  if (2 * hazard_of(toll, census, family, decline) > hazard_of(&Account::all_deaths, census, family, decline))
    return fed_at_least(0.65);
  return fed_at_least(0.8) && 2 * excess(toll) >= excess(&Account::starved);
}

double hp_lost_a_minute(const Kind& kind) {
  return static_cast<double>(kind.decay_hp * ticks_per_minute) / kind.decay_ticks;
}

class Diagnoser {
 public:
  Diagnoser(const Census& census, std::size_t family, Decline decline, const FamilyReport& report)
      : census_(&census),
        family_(family),
        decline_(decline),
        report_(&report),
        adult_(adult_of(*census.rules, report.family)),
        during_(census.at(decline.last, family).since(census.at(decline.first, family))) {}

  [[nodiscard]] Diagnosis diagnose() const {
    const i64 ran_their_course = during_.died(DeathCause::withered) + std::max<i64>(report_->turned, 0);
    const i64 commonest = std::max({during_.starved(), during_.eaten(), during_.killed(), ran_their_course});
    const auto is_cause = [&](const Toll& toll) { return is_behind(toll, *census_, family_, decline_); };
    if ((are_many_killed() || is_cause(&Account::killed)) && during_.killed() >= during_.eaten()) return by_killing();
    if (is_cause(&Account::eaten)) return by_predators();
    if (commonest == ran_their_course) {
      return {Cause::withered, "Its members withered, or turned into something else, and left too few young."};
    }
    if (commonest == during_.starved()) return report_->meals_a_minute ? by_lack_of_prey() : by_the_ground();
    return commonest == during_.killed() ? by_killing() : by_predators();
  }

 private:
  [[nodiscard]] const std::string& name(std::size_t family) const { return census_->families[family].name; }
  [[nodiscard]] i64 population(std::size_t snapshot, std::size_t family) const {
    return census_->at(snapshot, family).population;
  }
  [[nodiscard]] std::string time_of(std::size_t snapshot) const {
    return time_text(census_->snapshots[snapshot].tick, report_->to_tick);
  }

  // Where most starve before they breed, killing a fifth can be killing all who would have.
  [[nodiscard]] bool are_many_killed() const {
    const Account& before = census_->at(decline_.first, family_);
    const bool had_bred_in_peace = before.killed() == 0 && before.offspring() > 0;
    return during_.killed() > 0 && (had_bred_in_peace ? 5 : 3) * during_.killed() >= during_.all_deaths();
  }

  // How a family multiplied, if it did so by breeding.
  [[nodiscard]] std::string boom_of(std::size_t family, std::size_t from) const {
    std::size_t peak = from;
    for (std::size_t i = from; i <= decline_.last; ++i) {
      if (population(i, family) > population(peak, family)) peak = i;
    }
    const Account& top = census_->at(peak, family);
    const Kind* adult = adult_of(*census_->rules, name(family));
    if (top.population < swing * std::max<i64>(population(0, family), 1) || 2 * top.offspring() <= top.all_births())
      return "";
    const bool is_unchecked = adult != nullptr && adult->breeding && adult->breeding->territory_cells == 0;
    return fmt::format("{} boomed from {} to {} by {}{}", name(family), count_text(population(0, family)),
                       count_text(top.population), time_of(peak),
                       is_unchecked ? ", with no territory to limit its breeding" : "");
  }

  [[nodiscard]] Diagnosis by_killing() const {
    std::vector<std::string> ways;
    for (const auto& [cause, count] : report_->deaths) {
      if (cause != "starved" && cause != "eaten" && cause != "withered")
        ways.push_back(fmt::format("{} {}", count_text(count), cause));
    }
    const auto overlaps = [&](const WaveReport& wave) {
      return wave.from_tick <= report_->to_tick && wave.to_tick >= report_->to_tick;
    };
    const auto wave = std::ranges::find_if(census_->waves, overlaps);
    const bool is_by_wave = wave != census_->waves.end() && during_.died(DeathCause::slain) > 0;
    return {Cause::killed, fmt::format("It was killed off: {} while it fell by {}{}.{}", fmt::join(ways, " and "),
                                       count_text(-during_.population),
                                       is_by_wave ? fmt::format(", ending in wave {}", wave->wave) : "",
                                       2 * during_.killed() < during_.all_deaths()
                                           ? " Too few were born to make up for the other deaths as well."
                                           : "")};
  }

  [[nodiscard]] Diagnosis by_predators() const {
    const auto most = std::ranges::max_element(during_.eaten_by);
    const std::string words = "It was eaten faster than it could make up for";
    if (*most == 0) return {Cause::eaten, words + '.'};
    const auto eater = static_cast<std::size_t>(most - during_.eaten_by.begin());
    const std::string boom = boom_of(eater, decline_.first);
    return {Cause::eaten,
            fmt::format("{}: {} ate {} in its decline.{}", words, name(eater), count_text(*most),
                        boom.empty() ? "" : " Meanwhile " + boom + '.'),
            name(eater)};
  }

  // The mean numbers of its prey while the family lived, up to its decline.
  [[nodiscard]] double usual_numbers_of(std::size_t prey) const {
    Moments numbers;
    for (std::size_t i = 0; i <= decline_.first; ++i) {
      if (population(i, family_) > 0) numbers.add(static_cast<double>(population(i, prey)));
    }
    return numbers.mean();
  }

  // The same, weighted by the risk of starving at each moment of the decline. Prey that comes back as the last members
  // starve was not what they lacked.
  [[nodiscard]] double numbers_in_the_famine(std::size_t prey) const {
    double sum = 0;
    for (std::size_t i = decline_.first; i < decline_.last; ++i) {
      sum += per_head(&Account::starved, *census_, family_, i) * static_cast<double>(population(i, prey));
    }
    return sum / hazard_of(&Account::starved, *census_, family_, decline_);
  }

  // The fall of its prey that starved it, if one did. Prey that was dying out is judged as in its own account.
  [[nodiscard]] std::optional<Decline> fall_of(std::size_t prey) const {
    if (const std::size_t end = census_->snapshots.size() - 1; population(end, prey) == 0) {
      const Decline fall = find_decline(*census_, prey, end);
      if (fall.first < decline_.last && 2 * population(decline_.last, prey) <= population(fall.first, prey))
        return fall;
    }
    std::size_t low = decline_.first;
    for (std::size_t i = low; i <= decline_.last; ++i) {
      if (population(i, prey) < population(low, prey)) low = i;
    }
    const double usual = usual_numbers_of(prey);
    if (static_cast<double>(swing * population(low, prey)) > usual || 2 * numbers_in_the_famine(prey) > usual)
      return std::nullopt;
    return find_decline(*census_, prey, low);
  }

  // Prey that was merely eaten down comes back once its eaters are gone.
  [[nodiscard]] bool starved_on_its_own(std::size_t prey, Decline fall) const {
    const Decline end = find_decline(*census_, prey, census_->snapshots.size() - 1);
    if (population(end.last, prey) > 0 || end.first < decline_.last) return false;
    const Account after = census_->at(end.last, prey).since(census_->at(decline_.last, prey));
    return 2 * after.starved() > after.all_deaths() && after.offspring() < 3 * population(fall.first, prey);
  }

  [[nodiscard]] Diagnosis by_lack_of_prey() const {
    if (report_->food.empty()) return {Cause::food_lost, "It starved: nothing that it eats is in this scenario."};
    const auto meals_of = [&](const auto& food) {
      return std::pair{census_->at(decline_.last, census_->index_of(food.first)).eaten_by[family_], food.second};
    };
    const std::size_t staple = census_->index_of(std::ranges::max_element(report_->food, {}, meals_of)->first);
    if (std::string why = why_meals_cannot_do(); !why.empty()) return {Cause::underfed, std::move(why), name(staple)};

    const std::optional<Decline> found = fall_of(staple);
    if (!found) return with_food_about(staple);
    const Decline fall = *found;
    if (fall.first == fall.last) {
      return {Cause::food_lost, fmt::format("It starved: there was too little {} from the first.", name(staple)),
              name(staple)};
    }
    const std::size_t low = std::min(fall.last, decline_.last);
    const std::string words =
        fmt::format("{} fell from {} to {} by {}", name(staple), count_text(population(fall.first, staple)),
                    count_text(population(low, staple)), time_of(low));
    if (!is_behind([&](const Account& account) { return account.eaten_by[family_]; }, *census_, staple, fall) ||
        starved_on_its_own(staple, fall)) {
      return {Cause::food_lost, fmt::format("It starved when its food gave out: {}.", words), name(staple)};
    }
    const std::string boom = boom_of(family_, std::min(fall.first, decline_.first));
    return {Cause::overshoot,
            fmt::format("It ate up its food and starved: {}{}.", boom.empty() ? "" : boom + ", and ", words),
            name(staple)};
  }

  // The most that a meal of prey heals any of its stages.
  [[nodiscard]] i32 meal_hp() const {
    i32 most = 0;
    for (const SpeciesId species : census_->members(family_))
      most = std::max(most, census_->rules->kinds[species].meal_hp);
    return most;
  }

  // No amount of prey helps one that would starve on a meal at every step.
  [[nodiscard]] std::string why_meals_cannot_do() const {
    const double most_a_minute = static_cast<double>(meal_hp() * ticks_per_minute) / adult_->step_ticks;
    if (most_a_minute >= hp_lost_a_minute(*adult_)) return "";
    if (meal_hp() == 0) return "It starved, as it would on any amount of food: its meals heal nothing (meal_hp is 0).";
    return fmt::format("It starved, as it would with food about: a meal heals {} HP, and it loses {} between steps.",
                       count_text(meal_hp()),
                       number_text(static_cast<double>(adult_->decay_hp) * adult_->step_ticks / adult_->decay_ticks));
  }

  // Some starve by bad luck however well the rest are fed, so a family that is fed but never breeds dies out too.
  // It is judged from its last birth, if enough were alive then that more births were due.
  [[nodiscard]] bool lacks_only_births(i32 hp_a_meal) const {
    constexpr i64 enough = 8;
    const Account& end = census_->at(decline_.last, family_);
    std::size_t since = decline_.last;
    while (since > decline_.first && census_->at(since - 1, family_).offspring() == end.offspring()) --since;
    const Account after = end.since(census_->at(since, family_));
    if (since > decline_.first && (-after.population < enough || has_collapsed(-after.population, -during_.population)))
      return false;
    const double lost = hp_lost_a_minute(*adult_) * static_cast<double>(after.lived_ticks) / ticks_per_minute;
    const i64 for_hunger = after.blocked[std::to_underlying(Obstacle::hungry)];
    return 3 * static_cast<double>(after.meals) * hp_a_meal >= lost &&
           2 * for_hunger <= std::reduce(after.blocked.begin(), after.blocked.end());
  }

  [[nodiscard]] Diagnosis with_food_about(std::size_t staple) const {
    const bool is_for_births = lacks_only_births(meal_hp());
    return {is_for_births ? Cause::no_births : Cause::underfed,
            fmt::format("{} with food about ({} {} on average): each ate {} meals a minute, and needs {}.",
                        is_for_births ? "It bred too few young to replace those who starved" : "It starved",
                        number_text(report_->food.at(name(staple))), name(staple),
                        number_text(report_->meals_a_minute.value_or(0)),
                        number_text(hp_lost_a_minute(*adult_) / std::max(meal_hp(), 1))),
            name(staple)};
  }

  [[nodiscard]] Diagnosis by_the_ground() const {
    if (adult_->lichen_hp > 0) {
      if (!lacks_only_births(adult_->lichen_hp)) return {Cause::barren, "It starved: it found too little lichen."};
      return {Cause::no_births, "It found lichen, but bred too few young to replace those who starved."};
    }
    if (!adult_->transport) return {Cause::barren, "It starved: it loses HP, and has no way to feed."};
    const Resource resource = adult_->transport->resource;
    const Snapshot& end = census_->snapshots[decline_.last];
    if (end.leaks[std::to_underlying(resource)].is_serious()) {
      return {Cause::leak, fmt::format("It starved as its {} leaked away. {}", name_of(resource),
                                       leak_text(end, resource, end.tick))};
    }
    const Stock& stock = *std::ranges::min_element(census_->stocks, {}, [&](const Stock& each) {
      return std::pair{each.resource != name_of(resource), std::abs(each.tick - end.tick)};
    });
    return {Cause::barren,
            fmt::format("It starved: it drew too little {} from the soil. At {}, {} of the blocks were empty.",
                        name_of(resource), time_text(stock.tick, end.tick), number_text(stock.empty_blocks, true))};
  }

  const Census* census_;
  std::size_t family_;
  Decline decline_;
  const FamilyReport* report_;
  const Kind* adult_;
  Account during_;
};

}  // namespace

Diagnosis diagnose(const Census& census, std::size_t family, Decline decline, const FamilyReport& report) {
  if (census.members(family).empty()) return {Cause::killed, "A change of rules took it away."};
  Diagnosis diagnosis = Diagnoser(census, family, decline, report).diagnose();
  if (!report.breeding.empty() && census.at(decline.last, family).offspring() == 0) {
    diagnosis.words += fmt::format(" It never bred: {}.", report.breeding);
  }
  return diagnosis;
}

// Obstacles are tested in order, so the last that anyone reached is the one that nobody passed.
std::string why_none_was_bred(const Census& census, std::size_t family, const Account& stretch, const Account& totals) {
  const Kind* adult = adult_of(*census.rules, census.families[family].name);
  if (adult == nullptr || !adult->breeding || stretch.offspring() > 0) return "";
  for (std::size_t i = stretch.blocked.size(); i-- > 0;) {
    if (stretch.blocked[i] > 0)
      return fmt::format("the nearest tries failed for {}", obstacle_text(static_cast<Obstacle>(i)));
  }
  if (totals.offspring() + std::reduce(totals.blocked.begin(), totals.blocked.end()) > 0)
    return "none tried in this time";
  if (adult->breeding->chance_permille == 0) return "its chance_permille is 0";
  if (adult->breeding->needs_nest) return "none tried, which takes a nest in an open 2 x 3 area";
  return R"(nothing made it try, which takes a state with "breeds": true or "do": "breed")";
}

std::string_view obstacle_text(Obstacle obstacle) {
  constexpr auto texts = names("too small a load", "hunger", "too short a rest", "want of a nest", "a rival too near",
                               "the limit on creatures or too low a cell");
  static_assert(texts.size() == count_of<Obstacle>);
  return texts[std::to_underlying(obstacle)];
}

std::string leak_text(const Snapshot& snapshot, Resource resource, Tick end) {
  const auto [lost, total] = snapshot.leaks[std::to_underlying(resource)];
  return fmt::format("By {}, {} of {} ({}) had been lost, as a load is when it is dropped with no soil beside it.",
                     time_text(snapshot.tick, end), count_text(lost), count_text(total),
                     number_text(static_cast<double>(lost) / static_cast<double>(total), true));
}

}  // namespace undercroft::lab
