// The director's commands, but for set_rules.
#include "core/actions/life.hpp"
#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/actions/terrain.hpp"
#include "core/actions/trail.hpp"
#include "core/brains/transitions.hpp"
#include "core/game/commands.hpp"
#include "core/game/spawning.hpp"
#include "core/rules/check_input.hpp"
#include "core/rules/compile_brain.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

constexpr std::string_view controlled_state = "controlled";

Refused no_such_creature(CreatureId id) {
  return {Refusal::no_such_creature, "no living creature has the id " + std::to_string(id)};
}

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
  for (const Slot slot : world.heroes) {
    if (!has_room(terrain, hero_height) && has_bit(trail_of(world.roster[slot]).on_trail, world.grid.index(cell))) {
      return Refused{Refusal::on_a_trail, here + " is on a hero's trail"};
    }
  }
  return std::nullopt;
}

std::optional<Refused> check_step(const World& world, const Creature& walker, Direction way) {
  const Kind& kind = world.kind_of(walker);
  if ((open_ways(world, walker, kind) & bit_of(way)) == 0) {
    return Refused{Refusal::no_room, "it cannot step " + std::string(name_of(way)) + " from " + to_text(walker.cell)};
  }
  if (kind.side == Side::hero && on_cell(world, walker, kind.enemies, walker.cell + way) != no_slot) {
    return Refused{Refusal::occupied, "a hero does not walk through a monster"};
  }
  return std::nullopt;
}

void check_suits(const Kind& kind, const CompiledState& state, const Place& place) {
  const std::string_view reason = why_unsuited(kind, state.conduct);
  if (!reason.empty())
    (place / "state").report('"' + state.name + "\" is not for a \"" + kind.name + "\": " + std::string(reason));
}

// A creature forgets its target and its cell on leaving a state, so the state must have a use for them.
void check_aim(const Order& order, const CompiledState& state, const Place& place) {
  const bool takes_cell = does<Run, Follow, GoTo>(state.conduct);
  if (order.target && !takes_cell && !does<Chase>(state.conduct)) {
    (place / "target").report('"' + state.name + "\" has no use for a target; only chase, follow, go_to and run have");
  }
  if (order.x && !takes_cell) {
    (place / "x").report('"' + state.name + "\" has no use for a cell; only follow, go_to and run have");
  }
}

void give_order(const Self& self, const Order& order, StateId state) {
  // Walking a creature is one order, however many steps it takes.
  const bool walks_on = order.step && self.body.mind.state == state;
  if (walks_on) {
    restart_behaviour(self.body);
  } else {
    enter_state(self, state, order.state.empty() && !order.step ? by_release : by_order);
  }
  Notes& notes = self.notes();
  notes.setback = {};
  notes.plan.target = order.target.value_or(nobody);
  notes.plan.goal = order.x && order.y ? Cell{*order.x, *order.y} : nowhere;
  if (!order.route.empty()) notes.route = order.route;
  if (order.step) step(self, *order.step);
  if (order.direction) face(self, *order.direction);
  wake(self.world, self.body);
  self.world.restarted.push_back(self.body.slot);
}

}  // namespace

Verdict obey(Game game, const Spawn& spawn) {
  const Kind& kind = *game.world.rules->find_species(spawn.species);
  Mistakes mistakes;
  check_suits(kind, kind.states[kind.find_state(spawn.state).value_or(kind.start)], Place(mistakes));
  if (!mistakes.empty()) return refuse(std::move(mistakes));
  Spawner spawner(game.world, Spawner::Occasion::command);
  if (auto refused = spawner.check(spawn)) return std::unexpected(*refused);
  return spawner.apply(spawn);
}

Verdict obey(Game game, const Reseed& reseed) {
  game.world.random = Random::seeded(static_cast<u64>(reseed.seed));
  return nobody;
}

Verdict obey(Game game, const Remove& remove) {
  const Slot slot = game.world.roster.find(remove.id);
  if (slot == no_slot) return std::unexpected(no_such_creature(remove.id));
  die(game.world, game.world.roster[slot], DeathCause::removed);
  return nobody;
}

Verdict obey(Game game, const SetCell& set) {
  World& world = game.world;
  const Cell cell{set.x, set.y};
  if (!set.terrain && !set.nutrient && !set.mana && !set.lichen) {
    return refuse(Mistakes{{"/terrain", R"(there is nothing to set: give "terrain", "nutrient", "mana" or "lichen")"}});
  }
  const Terrain terrain = set.terrain.value_or(world.grid.at(cell));
  if (auto refused = check_terrain(world, cell, terrain)) return std::unexpected(*refused);
  if (terrain != Terrain::soil && (set.nutrient > 0 || set.mana > 0)) {
    return refuse(Refusal::not_soil, "only soil holds nutrient or mana");
  }
  if (terrain != Terrain::floor && set.lichen) return refuse(Refusal::no_room, "lichen grows only on floor");

  world.touch(cell);
  change_terrain(world, cell, terrain);
  if (set.nutrient) set_block(world, cell, Resource::nutrient, *set.nutrient);
  if (set.mana) set_block(world, cell, Resource::mana, *set.mana);
  if (set.lichen) world.grid.plant_lichen(cell, world.tick + *set.lichen);
  return nobody;
}

Verdict obey(Game game, const Order& order) {
  World& world = game.world;
  for (const CreatureId id : {order.id, order.target.value_or(order.id)}) {
    if (world.roster.find(id) == no_slot) return std::unexpected(no_such_creature(id));
  }
  const Self self{world, world.roster[world.roster.find(order.id)]};
  Mistakes mistakes;
  const std::string_view name = order.state.empty() && order.step ? controlled_state : order.state;
  const std::optional<StateId> state =
      name.empty() ? self.kind.start : self.kind.find_state(name, Place(mistakes) / "state");
  if (!state) return refuse(std::move(mistakes));
  check_suits(self.kind, self.kind.states[*state], Place(mistakes));
  check_aim(order, self.kind.states[*state], Place(mistakes));
  if (!mistakes.empty()) return refuse(std::move(mistakes));
  if (order.step) {
    if (auto refused = check_step(world, self.body, *order.step)) return std::unexpected(*refused);
  }
  give_order(self, order, *state);
  return nobody;
}

}  // namespace undercroft
