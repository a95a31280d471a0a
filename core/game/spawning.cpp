#include "core/game/spawning.hpp"

#include <algorithm>

#include "core/actions/life.hpp"
#include "core/actions/loads.hpp"
#include "core/actions/upkeep.hpp"
#include "core/rules/check_input.hpp"

namespace undercroft {

std::optional<Refused> check_fit(const Grid& grid, const Kind& kind, Cell cell) {
  if (grid.fits(cell, kind.height)) return std::nullopt;
  return Refused{Refusal::no_room, '"' + kind.name + "\" does not fit " + to_text(cell) + ", which is " +
                                       std::string(name_of(grid.at(cell)))};
}

std::optional<Refused> check_way_in(const World& world, const Kind& kind, Cell cell) {
  if (auto refused = check_fit(world.grid, kind, cell)) return refused;
  if (world.ground_of(kind).fits(cell, kind.height)) return std::nullopt;
  return Refused{Refusal::occupied, "a thing keeps \"" + kind.name + "\" off " + to_text(cell)};
}

std::optional<Refused> check_room_for_heroes(const World& world, i32 count) {
  const i32 most = limits::heroes_on(world.grid.width, world.grid.height);
  if (std::ssize(world.heroes) + count <= most) return std::nullopt;
  return Refused{Refusal::too_many, "this map holds at most " + std::to_string(most) + " heroes at once"};
}

std::optional<Refused> Spawner::check(const Spawn& spawn, const Kind& kind, Cell cell) {
  if (cell != nowhere) {
    if (auto refused = check_way_in(world_, kind, cell)) return refused;
  } else if (spawn.count > 0 && !has_floor()) {
    return Refused{Refusal::no_room, "the map has no floor to put it on"};
  }
  if (world_.population + spawn.count > limits::creatures) {
    return Refused{Refusal::too_many, "a world holds at most " + std::to_string(limits::creatures) + " creatures"};
  }
  return kind.side == Side::hero ? check_room_for_heroes(world_, spawn.count) : std::nullopt;
}

CreatureId Spawner::apply(const Spawn& spawn, const Kind& kind, Cell cell, Slot parent) {
  const StateId state = spawn.state.empty() ? kind.start : kind.find_state(spawn.state).value_or(kind.start);
  const bool is_start = occasion_ == Occasion::start;
  const auto source = is_start ? &Book::initial : &Book::granted;
  const CreatureId first = spawn.count > 0 ? world_.last_id + 1 : nobody;
  for (i32 i = 0; i < spawn.count; ++i) {
    Creature& creature = place(spawn, kind, cell, state);
    if (spawn.direction) creature.facing = *spawn.direction;
    if (!spawn.route.empty()) creature.notes.or_emplace().route = spawn.route;
    supply(world_, creature, Resource::nutrient, world_.random.within(spawn.nutrient), source);
    supply(world_, creature, Resource::mana, spawn.mana ? world_.random.within(*spawn.mana) : kind.mana, source);
    if (is_start) {
      ++world_.tallies[kind.id].placed;
    } else {
      record_birth(world_, creature, BirthCause::spawned, parent == no_slot ? nullptr : &world_.roster[parent]);
    }
    equip(creature, spawn, kind);
  }
  return first;
}

// Those put down at random start at a random point of their first wait, so that a crowd does not march in step.
Creature& Spawner::place(const Spawn& spawn, const Kind& kind, Cell cell, StateId state) {
  constexpr i32 tries_past_things = 32;
  const i32 hp = spawn.hp ? world_.random.within(*spawn.hp) : kind.hp;
  if (cell != nowhere) return create(world_, kind, cell, hp, 0, state);
  cell = random_floor();
  for (i32 i = 0; i < tries_past_things && !world_.ground_of(kind).fits(cell, kind.height); ++i) cell = random_floor();
  return create(world_, kind, cell, hp, world_.random.within({0, kind.step_ticks - 1}), state);
}

void Spawner::equip(Creature& creature, const Spawn& spawn, const Kind& kind) {
  if (!spawn.label.empty()) creature.holdings.or_emplace().name = spawn.label;
  for (const auto& [name, value] : spawn.vars) {
    creature.holdings->vars[std::distance(kind.vars.begin(), kind.vars.find(name))] = value;
  }
  const Named<StatusRule>& statuses = world_.rules->source.statuses;
  for (const std::string& name : spawn.statuses) {
    const auto status = statuses.find(name);
    give_status(world_, creature, static_cast<StatusId>(std::distance(statuses.begin(), status)), status->second.ticks,
                nullptr);
  }
}

bool Spawner::has_floor() {
  if (!has_floor_) has_floor_ = std::ranges::find(world_.grid.terrain, Terrain::floor) != world_.grid.terrain.end();
  return *has_floor_;
}

// Guessing spares most maps a list of all their floor.
Cell Spawner::random_floor() {
  constexpr i32 guesses = 32;
  const Grid& grid = world_.grid;
  for (i32 i = 0; i < guesses; ++i) {
    if (const Cell cell = world_.random.cell_in(grid.bounds()); grid.at(cell) == Terrain::floor) return cell;
  }
  return floor()[world_.random.below(static_cast<u32>(floor().size()))];
}

const std::vector<Cell>& Spawner::floor() {
  if (floor_) return *floor_;
  std::vector<Cell>& cells = floor_.emplace();
  world_.grid.bounds().for_each_cell([&](Cell cell) {
    if (world_.grid.at(cell) == Terrain::floor) cells.push_back(cell);
  });
  return cells;
}

}  // namespace undercroft
