// One moment of a world, as text for a terminal.
#pragma once

#include <string>
#include <string_view>

#include "core/game/simulation.hpp"

namespace undercroft {

// X,Y,WIDTH,HEIGHT. Throws BadInput unless some of it is on the map.
Rect parse_region(std::string_view text, const Blueprint& blueprint);

// The whole map or, if it is large, the part around a cell.
Rect region_around(const Simulation& simulation, Cell centre);

// With rulers and a legend. Of those on one cell it shows `favoured`, or else a hero, or else the youngest.
std::string map_text(const Simulation& simulation, Rect region, CreatureId favoured);

// What a creature is doing, and why.
std::string creature_text(const Simulation& simulation, CreatureId id);

}  // namespace undercroft
