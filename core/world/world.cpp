#include "core/world/world.hpp"

#include <algorithm>
#include <tuple>

namespace undercroft {

void World::adopt(std::shared_ptr<const Rules> new_rules) {
  rules = std::move(new_rules);
  for (const Kind& kind : rules->kinds) kinds[kind.id] = &kind;
}

void World::note_change(Creature& creature, Cell was) {
  creature.is_noted = true;
  journal.creatures.push_back({creature.id, creature.slot, was});
}

void World::note_change(Cell cell) {
  if (journal.is_cell_noted.empty()) journal.is_cell_noted.resize(grid.size());
  if (journal.is_cell_noted[grid.index(cell)]) return;
  journal.is_cell_noted[grid.index(cell)] = true;
  journal.cells.push_back(cell);
}

Event& World::new_event(EventType type, Cell cell) {
  return journal.events.emplace_back(Event{.tick = tick, .type = type, .x = cell.x, .y = cell.y});
}

Event& World::new_event(EventType type, const Creature& subject, const Creature* target) {
  Event& event = new_event(type, subject.cell);
  event.id = subject.id;
  event.species = kind_of(subject).name;
  if (target != nullptr) {
    event.target = target->id;
    event.target_species = kind_of(*target).name;
  }
  return event;
}

void World::reindex() {
  exits = Exits(grid);
  occupancy = Occupancy();
  schedule = Schedule(rules->phases);
  present = {};
  heroes.clear();
  std::vector<std::tuple<u32, CreatureId, Slot>> queue_order;
  roster.for_each_in_any_order([&](const Creature& creature) {
    queue_order.emplace_back(creature.queue_place, creature.id, creature.slot);
    roster[creature.slot].spot = grid.index(creature.cell);
    present.add(creature.species);
    if (kind_of(creature).side == Side::hero) heroes.push_back(creature.slot);
  });
  population = std::ssize(queue_order);
  std::ranges::sort(heroes, {}, [&](Slot slot) { return roster[slot].id; });
  std::ranges::sort(queue_order);
  for (const auto& [place, id, slot] : queue_order) schedule.add(roster[slot], kind_of(roster[slot]).phase);
}

}  // namespace undercroft
