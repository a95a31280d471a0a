#include "core/actions/upkeep.hpp"

#include <algorithm>

#include "core/actions/trail.hpp"

namespace undercroft {
namespace {

void queue_commands(World& world, const CompiledReaction& commands, const Creature& holder) {
  if (!commands.then.empty()) world.add_news(News::Sort::commands, &holder, nullptr).commands = &commands;
}

void lay_grounds(World& world) {
  const Grid& grid = world.grid;
  world.grounds.clear();
  for (std::size_t i = 0; i < world.rules->blockers.size(); ++i) {
    Grid terrain_only{.width = grid.width, .height = grid.height, .terrain = grid.terrain};
    world.grounds.push_back({std::move(terrain_only), Exits(grid)});
  }
}

Tick decay_tick_from_now(const World& world, const Creature& creature) {
  const Kind& kind = world.kind_of(creature);
  const bool decays = world.stat(creature, Stat::decay_hp, kind.decay_hp) > 0;
  return decays ? world.tick + world.stat(creature, Stat::decay_ticks, kind.decay_ticks) : never;
}

void reschedule_decay(World& world, Creature& creature, Tick tick) {
  const bool was_queued = world.schedule.remove(world.roster, creature);
  creature.decay_tick = tick;
  if (was_queued) world.schedule.add_or_park(creature);
}

}  // namespace

std::vector<i32> carry_over(const Named<i32>& declared, const Named<i32>& earlier, std::span<const i32> values) {
  std::vector<i32> carried;
  carried.reserve(declared.size());
  for (const auto& [name, start] : declared) {
    const auto found = earlier.find(name);
    carried.push_back(found == earlier.end() ? start : values[std::distance(earlier.begin(), found)]);
  }
  return carried;
}

[[gnu::noinline]] void take_up_species(World& world, Creature& creature, const Kind* from) {
  const Kind& kind = world.kind_of(creature);
  const bool has_timers = !kind.own_reactions.on_timers.empty();
  if (has_timers || !kind.vars.empty() || creature.holdings) {
    Holdings& holdings = creature.holdings.or_emplace();
    static const Named<i32> none;
    holdings.vars = carry_over(kind.vars, from == nullptr ? none : from->vars, holdings.vars);
    holdings.species_tick = has_timers ? world.tick : 0;
  }
  if (creature.has_statuses) refresh_decay(world, creature);
  if (from != nullptr) note_blocker(world, *from, creature.cell);
  note_blocker(world, kind, creature.cell);
  take_up_state(world, creature, nullptr);
}

[[gnu::noinline]] void take_up_state(World& world, Creature& creature, const CompiledState* left) {
  if (left != nullptr) queue_commands(world, left->exit, creature);
  queue_commands(world, world.kind_of(creature).states[creature.mind.state].enter, creature);
  set_alarm(world, creature);
}

const HeldStatus* find_held(const Creature& creature, StatusId status) {
  if (!creature.has_statuses) return nullptr;
  const std::vector<HeldStatus>& held = creature.holdings->statuses;
  const auto found = std::ranges::find(held, status, &HeldStatus::id);
  return found == held.end() ? nullptr : &*found;
}

void give_status(World& world, Creature& creature, StatusId status, Ticks ticks, const Creature* giver) {
  const CompiledStatus& given = world.rules->statuses[status];
  std::vector<HeldStatus>& held = creature.holdings.or_emplace().statuses;
  auto place = std::ranges::lower_bound(held, status, {}, &HeldStatus::id);
  const bool is_renewal = place != held.end() && place->id == status;
  if (!is_renewal) {
    world.touch(creature);
    place = held.insert(place, {.key = given.key, .since_tick = world.tick, .id = status});
    creature.has_statuses = true;
    refresh_decay(world, creature);
  }
  place->until_tick = ticks == 0 ? never : world.tick + ticks;
  set_alarm(world, creature);
  if (Event* event = world.report(EventType::give, creature, giver)) {
    event->name = given.name;
    event->cause = is_renewal ? "renewed" : "";
  }
}

void take_status(World& world, Creature& creature, StatusId status, std::string_view cause, const Creature* taker) {
  const CompiledStatus& taken = world.rules->statuses[status];
  if (Event* event = world.report(EventType::take, creature, taker)) {
    event->name = taken.name;
    event->cause = cause;
    if (!world.news.empty()) world.news.back().parting = &taken.reactions;
  }
  world.touch(creature);
  std::vector<HeldStatus>& held = creature.holdings->statuses;
  std::erase_if(held, [&](const HeldStatus& each) { return each.id == status; });
  creature.has_statuses = !held.empty();
  refresh_decay(world, creature);
}

void refresh_decay(World& world, Creature& creature) {
  const Tick next = decay_tick_from_now(world, creature);
  if ((next == never) != (creature.decay_tick == never)) reschedule_decay(world, creature, next);
}

void limit_decay_wait(World& world, Creature& creature) {
  refresh_decay(world, creature);
  if (const Tick next = decay_tick_from_now(world, creature); next < creature.decay_tick)
    reschedule_decay(world, creature, next);
}

Tick next_due(const World& world, const CompiledReaction& timer, Tick since_tick, Tick after) {
  const auto added = std::ranges::lower_bound(world.holdings.added, timer.key, {}, &Firing::key);
  if (added != world.holdings.added.end() && added->key == timer.key) since_tick = std::max(since_tick, added->tick);
  const Ticks every = *timer.source->every;
  return after < since_tick ? since_tick + every : after + every - ((after - since_tick) % every);
}

void set_alarm(World& world, Creature& creature) {
  Tick next = never;
  for_each_held(world, creature, [&](const Reactions& reactions, Tick since_tick) {
    for (const CompiledReaction& timer : reactions.on_timers)
      next = std::min(next, next_due(world, timer, since_tick, world.tick));
  });
  set_alarm(world, creature, next);
}

// A status that ends on this tick is seen to by the alarm that is ringing, or is about to.
[[gnu::flatten]] void set_alarm(World& world, Creature& creature, Tick timer_tick) {
  Tick next = timer_tick;
  if (creature.has_statuses) {
    for (const HeldStatus& held : creature.holdings->statuses) {
      if (held.until_tick > world.tick) next = std::min(next, held.until_tick);
    }
  }
  if (next == never) return;
  Holdings& holdings = creature.holdings.or_emplace();
  if (next >= holdings.alarm_tick) return;
  holdings.alarm_tick = next;
  world.alarms.add({creature.id, next, creature.slot});
}

void refresh_grounds(World& world, Cell cell) {
  const u32 spot = world.grid.index(cell);
  for (std::size_t i = 0; i < world.grounds.size(); ++i) {
    const SpeciesSet blockers = world.rules->blockers[i];
    const bool is_blocked = world.whereabouts(blockers).first_of(blockers, spot, no_slot) != no_slot;
    world.grounds[i].grid.terrain[spot] = is_blocked ? Terrain::bedrock : world.grid.terrain[spot];
    world.grounds[i].exits.forget_around(spot);
  }
}

void note_blocker(World& world, const Kind& blocker, Cell cell) {
  if (blocker.blocked.empty()) return;
  refresh_grounds(world, cell);
  ++world.layout;
  for (const Slot slot : world.heroes) {
    Creature& hero = world.roster[slot];
    const Kind& kind = world.kind_of(hero);
    if (blocker.blocked.contains(kind.id) && world.ground_of(kind).fits(cell, kind.height))
      trail_of(hero).strayed = true;
  }
}

void rebuild_upkeep(World& world) {
  const Rules& rules = *world.rules;
  world.alarms = {};
  lay_grounds(world);
  world.roster.for_each_in_any_order([&](const Creature& each) {
    Creature& creature = world.roster[each.slot];
    creature.has_statuses = false;
    if (creature.holdings) {
      Holdings& holdings = *creature.holdings;
      for (HeldStatus& held : holdings.statuses)
        held.id = static_cast<StatusId>(rules.find_status(held.key) - rules.statuses.data());
      holdings.alarm_tick = never;
      creature.has_statuses = !holdings.statuses.empty();
    }
    if (!world.kind_of(creature).has_upkeep && !creature.has_statuses) return;
    set_alarm(world, creature);
    for (std::size_t i = 0; i < rules.blockers.size(); ++i) {
      if (rules.blockers[i].contains(creature.species)) world.grounds[i].grid.terrain[creature.spot] = Terrain::bedrock;
    }
  });
}

}  // namespace undercroft
