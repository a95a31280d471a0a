// The turns of those who are due in one phase: what happens to each creature before and after its brain acts.
#pragma once

#include <memory>
#include <vector>

#include "core/actions/life.hpp"
#include "core/actions/upkeep.hpp"

namespace undercroft {

// At most one turn is open at a time. Its creature acts, and then the turn is closed.
class Turns {
 public:
  Turns() {}  // NOLINT(modernize-use-equals-default): `self_` has no value yet.

  // Takes all who are due in that phase, in a seeded random order.
  void begin(World& world, i32 phase);

  // Opens the turn of the next who has an action. False if nobody is left. Whenever a turn has made news, `react` is
  // called before the next begins.
  template <class React>
  bool open_next(World& world, React react) {
    while (true) {
      if (world.has(World::fresh_news | World::full_roster)) [[unlikely]] {
        if (world.has(World::fresh_news)) react();
        world.make_room();
      }
      if (next_ == end_) return false;
      Creature& body = take_next(world);
      std::construct_at(&self_, world, body);
      if (has_action(world, body)) [[likely]] {
        open();
        return true;
      }
      if (body.is_alive) sit_out();
    }
  }

  // Opens the next turn only if it is another of the same species and state, with no fight or news to see to.
  bool open_next_alike(Role role) {
    World& world = self_.world;
    const Creature& other = next(world);
    const bool is_alike = other.role() == role && has_action(world, other) &&
                          !world.has(World::foes | World::fresh_news | World::full_roster);
    if (!is_alike) [[unlikely]] {
      return false;
    }
    std::construct_at(&self_, world, take_next(world), self_.kind);
    open();
    return true;
  }

  // Whoever is next in line, or a stand-in. It may be dead by now.
  [[nodiscard]] const Creature& next(const World& world) const { return world.roster[*next_]; }

  // Whoever has the turn. The reference lasts, and follows the turn from creature to creature.
  [[nodiscard]] const Self& self() const { return self_; }

  // A creature that decays to nothing on a tick when it acts still has that action, in which it may feed.
  static void close(const Self& self, Ticks wait) {
    if (self.body.is_alive) [[likely]] {
      requeue(self, self.world.tick + wait);
    }
  }

 private:
  // Turns come in random order, so each would wait for memory unless that were asked for this many turns ahead.
  static constexpr std::size_t lead = Schedule::spare_slots / 2;

  // The dead never wake, and nor do the stand-ins that end `due_`.
  static bool has_action(const World& world, const Creature& body) {
    return __builtin_expect(body.wake_tick == world.tick, 1) && __builtin_expect(world.look_budget >= 0, 1);
  }

  // The prefetches stand here because GCC drops the call of a function that does nothing else.
  Creature& take_next(World& world) {
    if (!is_ground_far_) [[likely]] {
      __builtin_prefetch(&world.roster[next_[lead / 2]]);
    } else {
      __builtin_prefetch(&world.roster[next_[2 * lead]]);
      const Creature& soon = world.roster[next_[lead]];
      const auto stride = static_cast<u32>(world.grid.stride());
      const u32 spot =
          std::clamp<u32>(soon.spot, 2 * stride, static_cast<u32>(world.grid.nutrient.size()) - (2 * stride) - 1);
      for (u32 row = 0; row < 5; ++row) __builtin_prefetch(&world.grid.nutrient[spot + ((row - 2) * stride)]);
      if (world.occupancy.covers(soon.species)) {
        __builtin_prefetch(world.exits.address_of(spot));
        __builtin_prefetch(world.occupancy.address_of(soon));
        for (u32 row = 0; row < 3; ++row)
          __builtin_prefetch(world.occupancy.address_of(soon.species, spot + ((row - 1) * stride)));
      }
      if (are_holdings_read_)
        prefetch_holdings([&](std::size_t places) -> auto& { return world.roster[next_[places]]; });
    }
    return world.roster[*next_++];
  }

  void open() {
    const Self& self = self_;
    ++self.world.actions;
    decay_if_due(self);
    self.body.mind.is_idle = false;
  }

  static void requeue(const Self& self, Tick wake_tick) {
    World& world = self.world;
    Creature& body = self.body;
    body.wake_tick = wake_tick;
    if (body.hp <= 0) return starve(world, body);
    world.schedule.add(body);
  }

  void sit_out();

  union {
    Self self_;  // Made anew for each turn.
  };
  const Slot* next_ = nullptr;
  const Slot* end_ = nullptr;
  bool is_ground_far_ = false;      // The map is too large for the processor's nearer caches.
  bool are_holdings_read_ = false;  // Some react to their own steps.
  Schedule::Queue due_;
};

}  // namespace undercroft
