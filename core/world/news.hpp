// What waits for reactions: the news of a turn or a command, and the alarms of timers and statuses.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "core/rules/compiled.hpp"
#include "core/world/creature.hpp"
#include "core/world/event.hpp"

namespace undercroft {

// The dead keep their slots until all news has been dealt with.
struct News {
  enum class Sort : u8 {
    unheard,   // An event for the journal alone, here so that it keeps its place in the order.
    heard,     // An event that some reaction could hear.
    commands,  // A state's `enter` or `exit`, or a skill's `then`, held by the subject.
    scatter,   // The dead subject's load, which waits until reactions have had their chance at it.
  };

  // With none of its own, a new one would first be cleared by a slow string instruction.
  explicit News(Sort its_sort) : sort(its_sort) {}

  Sort sort;
  u8 depth = 0;  // How many reactions lie between it and the turn, command or timer that began it.
  SpeciesId subject_species = 0;
  SpeciesId target_species = 0;
  bool subject_lived = false;  // Through the turn or command that made it.
  bool target_lived = false;
  Slot subject = no_slot;
  Slot target = no_slot;
  Cell cell = nowhere;
  const CompiledReaction* commands = nullptr;
  const Reactions* parting = nullptr;  // Those of a status that is lost, which hear of that.
  Event event;
};

// A timing wheel. An alarm that has been overtaken stays in it, and is ignored when it comes up.
class Alarms {
 public:
  struct Alarm {
    CreatureId id;
    Tick tick;
    Slot slot;
    auto operator<=>(const Alarm&) const = default;
  };

  [[nodiscard]] bool has_any(Tick tick) const { return !spokes_.empty() && !spokes_[tick % lap_ticks].empty(); }

  void add(Alarm alarm) {
    if (spokes_.empty()) spokes_.resize(lap_ticks);
    spokes_[alarm.tick % lap_ticks].push_back(alarm);
  }

  // Those of that tick and of later laps, in order of id, each once.
  void take(Tick tick, std::vector<Alarm>& taken) {
    taken.clear();
    std::vector<Alarm>& spoke = spokes_[tick % lap_ticks];
    // Mostly the alarms of one tick's newborn are followed by those that were set again as they rang.
    const auto second_run = std::ranges::is_sorted_until(spoke);
    if (!std::is_sorted(second_run, spoke.end())) std::sort(second_run, spoke.end());
    std::merge(spoke.begin(), second_run, second_run, spoke.end(), std::back_inserter(taken));
    spoke.clear();
    taken.erase(std::ranges::unique(taken).begin(), taken.end());
  }

 private:
  static constexpr Tick lap_ticks = 128;
  std::vector<std::vector<Alarm>> spokes_;
};

}  // namespace undercroft
