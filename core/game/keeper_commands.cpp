// The keeper's commands.
#include <algorithm>

#include "core/actions/combat.hpp"
#include "core/actions/life.hpp"
#include "core/actions/terrain.hpp"
#include "core/game/commands.hpp"
#include "core/game/waves.hpp"
#include "core/rules/check_input.hpp"
#include "core/space/paths.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

std::optional<Refused> check_between_waves(const World& world) {
  if (world.outcome != Outcome::undecided) return Refused{Refusal::game_over, "the game is over"};
  if (world.wave_active || world.carrier != nobody)
    return Refused{Refusal::wave_in_progress, "wait until the wave is over"};
  return std::nullopt;
}

// What a poke would raise comes first.
Slot find_poked(const World& world, Cell cell) {
  Slot monster = no_slot;
  for (const SpeciesId species : world.present) {
    const Kind& kind = world.rules->kinds[species];
    const Slot top = world.whereabouts(world.present).top(species, world.grid.index(cell));
    if (top != no_slot && kind.when_poked) return top;
    if (monster == no_slot && kind.side != Side::hero) monster = top;
  }
  return monster;
}

// The next two are asked of every cell, so they give no words.
std::optional<Refusal> check_dig(const World& world, Cell cell) {
  if (world.grid.at(cell) != Terrain::soil) return Refusal::not_soil;
  if (open_sides(world.grid, cell, 1) == 0) return Refusal::out_of_reach;
  if (world.dig_power == 0) return Refusal::no_dig_power;
  return std::nullopt;
}

std::optional<Refusal> check_poke(const World& world, Slot poked) {
  if (poked == no_slot) return Refusal::nothing_to_poke;
  const Creature& creature = world.roster[poked];
  const Kind& kind = world.kind_of(creature);
  if (kind.when_poked && !world.grid.fits(creature.cell, world.rules->kinds[kind.risen_species].height)) {
    return Refusal::no_room;
  }
  return std::nullopt;
}

std::optional<Refused> check_placing_king(const World& world) {
  if (auto refused = check_between_waves(world)) return refused;
  if (world.entrance == nowhere) return Refused{Refusal::no_entrance, "the map has no entrance"};
  return std::nullopt;
}

std::optional<Refused> check_starting_wave(const World& world, std::span<const Wave> waves) {
  if (auto refused = check_between_waves(world)) return refused;
  if (!wave_after(waves, world.wave)) return Refused{Refusal::no_wave_left, "there is no wave left to call"};
  return std::nullopt;
}

std::optional<Refused> check_upgrade(const World& world, const std::string& name, SpeciesSet family) {
  if (auto refused = check_between_waves(world)) return refused;
  const std::optional<i64> cost = upgrade_cost(world, family);
  if (!cost) return Refused{Refusal::max_level, '"' + name + "\" is at its highest level"};
  if (*cost <= world.dig_power) return std::nullopt;
  return Refused{Refusal::no_dig_power,
                 "it costs " + std::to_string(*cost) + " dig power, and there is " + std::to_string(world.dig_power)};
}

}  // namespace

void find_legal(const World& world, std::span<const Wave> waves, const Command& command, std::span<u8> legal) {
  std::ranges::fill(legal, 0);
  const auto at = [&](Cell cell) -> u8& { return legal[(cell.y * world.grid.width) + cell.x]; };
  if (std::holds_alternative<Dig>(command)) {
    world.grid.bounds().for_each_cell([&](Cell cell) { at(cell) = check_dig(world, cell) ? 0 : 1; });
  } else if (std::holds_alternative<Poke>(command)) {
    world.roster.for_each(
        [&](const Creature& each) { at(each.cell) = check_poke(world, find_poked(world, each.cell)) ? 0 : 1; });
  } else if (std::holds_alternative<PlaceKing>(command)) {
    if (!check_placing_king(world))
      Flood(world.grid, world.entrance, {}).for_each([&](Cell cell, i32 /*cost*/) { at(cell) = 1; });
  } else if (std::holds_alternative<StartWave>(command)) {
    legal.front() = check_starting_wave(world, waves) ? 0 : 1;
  } else if (const auto* upgrade = std::get_if<Upgrade>(&command)) {
    const auto family = world.rules->families.find(upgrade->family);
    const bool is_offered = family != world.rules->families.end() && !(family->second & world.rules->monsters).empty();
    legal.front() = is_offered && !check_upgrade(world, family->first, family->second) ? 1 : 0;
  }
}

i32 level_of(const World& world, SpeciesSet family) {
  return world.tallies[*(family & world.rules->monsters).begin()].level;
}

std::optional<i64> upgrade_cost(const World& world, SpeciesSet family) {
  const i32 level = level_of(world, family);
  if (level >= world.rules->source.max_upgrades) return std::nullopt;
  return i64{world.rules->source.upgrade_cost} * (level + 1);
}

Verdict obey(const Game& game, const Dig& /*dig*/) {
  World& world = game.world;
  const Cell cell = game.aim.where;
  const std::optional<Refusal> refusal = check_dig(world, cell);
  if (refusal == Refusal::not_soil) {
    return refuse(*refusal, to_text(cell) + " is " + std::string(name_of(world.grid.at(cell))) + ", not soil");
  }
  if (refusal == Refusal::out_of_reach) return refuse(*refusal, to_text(cell) + " touches no open cell");
  // Only the keeper pays in dig power.
  if (game.aim.is_reactions) {
    world.reaction_budget -= limits::reaction_work_per_creature;
    return dig_block(world, cell);
  }
  if (refusal) return refuse(*refusal, "there is no dig power left");
  --world.dig_power;
  return dig_block(world, cell);
}

Verdict obey(const Game& game, const Poke& /*poke*/) {
  World& world = game.world;
  const Cell cell = game.aim.where;
  const Slot slot = find_poked(world, cell);
  const std::optional<Refusal> refusal = check_poke(world, slot);
  if (refusal == Refusal::nothing_to_poke) return refuse(*refusal, "there is no monster or corpse at " + to_text(cell));
  Creature& poked = world.roster[slot];
  const Kind& kind = world.kind_of(poked);
  const Kind& risen = world.rules->kinds[kind.risen_species];
  if (refusal) return refuse(*refusal, '"' + risen.name + "\" would not fit " + to_text(cell));

  if (Event* event = world.report(EventType::poke, poked))
    event->amount = kind.when_poked ? 0 : world.rules->source.poke_hp;
  if (kind.when_poked) {
    const i64 hp = risen.hp + (i64{poked.mana} * kind.when_poked->hp_per_mana);
    transform(world, poked, risen, static_cast<i32>(std::min<i64>(hp, limits::hp)), "poked");
  } else {
    harm(world, poked, world.rules->source.poke_hp, DeathCause::poked);
  }
  return nobody;
}

Verdict obey(const Game& game, const PlaceKing& /*place*/) {
  World& world = game.world;
  const Cell cell = game.aim.where;
  if (auto refused = check_placing_king(world)) return std::unexpected(*refused);
  if (auto refused = check_costly(game)) return std::unexpected(*refused);
  if (std::vector<Cell> steps; !find_path(world.grid, world.entrance, cell, {}, steps).found) {
    return refuse(Refusal::unreachable, "no hero could walk from the entrance to " + to_text(cell));
  }
  place_king(world, cell);
  return nobody;
}

Verdict obey(const Game& game, const StartWave& /*start*/) {
  World& world = game.world;
  if (auto refused = check_starting_wave(world, game.waves)) return std::unexpected(*refused);
  const CreatureId before = world.last_id;
  enter_wave(world, *wave_after(game.waves, world.wave));
  return world.last_id == before ? nobody : before + 1;
}

Verdict obey(const Game& game, const Upgrade& upgrade) {
  World& world = game.world;
  const auto& [name, family] = *world.rules->families.find(upgrade.family);
  if (auto refused = check_upgrade(world, name, family)) return std::unexpected(*refused);

  world.dig_power -= *upgrade_cost(world, family);
  const i32 level = level_of(world, family) + 1;
  for (const SpeciesId species : family& world.rules->monsters) world.tallies[species].level = level;
  if (Event* event = world.report(EventType::upgrade)) {
    event->name = name;
    event->amount = level;
  }
  return nobody;
}

}  // namespace undercroft
