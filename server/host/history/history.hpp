// A world's scenario, command log and keyframes, and which of them have yet to go to the store.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/recording/replay.hpp"
#include "server/host/history/bookmarks.hpp"
#include "server/store/records.hpp"

namespace undercroft::hosting {

// Fetches the bytes of a keyframe that is only on disk. One that cannot be read has none.
using KeyframeReader = std::function<std::string(Tick)>;

class History {
 public:
  // With a reader, the recording is already in the store.
  History(std::shared_ptr<const Blueprint> blueprint, Recording recording, KeyframeReader reader);

  void log(LoggedCommand command);
  // Also thins the older keyframes, but for those up to `irreplaceable_until`, which this engine cannot recompute.
  void keep(PackedKeyframe keyframe, Tick irreplaceable_until);
  // The store keeps its copy, in case it was only the reading that failed.
  void forget_last_keyframe() { keyframes_.pop_back(); }

  // Whether a replay from the keyframe before this one, or from the scenario, comes to the very same state.
  [[nodiscard]] bool can_recompute(const PackedKeyframe& keyframe, std::optional<Tick> engine_changed_tick) const;
  // From the last keyframe or bookmark at or before `base`, with the commands up to `until`.
  [[nodiscard]] ReplayPlan plan(Tick base, Tick until) const;
  [[nodiscard]] const PackedKeyframe* keyframe_after(Tick tick) const;
  [[nodiscard]] PackedKeyframe with_bytes(PackedKeyframe keyframe) const;
  [[nodiscard]] Tick start_tick(Tick base) const;
  [[nodiscard]] std::span<const LoggedCommand> log_until(Tick until) const;
  // The scenario, log and keyframes. Older keyframes are left out if there are too many bytes to upload. One that
  // cannot be read is there with no bytes.
  [[nodiscard]] Recording recording(Tick until) const;

  void move_unsaved_to(WorldUpdate& update);
  // These have reached the disk, so their bytes can leave memory.
  void release(std::span<const PackedKeyframe> saved, KeyframeReader reader);

  [[nodiscard]] const std::shared_ptr<const Blueprint>& blueprint() const { return blueprint_; }
  [[nodiscard]] std::span<const PackedKeyframe> keyframes() const { return keyframes_; }
  [[nodiscard]] const std::shared_ptr<Bookmarks>& bookmarks() const { return bookmarks_; }
  [[nodiscard]] std::size_t size_bytes() const;

 private:
  [[nodiscard]] std::span<const PackedKeyframe> keyframes_until(Tick until) const;
  void drop_keyframe(std::size_t index);

  std::shared_ptr<const Blueprint> blueprint_;
  std::string scenario_;
  std::vector<LoggedCommand> log_;
  std::vector<PackedKeyframe> keyframes_;
  KeyframeReader reader_;
  std::shared_ptr<Bookmarks> bookmarks_ = std::make_shared<Bookmarks>();
  std::size_t log_bytes_ = 0;

  bool is_scenario_saved_ = false;
  std::size_t saved_commands_ = 0;
  Tick first_unsaved_keyframe_tick_ = never;
  std::vector<Tick> dropped_keyframe_ticks_;
};

}  // namespace undercroft::hosting
