// A simulation that writes its own history as it goes. It has no threads and does no I/O of its own.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "proto/recording/chronicle.hpp"
#include "server/host/history/exactness.hpp"
#include "server/host/history/history.hpp"
#include "server/host/history/keyframe_policy.hpp"
#include "server/host/threads/workers.hpp"

namespace undercroft::hosting {

// Told why a keyframe is being done without.
using KeyframeLost = std::function<void(const DamagedKeyframe&)>;

class Timeline {
 public:
  // Tick 0 of a new world.
  static std::expected<std::unique_ptr<Timeline>, Mistakes> start(std::shared_ptr<const Blueprint> blueprint);
  // Opens at the recording's last keyframe, and is of no use until `catch_up` has said so. Both throw Damaged.
  // With `lost`, it goes back past any damaged keyframes that can be recomputed.
  static std::unique_ptr<Timeline> resume(std::shared_ptr<const Blueprint> blueprint, Recording recording,
                                          KeyframeReader reader, const KeyframeLost& lost = {});
  bool catch_up(Clock::time_point deadline);

  Timeline(History history, Replay present) : history_(std::move(history)), present_(std::move(present)) {}

  void step();
  std::expected<Applied, Refused> apply(const Command& command);
  void keep_keyframe();  // Unless the last one is of this very state.
  void compact();        // Take the changes first.

  void listen(Listening listening);
  const Changes& take_changes();
  void free_change_buffers();  // Take the changes first.

  // As History's, and aware of where another engine's part of the past ends.
  [[nodiscard]] ReplayPlan plan(Tick base, Tick until) const;
  [[nodiscard]] Seek seek(Tick tick) const;
  // For a replay that cannot open its start: from further back, and up to the same count of commands. None unless that
  // gives the very same world.
  [[nodiscard]] std::optional<ReplayPlan> plan_around(const PackedKeyframe& lost, i64 commands) const;
  [[nodiscard]] Tick last_tick_reachable_from(Tick base, Tick wanted) const;
  [[nodiscard]] Recording recording(Tick until) const;
  // Up to the present, and with a keyframe of it, so that it opens as it stands under any engine.
  [[nodiscard]] Recording sealed_recording() const;

  [[nodiscard]] const Replay& present() const { return present_; }
  [[nodiscard]] const Simulation& simulation() const { return present_.simulation(); }
  [[nodiscard]] Tick tick() const { return present_.tick(); }
  [[nodiscard]] i64 seq() const { return present_.seq(); }
  [[nodiscard]] History& history() { return history_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const Chronicle& chronicle() const { return chronicle_; }

 private:
  struct Goal {
    Tick tick = 0;
    std::string hash;
    bool is_other_engines = false;
    Tick from_tick = 0;  // Where the replay began.
  };

  void write_keyframe();

  History history_;
  Replay present_;
  Chronicle chronicle_;
  Changes changes_;
  std::function<void(std::span<const Event>)> spill_;
  Goal goal_;
  KeyframePolicy keyframe_policy_;
  std::shared_ptr<JudgedStretches> judged_ = std::make_shared<JudgedStretches>();
};

}  // namespace undercroft::hosting
