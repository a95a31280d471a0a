// Gives creatures their turns. It holds the coroutine frames, which sit beside the world and are never saved.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "core/brains/behaviour.hpp"
#include "core/world/world.hpp"

namespace undercroft {

class Controller {
 public:
  Controller() = default;
  Controller(const Controller&) = delete;
  Controller& operator=(const Controller&) = delete;
  ~Controller() { drop_frames(); }

  // Everyone due on the world's tick: phase by phase, in a seeded random order within each. `react` must
  // deal with the news of a turn.
  void run_turns(World& world, const std::function<void()>& react);

  // Frees what belonged to those who have died, changed species or been given an order.
  void reap(World& world);

 private:
  // What an ordinary turn needs to know of a species in one of its states.
  struct Part {
    // A leaf's frame at its yield is like any other's, so one serves everybody in its state, and stays in the cache.
    Behaviour leaf;
    Bounds watched{.least_hp = 1, .most_hp = 0};  // As the state's, or else some that nobody is within.
    Role role = 0;
    bool heals = false;
    bool sheds = false;  // It can be overloaded.
  };

  Part& part_of(const Creature& creature) { return first_part_[creature.species][creature.mind.state]; }
  void cast_parts();
  void run_phase(World& world, i32 phase, const std::function<void()>& react);
  void react_between_turns(World& world, const std::function<void()>& react);
  Part& think(const Self& self, Part& part);
  Ticks act(const Self& self, Part& part);
  Ticks act_alone(Part& part);
  void go_on_after_ending();
  Ticks act_after_ending();
  void drop_sequence(Slot slot);
  void drop_frames();

  std::shared_ptr<const Rules> rules_;  // Those that the frames point into.
  Turns turns_;                         // Every frame refers to its `self`.
  FramePool pool_;
  std::vector<Part> parts_;                          // By state.
  std::array<Part*, limits::species> first_part_{};  // By species.
  std::vector<Behaviour> sequences_;  // By slot: the frame of a creature that is partway through a sequence.
  Ending ending_ = Ending::none;      // Of the behaviour that last ended.
};

}  // namespace undercroft
