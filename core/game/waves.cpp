#include "core/game/waves.hpp"

#include <algorithm>

#include "core/actions/life.hpp"
#include "core/actions/loads.hpp"
#include "core/actions/trail.hpp"
#include "core/space/paths.hpp"

namespace undercroft {
namespace {

Cell furthest_from_entrance(const World& world) {
  Cell furthest = world.entrance;
  for (Flood flood(world.grid, world.entrance, {}); !flood.ring().empty(); flood.spread())
    furthest = flood.ring().front();
  return furthest;
}

bool has_wave_heroes(const World& world) {
  return std::ranges::any_of(world.heroes, [&](Slot slot) { return trail_of(world.roster[slot]).in_wave; });
}

void end_wave(World& world) {
  const Ruleset& rules = world.rules->source;
  const Tick spare_ticks = std::max<Tick>(0, rules.wave_bonus_ticks - (world.tick - world.wave_tick));
  world.dig_power += rules.wave_reward + (rules.wave_bonus * spare_ticks / rules.wave_bonus_ticks);
  world.wave_active = false;
  if (Event* event = world.report(EventType::wave_end)) event->amount = world.wave;
}

}  // namespace

void decide(World& world, Outcome outcome) {
  world.outcome = outcome;
  world.wave_active = false;
  if (Event* event = world.report(EventType::outcome)) event->name = name_of(outcome);
}

void advance_waves(World& world, std::span<const Wave> waves, const std::function<void()>& react) {
  if (world.outcome != Outcome::undecided) return;
  if (world.carrier != nobody && world.king == world.entrance) return decide(world, Outcome::heroes_won);
  if (world.wave_active) {
    if (has_wave_heroes(world)) return;
    end_wave(world);
    react();
    if (world.outcome != Outcome::undecided || world.wave_active) return;
    if (!wave_after(waves, world.wave)) return decide(world, Outcome::dungeon_won);
  }
  if (const auto next = wave_after(waves, world.wave); next && next->at <= world.tick) enter_wave(world, *next);
}

void enter_wave(World& world, const DueWave& wave) {
  if (world.king == nowhere) place_king(world, furthest_from_entrance(world));
  ++world.wave;
  world.wave_active = true;
  world.wave_tick = world.tick;
  if (Event* event = world.report(EventType::wave_start, world.entrance)) event->amount = world.wave;
  for (const std::string& name : wave.written->party) {
    const Kind& kind = *world.rules->find_species(name);
    world.tallies[kind.id].level = wave.level;
    if (Creature* hero = bear(world, kind, world.entrance, BirthCause::wave)) {
      trail_of(*hero).in_wave = true;
      supply(world, *hero, Resource::mana, kind.mana, &Book::brought);
    }
  }
}

void place_king(World& world, Cell cell) {
  world.king = cell;
  ++world.layout;
  world.report(EventType::place_king, cell);
}

}  // namespace undercroft
