#include "core/world/world.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace undercroft {

void World::adopt(std::shared_ptr<const Rules> new_rules) {
  rules = std::move(new_rules);
  for (const Kind& kind : rules->kinds) kinds[kind.id] = &kind;
  heard_of = {};
  underfoot = {};
  for (EventTypes left = rules->heard_events; left != 0; left &= left - 1) {
    const auto type = static_cast<EventType>(std::countr_zero(left));
    const Audience& audience = rules->audiences[std::to_underlying(type)];
    for (const Kind& kind : rules->kinds) {
      // The last of a family may be of another by the time that it is reported.
      if (audience.subjects.contains(kind.id) || type == EventType::extinction) heard_of[kind.id] |= bit_of(type);
      if (audience.near.contains(kind.id) && kind.earshot[std::to_underlying(type)] == 0)
        underfoot[std::to_underlying(type)].add(kind.id);
    }
  }
  listen_for(journal.wanted_events);
}

void World::listen_for(EventTypes wanted) {
  journal.wanted_events = wanted;
  recorded_events = wanted | (rules ? rules->heard_events : 0);
  observed_events = journal.wants_changes ? ~EventTypes{0} : recorded_events;
  if (rules) note_concerns();
}

void World::note_concerns() {
  concerns &= ~foes;
  if (!heroes.empty() || rules->has_feuds) concerns |= foes;
  const Audience& audience = rules->audiences[std::to_underlying(EventType::move)];
  const bool is_watched = has(foes) || journal.wants_changes || (journal.wanted_events & bit_of(EventType::move)) != 0;
  const bool carries =
      audience.has_world || audience.has_statuses || audience.near != underfoot[std::to_underlying(EventType::move)];
  for (const Kind& kind : rules->kinds) {
    const bool is_heard = (heard_of[kind.id] & bit_of(EventType::move)) != 0;
    const bool is_heard_widely = is_heard && (carries || (audience.parties | audience.near).contains(kind.id));
    onlookers[kind.id] = is_watched || is_heard_widely ? Onlookers::any
                         : is_heard                    ? Onlookers::underfoot
                                                       : Onlookers::none;
  }
}

i32 World::changed_stat(const Creature& creature, Stat which, i32 usual) const {
  const bool is_wait = which == Stat::step_ticks || which == Stat::attack_ticks || which == Stat::decay_ticks;
  const i64 most = is_wait ? limits::wait_ticks : limits::hp;
  i64 scaled = usual;
  i64 added = 0;
  for (const HeldStatus& held : creature.holdings->statuses) {
    const CompiledStatus& status = rules->statuses[held.id];
    scaled = std::min(most, scaled * status.percent[std::to_underlying(which)] / 100);
    added += status.plus[std::to_underlying(which)];
  }
  return static_cast<i32>(std::clamp<i64>(scaled + added, is_wait ? 1 : 0, most));
}

[[gnu::noinline]] void World::cover(SpeciesSet sought) const {
  const Kind* commonest = nullptr;
  for (const SpeciesId species : present) {
    const Kind& kind = *kinds[species];
    const BehaviourSettings& first = kind.states[kind.start].behaviour;
    if (std::holds_alternative<Idle>(first) || std::holds_alternative<Gather>(first)) continue;
    if (commonest == nullptr || tallies[species].population > tallies[commonest->id].population) commonest = &kind;
  }
  if (commonest != nullptr) occupancy.set_apart(commonest->id, grid);
  occupancy.cover(sought, present, roster, grid);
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

void World::reindex() {
  exits = Exits(grid);
  occupancy = Occupancy();
  schedule = Schedule(*rules);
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
  for (const auto& [place, id, slot] : queue_order) {
    Creature& creature = roster[slot];
    if (place != Schedule::parked || creature.due_tick() != never) schedule.add(creature);
  }
  note_concerns();
}

}  // namespace undercroft
