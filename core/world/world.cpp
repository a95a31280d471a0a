#include "core/world/world.hpp"

#include <algorithm>
#include <tuple>

namespace undercroft {
namespace {

// From a sample, since a host asks after every tick.
std::size_t notes_bytes(const Roster& roster) {
  constexpr std::size_t samples = 32;
  const std::size_t stride = (roster.slots() / samples) | 1U;
  std::size_t bytes = 0;
  for (std::size_t slot = 0; slot < roster.slots(); slot += stride) {
    const Boxed<Notes>& notes = roster[static_cast<Slot>(slot)].notes;
    if (!notes) continue;
    const std::size_t cells =
        notes->route.size() + notes->plan.path.capacity() + (notes->trail ? notes->trail->cells.capacity() : 0);
    bytes += sizeof(Notes) + (cells * sizeof(Cell));
  }
  return bytes * stride;
}

}  // namespace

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

std::size_t World::memory_bytes() const {
  constexpr std::size_t index_bytes = 40;  // A creature's share of the roster's lists and the schedule.
  const std::size_t cell_bytes = sizeof(Terrain) + (2 * sizeof(u16)) + (grid.lichen.empty() ? 0 : sizeof(Tick));
  const std::size_t hero_bytes = grid.footprints.size() + (heroes.size() * grid.size() / 4);
  return sizeof(World) + notes_bytes(roster) + (grid.size() * cell_bytes) +
         (roster.slots() * (sizeof(Creature) + index_bytes)) + occupancy.memory_bytes() + hero_bytes;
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
