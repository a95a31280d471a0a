// Turns a world into what its watchers see.
#pragma once

#include <span>

#include "core/game/views.hpp"
#include "core/rules/scenario.hpp"
#include "core/world/world.hpp"

namespace undercroft {

CreatureView view_of(const World& world, const Creature& creature);
CellView view_of(const Grid& grid, Cell cell);
std::vector<CreatureView> view_creatures(const World& world, std::optional<Rect> region);
std::vector<BriefCreature> view_bodies(const World& world);
// Nothing once the game is decided.
std::optional<DueWave> wave_to_come(const World& world, std::span<const Wave> waves);
std::optional<NextWave> view_next_wave(const World& world, std::span<const Wave> waves);
Status status_of(const World& world, std::span<const Wave> waves);
std::vector<UpgradeView> view_upgrades(const World& world);

// Empties the journal into `changes`.
void drain_journal(World& world, Changes& changes);
void drain_journal(World& world, BriefChanges& changes);

Inspection inspect_creature(const World& world, const Creature& creature);

}  // namespace undercroft
