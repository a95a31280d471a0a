// One world, whether or not it is in memory. It runs callers' work on the world's strand, loads the world on demand,
// and contains its faults.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "server/host/worlds/live_world.hpp"

namespace undercroft::hosting {

class WorldHandle : public std::enable_shared_from_this<WorldHandle> {
 public:
  WorldHandle(Services& services, WorldRecord record, bool is_ephemeral);

  // A new world takes up what was loaded for it. A stored one that was running starts again.
  void adopt(LoadedWorld loaded);
  void resume();
  // Instead of that, for a world that crashed the process. If it did so in loading, it is not loaded again.
  void quarantine(Activity activity);

  // Calls `visitor` on the strand with the world, once it is in memory, or else with why it cannot be.
  using Visitor = Completion<LiveWorld*>;
  void visit(Visitor visitor, Overdraft overdraft = Overdraft::refused);
  // Does nothing if the world is not in memory.
  void visit_if_loaded(std::move_only_function<void(LiveWorld&)> visitor);

  // A visit that may change the world, and that answers through the completion, then or later.
  template <class T>
  Task<T> ask(std::move_only_function<void(LiveWorld&, Completion<T>)> change) {
    return completion_of<T>([this, change = std::move(change)](Completion<T> done) mutable {
      visit([change = std::move(change), done = std::move(done)](OrProblem<LiveWorld*> live) mutable {
        if (!live) return done(std::unexpected(std::move(live.error())));
        change(**live, std::move(done));
      });
    });
  }

  // A visit that only looks. It counts as part of `work`, and may be refused or throw ProblemError with no harm done.
  template <class Look, class T = std::invoke_result_t<Look&, const LiveWorld&>>
  Task<T> read(const Work& work, Look look) {
    std::optional<T> result;
    auto attempt = [&](const LiveWorld& live, Completion<void> done) {
      done(work.attempt([&] {
        if (work.guests) or_throw(work.guests->queries.check("processor time"));
        result.emplace(look(live));
      }));
    };
    co_await ask<void>(attempt);
    co_return std::move(result).value();
  }

  Task<void> rename(std::string name);  // It ends once the name is on disk.

  // Refuses what the role or the limits do not allow.
  void submit(Role role, StepJob job);

  // Within a visit. Admits a viewer or changes its subscription, which for a guest counts as a read.
  OrProblem<void> subscribe(LiveWorld& live, const std::shared_ptr<Viewer>& viewer, const Subscribe& change);

  // These throw ProblemError if the caller is a guest for whom there is no room. The owner needs no seat.
  [[nodiscard]] GuestShare::Seat seat_for(Role role) const;
  [[nodiscard]] Work work_for(const Call& call) const;

  // `held` is let go once the world has left memory, or is known to stay.
  void unload_if_unused_since(Clock::time_point time, std::shared_ptr<void> held);
  // Gives back what the world can do without: its bookmarks, and the streams of viewers who have stopped reading.
  void shed_memory();
  // If it was paused for want of memory, and there is room now. One thread alone calls this.
  void resume_if_room(Clock::time_point now);
  // From here on, visits get this problem. `then` may be null, and is told whether the world had ended already.
  void end(Problem why, StreamEnd stream_end, Completion<bool> then);
  void wind_down();

  [[nodiscard]] const WorldIdentity& identity() const { return identity_; }
  [[nodiscard]] std::string name() const;  // That of `identity` is as it was at first.
  [[nodiscard]] bool is_ephemeral() const { return is_ephemeral_; }
  [[nodiscard]] bool is_loaded() const { return is_loaded_; }
  [[nodiscard]] bool is_running() const;
  [[nodiscard]] WorldProgress progress() const;
  void write_listing(JsonWriter& out) const;
  [[nodiscard]] std::string summary(const LiveWorld& live, Mistakes warnings = {}) const;

 private:
  friend class WorldExecutor;

  // All that there is of an ephemeral world, from a fault until a load succeeds.
  struct Remains {
    std::string recording;
    std::shared_ptr<const Blueprint> blueprint;
    std::vector<RememberedAnswer> answers;
  };

  [[nodiscard]] WorldSummary describe(const WorldProgress& progress, Pace pace) const;
  [[nodiscard]] bool awaits_memory() const;
  void enter(Visitor visitor, Overdraft overdraft = Overdraft::refused);
  void guarded(Job job);
  void note(const LiveWorld& live);
  void note_stop(Problem why);
  [[nodiscard]] std::move_only_function<LoadSource()> source() const;
  void load(Overdraft overdraft = Overdraft::refused);
  void finish_loading(OrProblem<LoadedWorld> loaded);
  void move_in(LoadedWorld loaded, std::optional<WorldProgress> stored);
  std::unique_ptr<LiveWorld> move_out();
  void keep_remains(const LiveWorld& broken);
  void recover(const Problem& why);
  void recover_from_failed_write(Problem why, WorldProgress stored);

  Services& services_;
  const WorldIdentity identity_;
  const bool is_ephemeral_;
  const Strand strand_;
  const std::shared_ptr<GuestShare> guests_;
  std::stop_source ended_;
  std::atomic<bool> is_loaded_ = false;
  std::atomic<bool> is_unused_ = false;           // Never while a job runs, which may itself be waiting for memory.
  std::atomic<std::uint64_t> lacking_bytes_ = 0;  // How much more it wanted when it was last refused memory.

  mutable std::mutex name_mutex_;
  std::string name_ = identity_.name;

  // What a list of worlds shows. Only the strand writes these, so it can read them without the lock.
  mutable std::mutex listing_mutex_;
  WorldProgress progress_;
  Pace pace_;
  std::weak_ptr<Bookmarks> bookmarks_;

  // These belong to the strand.
  std::unique_ptr<LiveWorld> live_;
  std::shared_ptr<const Remains> remains_;
  std::uint64_t generation_ = 0;
  bool is_loading_ = false;
  bool awaits_overdraft_ = false;  // A visit that is allowed one came after the load had begun.
  std::vector<Visitor> waiting_;
  std::optional<Problem> refusal_;  // What every visit gets, once the world has ended or proved damaged.
  Clock::time_point visited_;

  // These belong to `resume_if_room`.
  Clock::time_point resumed_at_;
  Clock::duration resume_interval_{};
};

}  // namespace undercroft::hosting
