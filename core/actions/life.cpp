#include "core/actions/life.hpp"

#include <algorithm>

#include "core/actions/loads.hpp"
#include "core/actions/move.hpp"
#include "core/actions/trail.hpp"
#include "core/actions/upkeep.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

// Starts its life as that species. It must then join the others.
void begin_life(Creature& creature, const Kind& kind, Tick now, i64 arrival, Ticks age_ticks, StateId state) {
  const Ticks decayed_ticks = age_ticks < kind.decay_ticks ? age_ticks : age_ticks % kind.decay_ticks;
  creature.wake_tick = now + kind.step_ticks - age_ticks;
  creature.decay_tick = kind.decay_hp == 0 ? never : now + kind.decay_ticks - decayed_ticks;
  creature.arrival = arrival;
  creature.entered_tick = creature.bred_tick = now;
  creature.species = kind.id;
  creature.mind.state = state;
}

// Enters it in the counts and indexes, but for the schedule.
void join(World& world, const Creature& creature) {
  const SpeciesId species = creature.species;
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
  world.note_concerns();
}

void admit_hero(World& world, Creature& hero) {
  const auto id_of = [&](Slot slot) { return world.roster[slot].id; };
  world.heroes.insert(std::ranges::upper_bound(world.heroes, hero.id, {}, id_of), hero.slot);
  world.note_concerns();
  begin_trail(world, hero);
}

// Of its notes, only a hero's trail goes with it into another species.
void forget_former_life(World& world, Creature& creature, const Kind& from, const Kind& into) {
  const bool was_hero = from.side == Side::hero;
  if (was_hero && into.side != Side::hero) dismiss_hero(world, creature);
  Boxed<Notes> old = std::exchange(creature.notes, {});
  if (was_hero && into.side == Side::hero) creature.notes.or_emplace().trail = std::move(old->trail);
  if (!was_hero && into.side == Side::hero) admit_hero(world, creature);
}

// A thing has no first turn.
void schedule_newcomer(World& world, Creature& creature, const Kind& kind) {
  if (kind.is_dormant && creature.mind.state == kind.start) creature.wake_tick = never;
  world.schedule.add_or_park(creature);
}

[[gnu::noinline]] void admit_unusual(World& world, Creature& creature, const Kind& kind) {
  schedule_newcomer(world, creature, kind);
  if (kind.side == Side::hero) admit_hero(world, creature);
  if (kind.has_upkeep) take_up_species(world, creature, nullptr);
}

[[gnu::noinline]] void dismiss_unusual(World& world, const Creature& creature, const Kind& kind) {
  if (kind.side == Side::hero) dismiss_hero(world, creature);
  note_blocker(world, kind, creature.cell);
}

// It must be in no queue.
void take_out(World& world, Creature& creature, const Kind& kind) {
  world.touch(creature);
  quit(world, creature);
  creature.is_alive = false;
  creature.wake_tick = never;
  --world.population;
  world.dead.push_back(creature.slot);
  if (kind.is_unusual) [[unlikely]] {
    dismiss_unusual(world, creature, kind);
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
  if (!is_monstrous(kind.side) || !(kind.kin & world.present).empty()) return;
  if (Event* event = world.report(EventType::extinction, last)) {
    event->species = kind.name;
    event->name = kind.family;
  }
}

[[gnu::noinline]] void leave_behind(World& world, Creature& dead, const Kind& kind, DeathCause cause) {
  if (kind.remains) leave_remains(world, dead, kind, *kind.remains, cause);
  // Any reaction that is running, or is yet to hear of this turn, may ask about its load or pass it on.
  if (world.is_reacting || world.has(World::fresh_news)) {
    world.add_news(News::Sort::scatter, &dead, nullptr);
  } else {
    scatter_all(world, dead);
  }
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

Creature& create(World& world, const Kind& kind, Cell cell, i32 hp, Ticks age_ticks, StateId state) {
  const u32 spot = world.grid.index(cell);
  Creature& creature = world.roster.add(++world.last_id);
  creature.cell = cell;
  creature.spot = spot;
  creature.home = cell;
  creature.hp = hp;
  creature.facing = static_cast<Direction>(world.random.below(four_ways.size()));
  begin_life(creature, kind, world.tick, ++world.arrivals, age_ticks, state);
  join(world, creature);
  ++world.population;
  if (world.roster.is_nearly_full()) [[unlikely]] {
    world.concerns |= World::full_roster;
  }
  if (world.journal.wants_changes) [[unlikely]] {
    world.note_change(creature, nowhere);
  }
  if (kind.is_unusual) [[unlikely]] {
    admit_unusual(world, creature, kind);
  } else {
    world.schedule.add(creature);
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

[[gnu::flatten]] Creature* bear(World& world, const Kind& kind, Cell cell, BirthCause cause, const Creature* parent) {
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
  const bool was_queued = world.schedule.remove(world.roster, creature);
  quit(world, creature);
  creature.mind = {};
  begin_life(creature, into, world.tick, ++world.arrivals, 0, into.start);
  join(world, creature);
  if (was_queued) schedule_newcomer(world, creature, into);
  creature.hp = std::min(hp, into.max_hp);
  if (creature.notes || into.side == Side::hero) forget_former_life(world, creature, from, into);
  world.restarted.push_back(creature.slot);
  ++world.tallies[from.id].transforms_out;
  ++world.tallies[into.id].transforms_in;
  if (Event* event = world.report(EventType::transform, creature)) {
    event->from = from.name;
    event->to = into.name;
    event->cause = cause;
  }
  if (from.has_upkeep || into.has_upkeep || creature.has_statuses) take_up_species(world, creature, &from);
  report_any_extinction(world, creature, from);
  announce_arrival({world, creature});
}

void decay_under_statuses(const Self& self) {
  Creature& body = self.body;
  self.world.touch(body);
  body.hp -= self.world.stat(body, Stat::decay_hp, self.kind.decay_hp);
  body.decay_tick += self.world.stat(body, Stat::decay_ticks, self.kind.decay_ticks);
}

void scatter_all(World& world, Creature& creature) {
  for (const Resource resource : resources) scatter(world, creature, resource, creature.load(resource));
}

[[gnu::flatten]] void die(World& world, Creature& creature, DeathCause cause, const Creature* killer) {
  world.schedule.remove(world.roster, creature);
  perish(world, creature, cause, killer);
}

[[gnu::flatten]] void starve(World& world, Creature& creature) {
  perish(world, creature, DeathCause::starved, nullptr);
}

void depart(World& world, Creature& hero) {
  world.schedule.remove(world.roster, hero);
  ++world.tallies[hero.species].departures;
  world.report(EventType::leave, hero);
  for (const Resource resource : resources) lose(world, hero, resource, hero.load(resource));
  take_out(world, hero, world.kind_of(hero));
}

}  // namespace undercroft
