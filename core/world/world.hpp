// The whole of a world's state, as plain copyable data, with the indexes that can be rebuilt from it.
#pragma once

#include <memory>
#include <vector>

#include "core/rules/rules.hpp"
#include "core/world/crowd_paths.hpp"
#include "core/world/exits.hpp"
#include "core/world/grid.hpp"
#include "core/world/journal.hpp"
#include "core/world/news.hpp"
#include "core/world/occupancy.hpp"
#include "core/world/progress.hpp"
#include "core/world/schedule.hpp"

namespace undercroft {

// The terrain as some species find it, with bedrock where a thing keeps them out. Its grid has no other layers.
struct Ground {
  Grid grid;
  Exits exits;
};

struct World : Progress {
  std::shared_ptr<const Rules> rules;
  Grid grid;
  Roster roster;
  std::vector<Tally> tallies;  // By species.
  WorldHoldings holdings;

  std::array<const Kind*, limits::species> kinds{};  // Those of `rules`, one load away.
  mutable Occupancy occupancy;                       // Ask it through `whereabouts`.
  Exits exits;
  Schedule schedule;
  SpeciesSet present;
  i64 population = 0;
  std::vector<Slot> heroes;     // In order of id.
  std::vector<Ground> grounds;  // One for each of `rules->blockers`.
  Alarms alarms;

  // What an ordinary turn need not think about unless its bit is set. One test covers any of them.
  enum Concern : u8 { foes = 1, fresh_news = 2, full_roster = 4 };
  u8 concerns = 0;
  // Who could notice a step: nobody, only reactions held on the cell that it comes to, or anybody.
  enum class Onlookers : u8 { none, underfoot, any };
  std::array<EventTypes, limits::species> heard_of{};     // By species: those of its events that pass any filter.
  std::array<SpeciesSet, count_of<EventType>> underfoot;  // By type: those who hear it only on their own cell.
  std::array<Onlookers, limits::species> onlookers{};     // By species.
  EventTypes recorded_events = 0;                         // Those that the journal or a reaction wants.
  EventTypes observed_events = 0;                         // The same, or all while changes are tracked.

  // These last no longer than a tick or a command.
  i64 path_budget = 0;
  CrowdPaths crowd_paths;
  mutable i64 look_budget = 0;  // Once it is spent, turns wait for the next tick.
  i64 reaction_budget = 0;
  i32 costly_budget = 0;  // Commands of reactions that can cost a pass over the map.
  bool has_cut_reactions = false;
  bool is_reacting = false;
  std::vector<News> news;
  mutable std::vector<Slot> counted;  // By the conditions that are being tested, the innermost last.
  std::vector<Slot> dead;             // Their frames and slots are yet to be freed.
  std::vector<Slot> restarted;        // Their frames no longer match their minds.

  Journal journal;

  void renew_budgets() {
    path_budget = limits::path_cells_per_tick;
    reaction_budget = limits::reaction_work_per_tick + (limits::reaction_work_per_creature * population);
    costly_budget = limits::costly_reactions_on(grid.width, grid.height);
    has_cut_reactions = false;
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

  [[nodiscard]] const Grid& ground_of(const Kind& kind) const {
    return kind.ground == 0 ? grid : grounds[kind.ground - 1].grid;
  }

  [[nodiscard]] bool has(u8 any_of_concerns) const { return (concerns & any_of_concerns) != 0; }
  // Call it before the first turn of a phase, and before any other once births have set `full_roster`.
  void make_room() {
    roster.make_room();
    concerns &= ~full_roster;
  }
  // Call it when the heroes, the rules or the listeners have changed.
  void note_concerns();

  // One of its species' numbers, `usual`, as its statuses have it.
  [[nodiscard]] i32 stat(const Creature& creature, Stat which, i32 usual) const {
    if (creature.has_statuses) [[unlikely]] {
      return changed_stat(creature, which, usual);
    }
    return usual;
  }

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
  Event* report(EventType type, Cell cell = nowhere) { return report_at(type, cell, nullptr); }
  Event* report(EventType type, const Creature& subject, const Creature* target = nullptr) {
    const bool may_matter = count(type) && ((journal.wanted_events | heard_of[subject.species]) & bit_of(type)) != 0;
    return may_matter ? record(type, subject.cell, &subject, target) : nullptr;
  }
  Event* report_at(EventType type, Cell cell, const Creature* subject, const Creature* target = nullptr) {
    return count(type) ? record(type, cell, subject, target) : nullptr;
  }
  News& add_news(News::Sort sort, const Creature* subject, const Creature* target);
  // For a turn that is sure to make news before it ends.
  void expect_news() { concerns |= fresh_news; }
  // Call it too when `journal.wants_changes` has changed.
  void listen_for(EventTypes wanted);

  // False if neither such an event nor any change is being recorded.
  [[nodiscard]] bool is_observed(EventType type) const { return (observed_events & bit_of(type)) != 0; }

  // The occupancy, ready to be asked about these species.
  [[nodiscard]] const Occupancy& whereabouts(SpeciesSet sought) const {
    if (!occupancy.covers(sought)) [[unlikely]] {
      cover(sought);
    }
    return occupancy;
  }

  // The same, ready to be asked about an area too.
  [[nodiscard]] const Occupancy& chart_of(SpeciesId species) const {
    if (!whereabouts(SpeciesSet::of(species)).charts(species)) [[unlikely]] {
      occupancy.chart(species, roster);
    }
    return occupancy;
  }

  // Rebuilds the indexes from the creatures. Their queue places are renumbered, keeping their order.
  void reindex();

 private:
  // Returns whether anybody might want it.
  bool count(EventType type) {
    ++events[std::to_underlying(type)];
    return __builtin_expect(recorded_events & bit_of(type), 0) != 0;
  }
  void cover(SpeciesSet sought) const;
  Event* record(EventType type, Cell cell, const Creature* subject, const Creature* target);
  [[nodiscard]] i32 changed_stat(const Creature& creature, Stat which, i32 usual) const;
};

// A creature at its turn: what every action and behaviour is given.
struct Self {
  World& world;
  Creature& body;
  const Kind& kind = world.kind_of(body);

  // A copy that can stay in registers for a turn, so long as its address goes to no function that is not inlined.
  // It is made member by member because `body` has only just been stored, and a wider read would wait for that.
  [[nodiscard]] Self local() const { return {world, body, kind}; }

  [[nodiscard]] const CompiledState& state() const { return kind.states[body.mind.state]; }
  // In a sequence, each step is the second of a pair of awaited children.
  [[nodiscard]] const CompiledStep& step() const {
    const std::vector<CompiledStep>& steps = state().steps;
    return steps[std::min<std::size_t>(body.mind.progress[0] / 2, steps.size() - 1)];
  }
  [[nodiscard]] const Grid& ground() const { return world.ground_of(kind); }
  [[nodiscard]] Ticks step_ticks() const { return world.stat(body, Stat::step_ticks, kind.step_ticks); }
  [[nodiscard]] Ticks attack_ticks() const { return world.stat(body, Stat::attack_ticks, kind.attack_ticks); }
  [[nodiscard]] Notes& notes() const { return body.notes.or_emplace(); }
  [[nodiscard]] Plan& plan() const { return notes().plan; }
  [[nodiscard]] bool is_hungry() const { return body.hp < kind.hungry_below_hp; }
};

}  // namespace undercroft
