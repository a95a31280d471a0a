#include "server/lab/search_space.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"

namespace undercroft::lab {

SearchSpace::SearchSpace(const Subject& subject, std::span<const Axis> axes) : subject_(&subject), axes_(axes) {
  const Scenario scenario = subject.load().scenario();
  const Json whole = parse_json(to_json(scenario)).value_or(Json{});
  random_ = Random::seeded(static_cast<u64>(scenario.seed));
  for (const Axis& axis : axes) {
    for (const i64 end : axis.values.ends()) std::ignore = subject.load({axis.assignment(end)});
    const Json* own = find_path(whole, axis.path);
    own_.push_back(own == nullptr ? std::nullopt : axis.values.find(*own));
  }
}

double SearchSpace::uniform() { return std::ldexp(static_cast<double>(random_.next() >> 32U), -32); }

std::optional<Choices> SearchSpace::origin() const {
  Choices choices;
  for (const std::optional<i64>& own : own_) {
    if (!own) return std::nullopt;
    choices.push_back(*own);
  }
  return choices;
}

std::vector<Choices> SearchSpace::spread(i64 count) {
  std::vector<Choices> all(static_cast<std::size_t>(count));
  std::vector<double> strata(all.size());
  std::iota(strata.begin(), strata.end(), 0);
  for (const Axis& axis : axes_) {
    random_.shuffle(std::span(strata));
    const double width = static_cast<double>(axis.values.size()) / static_cast<double>(count);
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i].push_back(std::min(static_cast<i64>((strata[i] + uniform()) * width), axis.values.size() - 1));
    }
  }
  return all;
}

Choices SearchSpace::near(Choices centre, double reach) {
  for (std::size_t i = 0; i < centre.size(); ++i) {
    const i64 size = axes_[i].values.size();
    const double step = (2 * uniform() - 1) * std::max(1.0, reach * static_cast<double>(size));
    centre[i] = std::clamp<i64>(centre[i] + std::llround(step), 0, size - 1);
  }
  return centre;
}

std::vector<Choices> SearchSpace::simpler(const Choices& choices) const {
  std::vector<Choices> all;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (const i64 own = own_[i].value_or(choices[i]); own != choices[i]) all.emplace_back(choices)[i] = own;
  }
  return all;
}

std::pair<i64, double> SearchSpace::distance(const Choices& choices) const {
  std::pair<i64, double> total;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    total.first += own_[i] != choices[i] ? 1 : 0;
    total.second += static_cast<double>(std::abs(own_[i].value_or(choices[i]) - choices[i])) /
                    static_cast<double>(axes_[i].values.size());
  }
  return total;
}

Assignments SearchSpace::assignments(const Choices& choices) const {
  Assignments changed;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (own_[i] != choices[i]) changed.push_back(axes_[i].assignment(choices[i]));
  }
  return changed;
}

// A merge patch replaces a list whole, so a path that enters one takes all of it.
Json SearchSpace::patch(const Choices& choices) const {
  const Json document = subject_->document(assignments(choices));
  Json patch{Json::Object{}};
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (own_[i] == choices[i]) continue;
    const Json* from = &document;
    Json* to = &patch;
    for (const std::string_view step : split_path(axes_[i].path)) {
      if (from->find(step) == nullptr) break;
      from = from->find(step);
      to = &(*to)[step];
    }
    *to = *from;
  }
  return patch;
}

}  // namespace undercroft::lab
