// Runs reactions: on the news of a turn or a command, and on timers.
#pragma once

#include <span>
#include <vector>

#include "core/brains/conditions.hpp"
#include "core/game/commands.hpp"

namespace undercroft {

// It holds only scratch space. Creatures are held by slot throughout, since any command may move them in memory.
class Reactor {
 public:
  // Deals with all the world's news, and with the news that this makes, first come first served.
  void react(World& world, std::span<const Wave> waves);

  // Fires the timers that are due and ends the statuses that are over: creatures in order of id, then the world.
  void ring_alarms(World& world, std::span<const Wave> waves);

 private:
  // The reactions of a species, a state or a status, as one creature has them.
  struct Held {
    const Reactions* reactions = nullptr;  // Null for those that cannot be lost: the world's, and a parting status's.
    Tick since_tick = 0;
    bool operator==(const Held&) const = default;
  };

  struct Hearer {
    const CompiledReaction* reaction = nullptr;
    Slot slot = no_slot;  // `no_slot` for the world.
    bool is_alive = true;
    Held held;
  };

  // What a reaction is set off by.
  struct Cause {
    Slot holder = no_slot;
    Slot subject = no_slot;
    Slot target = no_slot;
    Cell cell = nowhere;
    u8 depth = 0;
  };

  void drain();
  void seal(u8 depth, std::string_view reason) {
    if (sealed_ != world_->news.size()) seal_fresh(depth, reason);
  }
  void seal_fresh(u8 depth, std::string_view reason);
  void deal_with(std::size_t index);
  void find_hearers(const News& news);
  void add_hearers(const News& news, const Creature* holder, const Reactions& reactions, Held held);
  [[nodiscard]] bool still_hears(const Hearer& hearer) const;
  void fire_all(Cause& cause);  // Each hearer becomes its holder in turn.
  void fire(const CompiledReaction& reaction, const Cause& cause);
  bool is_cut(const CompiledReaction& reaction, const Cause& cause);
  void report_cut(const CompiledReaction& reaction, const Cause& cause, bool is_too_much);
  void give(const CompiledCommand& command, const CompiledReaction& reaction, const Cause& cause);
  void give_to_each(const CompiledCommand& command, const CompiledReaction& reaction, const Cause& cause);
  bool give_once(const CompiledCommand& command, const CompiledReaction& reaction, const Cause& cause, Slot who,
                 Slot target, Cell where, bool has_other_cells);
  void add_hearers_near(const News& news, SpeciesSet species);
  void add_hearers_of(const News& news, const Creature& holder);
  void ring(Slot slot);
  void end_statuses(Creature& creature);
  Tick add_timers(Slot holder, const Reactions& reactions, Tick since_tick);

  [[nodiscard]] Situation situation_of(const Cause& cause) const;
  void find_aimed(const CompiledAim& aim, const Cause& cause, std::vector<Slot>& found) const;
  void find_cells(const CompiledAim& aim, const Cause& cause);
  [[nodiscard]] Creature* at(Slot slot) const { return slot == no_slot ? nullptr : &world_->roster[slot]; }

  World* world_ = nullptr;
  std::span<const Wave> waves_;
  std::size_t next_ = 0;    // The first news that has not been dealt with.
  std::size_t sealed_ = 0;  // The first that `seal` has not seen.
  bool has_cut_chain_ = false;
  std::vector<Hearer> hearers_;
  std::vector<Slot> near_, whom_, targets_;
  std::vector<Slot> laden_dead_;
  std::vector<Cell> cells_;
  std::vector<Alarms::Alarm> alarms_;
};

}  // namespace undercroft
