// Carries a world's history to the store, and holds answers back until what they acknowledge is on disk.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "proto/messages/world.hpp"
#include "server/host/history/timeline.hpp"
#include "server/host/threads/await.hpp"
#include "server/host/worlds/world_executor.hpp"
#include "server/store/store.hpp"

namespace undercroft::hosting {

KeyframeReader keyframe_reader(Store& store, std::string world);

class HistoryWriter {
 public:
  // Called on the world's strand, before any answer tells of the failure, with what the disk still holds.
  using Failed = std::function<void(Problem, WorldProgress)>;

  // With nothing `stored` yet, the first save creates the world, and only its caller hears if that fails.
  HistoryWriter(Store& store, WorldIdentity identity, std::optional<WorldProgress> stored, WorldExecutor executor,
                Failed failed);

  void remember(RememberedAnswer answer) { answers_.push_back(std::move(answer)); }
  // Calls `done` once all that has happened is on disk, and after those given earlier. It does not use the simulation.
  void save(Timeline& timeline, const WorldProgress& progress, Completion<void> done);
  // Saves progress that nobody waits for, about once a second. Returns when to call again.
  Clock::time_point save_in_time(Timeline& timeline, const WorldProgress& progress, Clock::time_point now);

  [[nodiscard]] bool is_idle() const { return shared_->writes_under_way == 0; }

 private:
  // With the store's thread.
  struct Shared {
    WorldExecutor executor;
    Failed failed;
    std::optional<WorldProgress> stored;
    std::atomic<int> writes_under_way = 0;
    std::atomic<bool> has_failed = false;
  };

  void write(Timeline& timeline, WorldUpdate update, Store::Urgency urgency, Completion<void> done);
  WorldUpdate next_update(Timeline& timeline, const WorldProgress& progress);

  Store& store_;
  std::optional<WorldIdentity> unsaved_identity_;
  std::shared_ptr<UpdateChain> chain_;
  std::shared_ptr<Shared> shared_;
  std::optional<WorldProgress> written_;
  std::vector<RememberedAnswer> answers_;
  Clock::time_point written_time_ = Clock::now();
};

}  // namespace undercroft::hosting
