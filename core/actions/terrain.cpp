#include "core/actions/terrain.hpp"

#include "core/actions/life.hpp"
#include "core/actions/loads.hpp"
#include "core/actions/upkeep.hpp"

namespace undercroft {

void change_terrain(World& world, Cell cell, Terrain to) {
  if (world.grid.at(cell) == to) return;
  for (const Resource resource : resources) set_block(world, cell, resource, 0);
  world.grid.set_terrain(cell, to);
  world.exits.forget_around(world.grid.index(cell));
  refresh_grounds(world, cell);
  ++world.layout;
}

CreatureId dig_block(World& world, Cell block) {
  const u32 index = world.grid.index(block);
  const Kind* kind = world.rules->released_by(world.grid.nutrient[index], world.grid.mana[index]);
  if (Event* event = world.report(EventType::dig, block); event != nullptr && kind != nullptr) {
    event->species = kind->name;
  }
  world.touch(block);
  world.grid.terrain[index] = Terrain::floor;
  world.exits.forget_around(index);
  refresh_grounds(world, block);
  ++world.layout;
  Creature* released = kind == nullptr ? nullptr : bear(world, *kind, block, BirthCause::dug);
  for (const Resource resource : resources) {
    if (released != nullptr) take_from_block(world, *released, block, resource, world.grid.layer(resource)[index]);
    set_block(world, block, resource, 0);
  }
  return released == nullptr ? nobody : released->id;
}

}  // namespace undercroft
