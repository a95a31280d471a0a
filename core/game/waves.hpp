// Waves of heroes, and the outcome.
#pragma once

#include <functional>
#include <span>

#include "core/rules/scenario.hpp"
#include "core/world/world.hpp"

namespace undercroft {

// At the end of each tick: ends the game or the wave if it is over, and lets the next one in if it is due.
// `react` is called on the end of a wave, before anything follows from that.
void advance_waves(World& world, std::span<const Wave> waves, const std::function<void()>& react);

void decide(World& world, Outcome outcome);

void enter_wave(World& world, const DueWave& wave);

void place_king(World& world, Cell cell);

}  // namespace undercroft
