#include "core/world/matching.hpp"

#include <algorithm>

namespace undercroft {
namespace {

bool fits_field(const std::optional<Wanted>& wanted, i64 actual) {
  return !wanted || Interval::of(*wanted).contains(actual);
}

bool fits_field(const std::optional<std::string>& wanted, std::string_view actual) {
  return !wanted || same_name(*wanted, actual);
}

bool fits_field(const std::optional<Group>& wanted, std::string_view species, const Rules& rules) {
  if (!wanted) return true;
  if (items_of(*wanted).empty()) return species.empty();
  return std::ranges::any_of(items_of(*wanted), [&](const std::string& name) {
    if (!name.contains('.')) return same_name(name, species);
    const Kind* kind = rules.find_species(species);
    return kind != nullptr && rules.find_group(name).value_or(SpeciesSet()).contains(kind->id);
  });
}

}  // namespace

bool matches_details(const EventPattern& pattern, const Event& event) {
  return fits_field(pattern.name, event.name) && fits_field(pattern.cause, event.cause) &&
         fits_field(pattern.tick, event.tick) && fits_field(pattern.id, event.id) && fits_field(pattern.x, event.x) &&
         fits_field(pattern.y, event.y) && fits_field(pattern.target, event.target) &&
         fits_field(pattern.amount, event.amount) && fits_field(pattern.from, event.from) &&
         fits_field(pattern.to, event.to) && fits_field(pattern.reason, event.reason) &&
         fits_field(pattern.text, event.text);
}

bool matches(const EventPattern& pattern, const Event& event, const Rules& rules) {
  return pattern.type == event.type && matches_details(pattern, event) &&
         fits_field(pattern.species, event.species, rules) &&
         fits_field(pattern.target_species, event.target_species, rules);
}

}  // namespace undercroft
