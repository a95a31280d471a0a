#include "core/actions/life.hpp"

#include <algorithm>

#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/actions/trail.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

// Starts a life as that species, in the indexes and counts. It is not yet in the schedule.
void join(World& world, Creature& creature, const Kind& kind, Ticks age_ticks) {
  const Tick now = world.tick;
  const SpeciesId species = kind.id;
  const StateId state = kind.start;
  const Ticks decayed_ticks = age_ticks < kind.decay_ticks ? age_ticks : age_ticks % kind.decay_ticks;
  creature.wake_tick = now + kind.step_ticks - age_ticks;
  creature.decay_tick = kind.decay_hp == 0 ? never : now + kind.decay_ticks - decayed_ticks;
  creature.arrival = ++world.arrivals;
  creature.entered_tick = creature.bred_tick = now;
  creature.species = species;
  creature.mind.state = state;
  if (world.tallies[species].population++ == 0) [[unlikely]] {
    world.present.add(species);
    world.occupancy.expect_another_species();
  }
  if (world.occupancy.covers(species)) world.occupancy.add(creature);
}

// The reverse.
void quit(World& world, const Creature& creature) {
  const SpeciesId species = creature.species;
  if (--world.tallies[species].population == 0) [[unlikely]] {
    world.present.remove(species);
  }
  if (world.occupancy.covers(species)) world.occupancy.remove(creature);
}

[[gnu::noinline]] void dismiss_hero(World& world, const Creature& hero) {
  std::erase(world.heroes, hero.slot);
  if (world.carrier == hero.id) drop_king(world, hero);
  if (world.heroes.empty()) world.grid.footprints = {};
}

// It must be in no queue.
void take_out(World& world, Creature& creature, const Kind& kind) {
  world.touch(creature);
  quit(world, creature);
  creature.is_alive = false;
  creature.wake_tick = never;
  --world.population;
  world.dead.push_back(creature.slot);
  if (kind.side == Side::hero) [[unlikely]] {
    dismiss_hero(world, creature);
  }
}

void leave_remains(World& world, Creature& creature, const Kind& kind, const Remains& remains, DeathCause cause) {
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

[[gnu::noinline]] void leave_behind(World& world, Creature& dead, const Kind& kind, DeathCause cause) {
  if (kind.remains) leave_remains(world, dead, kind, *kind.remains, cause);
  for (const Resource resource : resources) scatter(world, dead, resource, dead.load(resource));
  report_any_extinction(world, dead, kind);
}

// It must be in no queue.
void perish(World& world, Creature& creature, DeathCause cause, const Creature* killer) {
  const Kind& kind = world.kind_of(creature);
  Tally& tally = world.tallies[creature.species];
  ++tally.deaths[std::to_underlying(cause)];
  if (Event* event = world.report(EventType::death, creature, killer)) event->cause = name_of(cause);
  take_out(world, creature, kind);
  if (kind.remains || (creature.nutrient | creature.mana) != 0 || tally.population == 0) {
    leave_behind(world, creature, kind, cause);
  }
}

}  // namespace

Creature& create(World& world, const Kind& kind, Cell cell, i32 hp, Ticks age_ticks) {
  const u32 spot = world.grid.index(cell);
  const auto facing = static_cast<Direction>(world.random.below(four_ways.size()));
  Creature& creature = world.roster.add(++world.last_id);
  creature.cell = cell;
  creature.spot = spot;
  creature.home = cell;
  creature.hp = hp;
  creature.facing = facing;
  join(world, creature, kind, age_ticks);
  world.schedule.add(creature, kind.phase);
  ++world.population;
  if (world.journal.wants_changes) [[unlikely]] {
    world.note_change(creature, nowhere);
  }
  if (kind.side == Side::hero) [[unlikely]] {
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

void record_suppressed(World& world, const Kind& kind, Cell cell) {
  if (Event* event = world.report(EventType::suppressed, cell)) {
    event->species = kind.name;
    event->reason = world.grid.fits(cell, kind.height) ? "too_many" : "no_room";
  }
}

Creature* bear(World& world, const Kind& kind, Cell cell, BirthCause cause, const Creature* parent) {
  if (!has_room_for(world, kind, world.grid.index(cell))) {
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
  const bool was_queued = world.schedule.remove(world.roster, creature, from.phase);
  quit(world, creature);
  creature.mind = {};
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

[[gnu::flatten]] void die(World& world, Creature& creature, DeathCause cause, const Creature* killer) {
  world.schedule.remove(world.roster, creature, world.kind_of(creature).phase);
  perish(world, creature, cause, killer);
}

[[gnu::flatten]] void starve(World& world, Creature& creature) {
  perish(world, creature, DeathCause::starved, nullptr);
}

void depart(World& world, Creature& hero) {
  world.schedule.remove(world.roster, hero, world.kind_of(hero).phase);
  ++world.tallies[hero.species].departures;
  world.report(EventType::leave, hero);
  for (const Resource resource : resources) lose(world, hero, resource, hero.load(resource));
  take_out(world, hero, world.kind_of(hero));
}

}  // namespace undercroft
