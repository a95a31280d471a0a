// Finds a family's final decline in a census, and names its cause from the counts of the family, its food and those who
// eat it.
#pragma once

#include <functional>

#include "server/lab/explanation.hpp"

namespace undercroft::lab {

// Both are indices of snapshots.
struct Decline {
  std::size_t first = 0;
  std::size_t last = 0;
};

// Picks a count from an account, such as the deaths of one kind.
using Toll = std::function<i64(const Account&)>;

// The fall that ends at that snapshot or, if the family was extinct by then, at its extinction.
Decline find_decline(const Census& census, std::size_t family, std::size_t last);

// The report holds the counts of that decline.
Diagnosis diagnose(const Census& census, std::size_t family, Decline decline, const FamilyReport& report);

// From the counts of some stretch, and the totals at its end. Empty if one was bred, or if the family cannot breed.
std::string why_none_was_bred(const Census& census, std::size_t family, const Account& stretch, const Account& totals);

// What an obstacle to breeding means, as in "too small a load".
std::string_view obstacle_text(Obstacle obstacle);

// A sentence. `end` decides the unit of time.
std::string leak_text(const Snapshot& snapshot, Resource resource, Tick end);

}  // namespace undercroft::lab
