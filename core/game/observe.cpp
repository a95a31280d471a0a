#include "core/game/observe.hpp"

#include <algorithm>

#include "core/actions/upkeep.hpp"
#include "core/game/commands.hpp"
#include "core/space/senses.hpp"

namespace undercroft {
namespace {

BriefCreature body_of(const Creature& creature) {
  return {creature.slot, creature.species, creature.is_alive, creature.cell, creature.hp};
}

// So that the next change to any of them is noted again.
void forget_noted(World& world) {
  Journal& journal = world.journal;
  for (const Journal::Touched& touched : journal.creatures) world.roster[touched.slot].is_noted = false;
  for (const Cell cell : journal.cells) journal.is_cell_noted[world.grid.index(cell)] = false;
  journal.creatures.clear();
  journal.cells.clear();
}

}  // namespace

CreatureView view_of(const World& world, const Creature& creature) {
  const Kind& kind = world.kind_of(creature);
  CreatureView view{.id = creature.id,
                    .species = kind.name,
                    .x = creature.cell.x,
                    .y = creature.cell.y,
                    .hp = creature.hp,
                    .max_hp = kind.max_hp,
                    .state = kind.states[creature.mind.state].name,
                    .facing = creature.facing,
                    .nutrient = creature.nutrient,
                    .mana = creature.mana};
  if (const Holdings* holdings = creature.holdings.get()) {
    for (const HeldStatus& held : holdings->statuses) view.statuses.emplace_back(world.rules->statuses[held.id].name);
    view.name = holdings->name;
  }
  return view;
}

CellView view_of(const Grid& grid, Cell cell) {
  const u32 i = grid.index(cell);
  const Tick lichen = grid.lichen_tick(cell);
  return {cell.x, cell.y, grid.terrain[i], grid.nutrient[i], grid.mana[i], lichen == never ? -1 : lichen};
}

std::vector<CreatureView> view_creatures(const World& world, std::optional<Rect> region) {
  std::vector<CreatureView> views;
  const Rect map = world.grid.bounds();
  const Rect area = region.value_or(map).clipped_to(map);
  if (area == map) {
    views.reserve(static_cast<std::size_t>(world.population));
    world.roster.for_each([&](const Creature& creature) { views.push_back(view_of(world, creature)); });
    return views;
  }
  world.renew_looks();
  any_creature(world, world.present, area, [&](const Creature& creature) {
    views.push_back(view_of(world, creature));
    return false;
  });
  std::ranges::sort(views, {}, &CreatureView::id);
  return views;
}

std::vector<BriefCreature> view_bodies(const World& world) {
  std::vector<BriefCreature> bodies;
  world.roster.for_each_in_any_order([&](const Creature& creature) { bodies.push_back(body_of(creature)); });
  return bodies;
}

std::optional<DueWave> wave_to_come(const World& world, std::span<const Wave> waves) {
  return world.outcome == Outcome::undecided ? wave_after(waves, world.wave) : std::nullopt;
}

std::optional<NextWave> view_next_wave(const World& world, std::span<const Wave> waves) {
  const auto next = wave_to_come(world, waves);
  return next ? std::optional(NextWave{next->written->party, next->level}) : std::nullopt;
}

Status status_of(const World& world, std::span<const Wave> waves) {
  Status status{.outcome = world.outcome,
                .dig_power = world.dig_power,
                .wave = world.wave,
                .waves = static_cast<i32>(waves.size()),
                .endless = is_endless(waves),
                .wave_active = world.wave_active,
                .carrier = world.carrier};
  if (const auto next = wave_to_come(world, waves)) status.next_wave_tick = next->at;
  if (world.entrance != nowhere) status.entrance = world.entrance;
  if (world.king != nowhere) status.king = world.king;
  return status;
}

std::vector<UpgradeView> view_upgrades(const World& world) {
  std::vector<UpgradeView> views;
  for (const auto& [name, family] : world.rules->families) {
    if (!(family & world.rules->monsters).empty())
      views.push_back({name, level_of(world, family), upgrade_cost(world, family)});
  }
  return views;
}

void drain_journal(World& world, Changes& changes) {
  Journal& journal = world.journal;
  changes.creatures.clear();
  changes.removed.clear();
  for (const auto& [id, slot, was] : journal.creatures) {
    if (world.roster.holds(slot, id)) {
      const Creature& creature = world.roster[slot];
      // A step costs the wait that follows it, unless the creature has since come to rest.
      const Tick wait = creature.mind.is_idle || creature.wake_tick == never ? world.kind_of(creature).step_ticks
                                                                             : creature.wake_tick - world.tick;
      changes.creatures.push_back(
          {view_of(world, creature), was, static_cast<Ticks>(std::clamp<Tick>(wait, 1, limits::wait_ticks))});
    } else if (was != nowhere) {
      changes.removed.push_back({id, was});
    }
  }
  changes.cells.clear();
  for (const Cell cell : journal.cells) changes.cells.push_back(view_of(world.grid, cell));
  forget_noted(world);

  changes.events.clear();
  changes.events.swap(journal.events);
  changes.rules.clear();
  changes.rules.swap(journal.replaced_rules);
  changes.rules.push_back(world.rules);
}

void drain_journal(World& world, BriefChanges& changes) {
  Journal& journal = world.journal;
  changes.bodies.resize(journal.creatures.size());
  std::ranges::transform(journal.creatures, changes.bodies.begin(),
                         [&](const Journal::Touched& touched) { return body_of(world.roster[touched.slot]); });
  changes.cells = journal.cells;
  forget_noted(world);
  journal.events.clear();
  journal.replaced_rules.clear();
}

}  // namespace undercroft
