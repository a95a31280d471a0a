// What a hero's player may have him do.
#pragma once

#include <optional>

#include "core/rules/refusal.hpp"
#include "core/world/world.hpp"

namespace undercroft {

// What stands in the way, whatever the monsters do before his turn: the ground, his mana, and where the king is.
std::optional<Refused> check_means(const World& world, const Creature& hero, const Intent& intent);

// What would stand in the way if his turn were now: also a monster on the cell, or nobody in reach.
std::optional<Refusal> obstacle_to(const World& world, const Creature& hero, const Intent& intent);

}  // namespace undercroft
