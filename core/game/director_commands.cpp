// The director's commands, but for set_rules.
#include <algorithm>

#include "core/actions/life.hpp"
#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/actions/terrain.hpp"
#include "core/actions/trail.hpp"
#include "core/brains/transitions.hpp"
#include "core/game/commands.hpp"
#include "core/game/spawning.hpp"
#include "core/rules/check_input.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

std::optional<Refused> check_terrain(const World& world, Cell cell, Terrain terrain) {
  const std::string here = to_text(cell);
  if (terrain != Terrain::floor && cell == world.entrance) return Refused{Refusal::occupied, here + " is the entrance"};
  if (terrain != Terrain::floor && cell == world.king) return Refused{Refusal::occupied, "the king is at " + here};
  for (const SpeciesId species : world.present) {
    const Kind& kind = world.rules->kinds[species];
    if (!has_room(terrain, kind.height) &&
        world.whereabouts(world.present).top(species, world.grid.index(cell)) != no_slot) {
      return Refused{Refusal::occupied, '"' + kind.name + "\" stands at " + here + " and would not fit"};
    }
  }
  return std::nullopt;
}

std::vector<Slot> heroes_cut_off(const World& world, Cell cell, Terrain terrain) {
  std::vector<Slot> heroes;
  for (const Slot slot : world.heroes) {
    if (!has_room(terrain, hero_height) && has_bit(trail_of(world.roster[slot]).on_trail, world.grid.index(cell)))
      heroes.push_back(slot);
  }
  return heroes;
}

std::optional<Refused> check_step(const World& world, const Creature& walker, Direction way) {
  if (auto refused = check_ground(world, walker, way)) return refused;
  if (is_barred_by_enemy(world, walker, way)) {
    return Refused{Refusal::occupied, "a hero does not walk through a monster"};
  }
  return std::nullopt;
}

std::optional<Refused> check_suits(const Kind& kind, const CompiledState& state) {
  if (state.unsuited.empty()) return std::nullopt;
  return refuse(Mistakes{{"/state",
                          '"' + state.name + "\" is not for a \"" + kind.name + "\": " + std::string(state.unsuited)}})
      .error();
}

// A creature forgets its target and its cell on leaving a state, so the state must have a use for them.
std::optional<Refused> check_use(const Aim& aim, const CompiledState& state) {
  if (does<Run, Follow, GoTo>(state.behaviour)) return std::nullopt;
  if (aim.target != nullptr && !does<Chase>(state.behaviour) && !state.has_upkeep) {
    return refuse(Mistakes{{"/target",
                            '"' + state.name + "\" has no use for a target; only chase, follow, go_to and run have"}})
        .error();
  }
  if (aim.where == nowhere) return std::nullopt;
  return refuse(Mistakes{{"/x", '"' + state.name + "\" has no use for a cell; only follow, go_to and run have"}})
      .error();
}

// The rules, in which a reaction's route stands, do not know the map.
std::optional<Refused> check_waypoints(const World& world, std::span<const Cell> route) {
  const auto outside = std::ranges::find_if(route, [&](Cell cell) { return !world.grid.contains(cell); });
  if (outside == route.end()) return std::nullopt;
  return Refused{Refusal::outside_map, to_text(*outside) + " is outside the map"};
}

void give_order(const Self& self, const Order& order, const Aim& aim, StateId state) {
  // Walking a creature is one order, however many steps it takes.
  const bool walks_on = order.step && self.body.mind.state == state;
  if (walks_on) {
    restart_behaviour(self.body);
  } else {
    enter_state(self, state, order.state.empty() && !order.step ? by_release : by_order);
  }
  Notes& notes = self.notes();
  notes.setback = {};
  notes.plan.target = aim.target == nullptr ? nobody : aim.target->id;
  notes.plan.goal = aim.where;
  if (!order.route.empty()) notes.route = order.route;
  if (order.step) step(self, *order.step);
  if (order.direction) face(self, *order.direction);
  wake(self.world, self.body);
  self.world.restarted.push_back(self.body.slot);
}

}  // namespace

Verdict obey(const Game& game, const Spawn& spawn) {
  World& world = game.world;
  const Kind& kind = world.rules->kinds[game.aim.named];
  if (!spawn.state.empty()) {
    if (auto refused = check_suits(kind, kind.states[*kind.find_state(spawn.state)])) return std::unexpected(*refused);
  }
  if (auto refused = check_waypoints(world, spawn.route)) return std::unexpected(*refused);
  for (i32 searches = kind.side == Side::hero ? spawn.count : i32{game.aim.where == nowhere}; searches > 0;
       --searches) {
    if (auto refused = check_costly(game)) return std::unexpected(*refused);
  }
  Spawner spawner(world, Spawner::Occasion::command);
  if (auto refused = spawner.check(spawn, kind, game.aim.where)) return std::unexpected(*refused);
  if (game.aim.is_reactions) world.reaction_budget -= spawn.count * limits::reaction_work_per_creature;
  return spawner.apply(spawn, kind, game.aim.where, game.aim.holder == nullptr ? no_slot : game.aim.holder->slot);
}

Verdict obey(const Game& game, const Reseed& reseed) {
  game.world.random = Random::seeded(static_cast<u64>(reseed.seed));
  return nobody;
}

Verdict obey(const Game& game, const Remove& /*remove*/) {
  die(game.world, *game.aim.who, DeathCause::removed);
  return nobody;
}

Verdict obey(const Game& game, const SetCell& set) {
  World& world = game.world;
  const Cell cell = game.aim.where;
  if (!set.terrain && !set.nutrient && !set.mana && !set.lichen) {
    return refuse(Mistakes{{"/terrain", R"(there is nothing to set: give "terrain", "nutrient", "mana" or "lichen")"}});
  }
  const Terrain terrain = set.terrain.value_or(world.grid.at(cell));
  if (auto refused = check_terrain(world, cell, terrain)) return std::unexpected(*refused);
  // A reaction cannot wait for a better moment, so its heroes find another way.
  const std::vector<Slot> cut_off = heroes_cut_off(world, cell, terrain);
  if (!cut_off.empty() && !game.aim.is_reactions)
    return refuse(Refusal::on_a_trail, to_text(cell) + " is on a hero's trail");
  for (std::size_t i = 0; i < cut_off.size(); ++i) {
    if (auto refused = check_costly(game)) return std::unexpected(*refused);
  }
  if (terrain != Terrain::soil && (set.nutrient > 0 || set.mana > 0)) {
    return refuse(Refusal::not_soil, "only soil holds nutrient or mana");
  }
  if (terrain != Terrain::floor && set.lichen) return refuse(Refusal::no_room, "lichen grows only on floor");

  world.touch(cell);
  change_terrain(world, cell, terrain);
  for (const Slot slot : cut_off) begin_trail(world, world.roster[slot]);
  if (set.nutrient) set_block(world, cell, Resource::nutrient, *set.nutrient);
  if (set.mana) set_block(world, cell, Resource::mana, *set.mana);
  if (set.lichen) world.grid.plant_lichen(cell, world.tick + *set.lichen);
  return nobody;
}

Verdict obey(const Game& game, const Order& order) {
  World& world = game.world;
  const Self self{world, *game.aim.who};
  if (game.aim.target == game.aim.who) return refuse(Refusal::unsuited, "a creature cannot be its own target");
  Mistakes mistakes;
  const std::string_view name = order.state.empty() && order.step ? controlled_state : order.state;
  const std::optional<StateId> state =
      name.empty() ? self.kind.start : self.kind.find_state(name, JsonPath(mistakes) / "state");
  if (!state) return refuse(std::move(mistakes));
  if (auto refused = check_suits(self.kind, self.kind.states[*state])) return std::unexpected(*refused);
  if (auto refused = check_use(game.aim, self.kind.states[*state])) return std::unexpected(*refused);
  if (auto refused = check_waypoints(world, order.route)) return std::unexpected(*refused);
  if (order.step) {
    if (auto refused = check_step(world, self.body, *order.step)) return std::unexpected(*refused);
  }
  give_order(self, order, game.aim, *state);
  return nobody;
}

}  // namespace undercroft
