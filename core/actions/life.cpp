#include "core/actions/life.hpp"

#include <algorithm>

#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/actions/trail.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

// Starts a life as that species, in the indexes and counts. It is not yet in the schedule.
inline void join(World& world, Creature& creature, const Kind& kind, Ticks age_ticks) {
  creature.species = kind.id;
  creature.mind = {.state = kind.start};
  creature.entered_tick = creature.bred_tick = world.tick;
  creature.wake_tick = world.tick + kind.step_ticks - age_ticks;
  const Ticks decayed_ticks = age_ticks < kind.decay_ticks ? age_ticks : age_ticks % kind.decay_ticks;
  creature.decay_tick = kind.decay_hp == 0 ? never : world.tick + kind.decay_ticks - decayed_ticks;
  creature.arrival = ++world.arrivals;
  if (world.occupancy.covers(kind.id)) world.occupancy.add(world.grid, creature);
  if (world.tallies[kind.id].population++ == 0) world.present.add(kind.id);
}

// The reverse. Returns whether it was in the schedule.
inline bool quit(World& world, const Creature& creature, const Kind& kind) {
  if (world.occupancy.covers(kind.id)) world.occupancy.remove(world.grid, creature);
  if (--world.tallies[kind.id].population == 0) world.present.remove(kind.id);
  return world.schedule.remove(world.roster, creature, kind.phase);
}

[[gnu::noinline]] void dismiss_hero(World& world, const Creature& hero) {
  std::erase(world.heroes, hero.slot);
  if (world.carrier == hero.id) drop_king(world, hero);
  if (world.heroes.empty()) world.grid.footprints = {};
}

inline void take_out(World& world, Creature& creature, const Kind& kind) {
  world.touch(creature);
  quit(world, creature, kind);
  creature.is_alive = false;
  --world.population;
  world.dead.push_back(creature.slot);
  if (kind.side == Side::hero) dismiss_hero(world, creature);
}

[[gnu::noinline]] void leave_remains(World& world, Creature& creature, const Kind& kind, const Remains& remains,
                                     DeathCause cause) {
  if (std::ranges::find(remains.causes, cause) == remains.causes.end()) return;
  Creature* left = bear(world, world.rules->kinds[kind.remains_species], creature.cell, BirthCause::remains, &creature);
  if (left == nullptr) return;
  for (const Resource resource : resources) {
    hand_over(world, creature, *left, resource, std::min(remains.keeps, creature.load(resource)));
  }
}

// For when one of that species has just died or become another.
void report_any_extinction(World& world, const Creature& last, const Kind& kind) {
  if (kind.side != Side::monster || !(kind.kin & world.present).empty()) return;
  if (Event* event = world.report(EventType::extinction, last)) {
    event->species = kind.name;
    event->name = kind.family;
  }
}

}  // namespace

Creature& create(World& world, const Kind& kind, Cell cell, i32 hp, Ticks age_ticks) {
  Creature& creature = world.roster.add(++world.last_id);
  creature.cell = creature.home = cell;
  creature.hp = hp;
  creature.facing = static_cast<Direction>(world.random.below(four_ways.size()));
  join(world, creature, kind, age_ticks);
  world.schedule.add(creature, kind.phase);
  ++world.population;
  if (world.journal.wants_changes) world.note_change(creature, nowhere);
  if (kind.side == Side::hero) {
    world.heroes.push_back(creature.slot);
    begin_trail(world, creature);
  }
  announce_arrival({world, creature});
  return creature;
}

void record_birth(World& world, const Creature& child, BirthCause cause, const Creature* parent) {
  ++world.tallies[child.species].births[std::to_underlying(cause)];
  if (Event* event = world.report(EventType::birth, child, parent)) event->cause = name_of(cause);
}

[[gnu::noinline]] void record_suppressed(World& world, const Kind& kind, Cell cell) {
  if (Event* event = world.report(EventType::suppressed, cell)) {
    event->species = kind.name;
    event->reason = world.grid.fits(cell, kind.height) ? "too_many" : "no_room";
  }
}

Creature* bear(World& world, const Kind& kind, Cell cell, BirthCause cause, const Creature* parent) {
  if (!has_room_for(world, kind, cell)) {
    record_suppressed(world, kind, cell);
    return nullptr;
  }
  Creature& child = create(world, kind, cell, kind.hp);
  record_birth(world, child, cause, parent);
  return &child;
}

void transform(World& world, Creature& creature, const Kind& into, i32 hp, std::string_view cause) {
  const Kind& from = world.kind_of(creature);
  world.touch(creature);
  const bool was_queued = quit(world, creature, from);
  join(world, creature, into, 0);
  if (was_queued) world.schedule.add(creature, into.phase);
  creature.hp = std::min(hp, into.max_hp);
  creature.notes.reset();
  world.restarted.push_back(creature.slot);
  ++world.tallies[from.id].transforms_out;
  ++world.tallies[into.id].transforms_in;
  if (Event* event = world.report(EventType::transform, creature)) {
    event->from = from.name;
    event->to = into.name;
    event->cause = cause;
  }
  report_any_extinction(world, creature, from);
  announce_arrival({world, creature});
}

[[gnu::noinline, gnu::flatten]] void die(World& world, Creature& creature, DeathCause cause, const Creature* killer) {
  const Kind& kind = world.kind_of(creature);
  ++world.tallies[kind.id].deaths[std::to_underlying(cause)];
  if (Event* event = world.report(EventType::death, creature, killer)) event->cause = name_of(cause);
  take_out(world, creature, kind);
  if (kind.remains) leave_remains(world, creature, kind, *kind.remains, cause);
  if ((creature.nutrient | creature.mana) != 0) {
    for (const Resource resource : resources) scatter(world, creature, resource, creature.load(resource));
  }
  report_any_extinction(world, creature, kind);
}

void depart(World& world, Creature& hero) {
  ++world.tallies[hero.species].departures;
  world.report(EventType::leave, hero);
  for (const Resource resource : resources) lose(world, hero, resource, hero.load(resource));
  take_out(world, hero, world.kind_of(hero));
}

}  // namespace undercroft
