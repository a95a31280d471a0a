// The changes during one step over REST, for its answer.
#pragma once

#include <memory>
#include <optional>

#include "server/host/streaming/pending_delta.hpp"

namespace undercroft::hosting {

// A client that steps a world wants all that happened.
inline constexpr std::size_t events_per_stepped_frame = 20'000;

class StepChanges {
 public:
  StepChanges(const Simulation& simulation, i64 seq, Rect region, EventTypes types)
      : from_seq(seq), events(types), region_(region), rules_(simulation.rules()) {}

  void absorb(const Changes& changes) {
    removals_ += changes.removed.size();
    if (removals_ <= most_removals) pending_.absorb(changes, region_, events, events_per_stepped_frame);
  }

  // None after new rules, which may change every creature, or when there was too much to keep.
  std::optional<DeltaMessage> finish(const Simulation& simulation, i64 seq) {
    if (simulation.rules() != rules_ || removals_ > most_removals) return std::nullopt;
    return delta_of(simulation, seq, pending_.finish());
  }

  const i64 from_seq;
  const EventTypes events;

 private:
  // Every creature that has come and gone is remembered, so a long step would otherwise grow without end.
  static constexpr std::size_t most_removals = 100'000;

  Rect region_;
  std::shared_ptr<const Rules> rules_;
  PendingDelta pending_;
  std::size_t removals_ = 0;
};

}  // namespace undercroft::hosting
