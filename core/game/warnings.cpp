// What `validate` points out in a scenario that is allowed to run.
#include <algorithm>

#include "core/game/setup.hpp"
#include "core/rules/check_input.hpp"
#include "core/rules/compile_brain.hpp"
#include "core/space/paths.hpp"

namespace undercroft {
namespace {

Flood flooded(const Grid& grid, Cell from, i32 height) {
  Flood flood(grid, from, {.height = height});
  while (!flood.ring().empty()) flood.spread();
  return flood;
}

bool can_open_a_way(const CompiledReaction* reaction) {
  return std::ranges::any_of(reaction->then, [](const CompiledCommand& command) {
    return std::holds_alternative<MoveCreature>(*command.source) || std::holds_alternative<Dig>(*command.source) ||
           std::holds_alternative<SetCell>(*command.source);
  });
}

void check_king(const World& world, const JsonPath& place) {
  if (world.king == nowhere || world.entrance == nowhere) return;
  if (std::ranges::any_of(world.rules->all_reactions, can_open_a_way)) return;
  if (!flooded(world.grid, world.entrance, hero_height).has_reached(world.king)) {
    place.report("the king at " + to_text(world.king) + " is unreachable from the entrance");
  }
}

void check_routes(const World& world, const Scenario& scenario, const JsonPath& place) {
  i64 floods_left = limits::costly_commands_on(world.grid.width, world.grid.height);
  for (std::size_t i = 0; i < scenario.creatures.size() && floods_left > 0; ++i) {
    const Spawn& spawn = scenario.creatures[i];
    if (spawn.route.empty()) continue;
    --floods_left;
    const i32 height = world.rules->find_species(spawn.species)->height;
    const Cell from = spawn.x && spawn.y ? Cell{*spawn.x, *spawn.y} : spawn.route.front();
    const Flood flood = flooded(world.grid, from, height);
    for (std::size_t j = 0; j < spawn.route.size(); ++j) {
      if (world.grid.fits(spawn.route[j], height) && flood.has_reached(spawn.route[j])) continue;
      (place / i / "route" / j)
          .report("the waypoint " + to_text(spawn.route[j]) + " is unreachable from " + to_text(from));
    }
  }
}

// A state that the scenario starts a creature in, or orders one into, counts as reached.
void check_states(const Rules& rules, const Scenario& scenario, const JsonPath& place) {
  Named<bool> named;
  for (const Spawn& spawn : scenario.creatures) named[spawn.state] = true;
  for (const auto& [at, command] : scenario.commands) named[std::string(state_named_by(command))] = true;
  report_unreachable_states(rules, std::move(named), place);
}

void check_reactions(const World& world, Mistakes& warnings) {
  const Rect map = world.grid.bounds();
  for (const CompiledReaction* reaction : world.rules->all_reactions) {
    const JsonPath place(warnings, reaction->pointer);
    if (reaction->region && reaction->region->clipped_to(map).empty()) {
      (place / "region").report("it can never fire: this is outside the map");
    }
    for (std::size_t i = 0; i < reaction->then.size(); ++i) {
      const std::optional<Cell> cell = cell_of(*reaction->then[i].source);
      if (cell && !map.contains(*cell))
        check_on_map(*cell, map, reaction->source == nullptr ? place / i : place / "then" / i);
    }
  }
}

}  // namespace

Mistakes find_warnings(const World& world, const Scenario& scenario) {
  Mistakes warnings;
  const JsonPath place(warnings);
  check_king(world, place / "map");
  check_routes(world, scenario, place / "creatures");
  for (std::size_t i = 0; i < scenario.commands.size(); ++i) {
    const std::optional<Cell> cell = cell_of(scenario.commands[i].command);
    if (cell && !world.grid.contains(*cell)) check_on_map(*cell, world.grid.bounds(), place / "commands" / i);
  }
  check_states(*world.rules, scenario, place / "rules");
  check_reactions(world, warnings);
  return warnings;
}

}  // namespace undercroft
