// Names what differs between two worlds at the same tick.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/game/simulation.hpp"

namespace undercroft {

struct Difference {
  std::string subject;  // "creature 9 (slime)", "cell 3,4", "game", "world", "species" or "rules"
  std::string field;    // Dotted. Empty when only one of the worlds has the subject.
  std::string left;     // As JSON; for a lone subject, its place or "absent".
  std::string right;
};

// What a client would see comes first, then hidden state; within each, creatures in order of id, then cells.
// The rules are compared only if the state is the same.
std::vector<Difference> find_differences(const Simulation& left, const Simulation& right, std::size_t limit);

}  // namespace undercroft
