#include "core/rules/rules.hpp"

#include <algorithm>
#include <functional>

namespace undercroft {
namespace {

template <class Items>
const typename Items::value_type* find_named(const Items& items, std::string_view name) {
  const auto found = std::ranges::find_if(items, [&](const auto& item) { return same_name(item.name, name); });
  return found == items.end() ? nullptr : &*found;
}

template <class Items, class NameOf>
void report_unknown(std::string_view what, std::string_view name, const Items& items, NameOf name_in,
                    const JsonPath& place) {
  if (place.is_full()) return;
  std::vector<std::string_view> choices;
  choices.reserve(items.size());
  for (const auto& item : items) choices.emplace_back(std::invoke(name_in, item));
  place.report(unknown_name(what, name, choices));
}

}  // namespace

SpeciesSet Kind::related(u8 relations) const {
  const auto if_asked = [&](Relation relation, SpeciesSet species) {
    return ((relations >> std::to_underlying(relation)) & 1U) != 0 ? species : SpeciesSet();
  };
  return if_asked(Relation::enemies, enemies) | if_asked(Relation::allies, allies) | if_asked(Relation::prey, prey) |
         if_asked(Relation::predators, predators);
}

std::optional<StateId> Kind::find_state(std::string_view state) const {
  const CompiledState* found = find_named(states, state);
  return found == nullptr ? std::nullopt : std::optional(static_cast<StateId>(found - states.data()));
}

std::optional<StateId> Kind::find_state(std::string_view state, const JsonPath& place) const {
  const std::optional<StateId> found = find_state(state);
  if (!found) report_unknown("state", state, states, &CompiledState::name, place);
  return found;
}

const Kind* Rules::find_species(std::string_view name) const { return find_named(kinds, name); }

const Kind* Rules::find_species(std::string_view name, const JsonPath& place) const {
  const Kind* found = find_species(name);
  if (found == nullptr) report_unknown("species", name, kinds, &Kind::name, place);
  return found;
}

SpeciesSet Rules::find_family(std::string_view name, const JsonPath& place) const {
  if (const auto found = families.find(name); found != families.end()) return found->second;
  report_unknown("family", name, families, &Named<SpeciesSet>::value_type::first, place);
  return {};
}

const Metric* Rules::find_metric(std::string_view name) const { return find_named(metrics, name); }

const Metric* Rules::find_metric(std::string_view name, const JsonPath& place) const {
  const Metric* found = find_metric(name);
  if (found == nullptr) report_unknown("metric", name, metrics, &Metric::name, place);
  return found;
}

const CompiledStatus* Rules::find_status(i64 key) const {
  const auto found = std::ranges::find(statuses, key, &CompiledStatus::key);
  return found == statuses.end() ? nullptr : &*found;
}

const Kind* Rules::released_by(i32 nutrient, i32 mana) const {
  const Tier* richest = nullptr;
  for (const Tier& tier : mana > nutrient ? source.digging.mana : source.digging.nutrient) {
    if (tier.at_least <= std::max(nutrient, mana)) richest = &tier;
  }
  return richest == nullptr ? nullptr : find_species(richest->species);
}

}  // namespace undercroft
