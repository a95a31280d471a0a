// The whole of a world's state, as plain copyable data, with the indexes that can be rebuilt from it.
#pragma once

#include <memory>
#include <vector>

#include "core/rules/rules.hpp"
#include "core/world/crowd_paths.hpp"
#include "core/world/exits.hpp"
#include "core/world/grid.hpp"
#include "core/world/journal.hpp"
#include "core/world/occupancy.hpp"
#include "core/world/progress.hpp"
#include "core/world/schedule.hpp"

namespace undercroft {

struct World : Progress {
  std::shared_ptr<const Rules> rules;
  Grid grid;
  Roster roster;
  std::vector<Tally> tallies;  // By species.

  std::array<const Kind*, limits::species> kinds{};  // Those of `rules`, one load away.
  mutable Occupancy occupancy;                       // Ask it through `whereabouts`.
  Exits exits;
  Schedule schedule;
  SpeciesSet present;
  i64 population = 0;
  std::vector<Slot> heroes;  // In order of id.

  // These last no longer than a tick or a command.
  i64 path_budget = 0;
  CrowdPaths crowd_paths;
  mutable i64 look_budget = 0;  // Once it is spent, turns wait for the next tick.
  std::vector<Slot> dead;       // Their frames and slots are yet to be freed.
  std::vector<Slot> restarted;  // Their frames no longer match their minds.

  Journal journal;

  void renew_budgets() {
    path_budget = limits::path_cells_per_tick;
    crowd_paths.renew(population);
    renew_looks();
  }
  // A query between ticks calls this, so that it is not cut short by what came before.
  void renew_looks() const { look_budget = limits::looks_per_tick + (limits::looks_per_creature * population); }
  // For work of which an ordinary turn does a little: only what is beyond that is charged.
  void charge_beyond(i64 done, i64 ordinary, i64 looks_each) const {
    if (done > ordinary) look_budget -= (done - ordinary) * looks_each;
  }
  // The turn that spent the budget has gone on too long, and sees no more than it has found so far.
  [[nodiscard]] bool is_overdrawn() const { return look_budget < -limits::overdraft_looks; }

  void adopt(std::shared_ptr<const Rules> new_rules);
  [[nodiscard]] const Kind& kind_of(const Creature& creature) const { return *kinds[creature.species]; }

  // Call these before changing anything that a viewer shows of a creature or a cell.
  void touch(Creature& creature) {
    if (journal.wants_changes) [[unlikely]] {
      if (!creature.is_noted) note_change(creature, creature.cell);
    }
  }
  void touch(Cell cell) {
    if (journal.wants_changes) [[unlikely]] {
      note_change(cell);
    }
  }
  void note_change(Creature& creature, Cell was);
  void note_change(Cell cell);

  // Counts an event. If someone listens for it, returns it for the caller to add details to.
  Event* report(EventType type, Cell cell = nowhere) { return is_heard(type) ? &new_event(type, cell) : nullptr; }
  Event* report(EventType type, const Creature& subject, const Creature* target = nullptr) {
    return is_heard(type) ? &new_event(type, subject, target) : nullptr;
  }

  // False if neither such an event nor any change is being recorded.
  [[nodiscard]] bool is_observed(EventType type) const {
    return (EventTypes{journal.wants_changes} | (journal.wanted_events & bit_of(type))) != 0;
  }

  // The occupancy, ready to be asked about these species.
  [[nodiscard]] const Occupancy& whereabouts(SpeciesSet sought) const {
    if (!occupancy.covers(sought)) [[unlikely]] {
      occupancy.cover(sought, present, roster, grid);
    }
    return occupancy;
  }

  // The same, ready to be asked about an area too.
  [[nodiscard]] const Occupancy& chart_of(SpeciesId species) const {
    if (!whereabouts(SpeciesSet::of(species)).charts(species)) occupancy.chart(species, roster);
    return occupancy;
  }

  // Rebuilds the indexes from the creatures. Their queue places are renumbered, keeping their order.
  void reindex();

 private:
  bool is_heard(EventType type) {
    ++events[std::to_underlying(type)];
    return __builtin_expect(journal.wanted_events & bit_of(type), 0) != 0;
  }
  Event& new_event(EventType type, Cell cell);
  Event& new_event(EventType type, const Creature& subject, const Creature* target);
};

// A creature at its turn: what every action and behaviour is given.
struct Self {
  World& world;
  Creature& body;
  const Kind& kind = world.kind_of(body);

  [[nodiscard]] const CompiledState& state() const { return kind.states[body.mind.state]; }
  [[nodiscard]] Notes& notes() const { return body.notes.or_emplace(); }
  [[nodiscard]] Plan& plan() const { return notes().plan; }
  [[nodiscard]] bool is_hungry() const { return body.hp < kind.hungry_below_hp; }
};

}  // namespace undercroft
