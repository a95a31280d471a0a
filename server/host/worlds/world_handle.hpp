// One world, whether or not it is in memory. It gives callers their turns, loads on demand, and contains faults.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "server/host/threads/strand.hpp"
#include "server/host/worlds/live_world.hpp"

namespace undercroft::hosting {

// Quick work may borrow the caller's thread, if the world is small and idle.
enum class Effort : std::uint8_t { quick, slow };

class WorldHandle : public std::enable_shared_from_this<WorldHandle> {
 public:
  using Visit = std::move_only_function<void(OrProblem<LiveWorld*>)>;

  WorldHandle(Services& services, WorldRecord record, bool is_ephemeral);

  // A new world takes up what was loaded for it. A stored one that was running starts again.
  void adopt(LoadedWorld loaded);
  void resume();

  void visit(Effort effort, Visit visit, Overdraft overdraft = Overdraft::refused);
  // The same for work that owes an answer: `work(LiveWorld&, Reply<T>)`.
  template <class T, class Work>
  void ask(Effort effort, Done<T> done, Work work) {
    visit(effort, [reply = Reply<T>(std::move(done)), work = std::move(work)](OrProblem<LiveWorld*> live) mutable {
      if (!live) return reply.fail(std::move(live.error()));
      work(**live, std::move(reply));
    });
  }
  // Refuses what the role or the limits do not allow.
  void submit(Role role, StepJob job);
  // Does nothing if the world is not in memory.
  void visit_if_loaded(std::move_only_function<void(LiveWorld&)> visit);

  // `held` is let go once the world has left memory, or is known to stay.
  void evict_if_unused_since(Clock::time_point time, std::shared_ptr<void> held);
  // From here on, visits get this problem. `then` runs on the world's turn, and is told if it had ended already.
  void end(Problem why, StreamEnd stream_end, std::move_only_function<void(bool)> then);
  void wind_down();

  [[nodiscard]] const WorldIdentity& identity() const { return identity_; }
  [[nodiscard]] bool is_ephemeral() const { return is_ephemeral_; }
  [[nodiscard]] bool is_loaded() const { return is_loaded_; }
  [[nodiscard]] std::stop_token ended() const { return ended_.get_token(); }
  [[nodiscard]] Services& services() const { return services_; }
  [[nodiscard]] WorldProgress progress() const;
  void write_listing(JsonWriter& out) const;
  [[nodiscard]] std::string summary(const LiveWorld& live) const;

 private:
  friend class WorldExecutor;

  [[nodiscard]] WorldSummary describe(const WorldProgress& progress, std::optional<Problem> stopped) const;
  void enter(Visit visit, Overdraft overdraft = Overdraft::refused);
  void guarded(Job job);
  void note(const LiveWorld& live);
  void note_stop(Problem why);
  void load(std::move_only_function<LoadSource()> fetch);
  void finish_loading(OrProblem<LoadedWorld> loaded);
  void move_in(LoadedWorld loaded, std::optional<WorldProgress> stored);
  std::unique_ptr<LiveWorld> move_out();
  void recover_from_fault(const char* what);
  void recover_from_failed_write(Problem why, WorldProgress stored);
  void load_from_store(Overdraft overdraft = Overdraft::refused);

  Services& services_;
  const WorldIdentity identity_;
  const bool is_ephemeral_;
  const std::shared_ptr<Strand> strand_;
  std::stop_source ended_;
  std::atomic<bool> is_loaded_ = false;
  std::atomic<bool> is_small_ = false;

  mutable std::mutex listing_mutex_;
  WorldProgress progress_;
  std::optional<Problem> stopped_;

  // These belong to the turn.
  std::unique_ptr<LiveWorld> live_;
  std::uint64_t stay_ = 0;
  bool is_loading_ = false;
  bool awaits_overdraft_ = false;  // A visit that is allowed one came after the load had begun.
  std::vector<Visit> waiting_;
  std::optional<Problem> refusal_;  // What every visit gets, once the world has ended or proved damaged.
  Clock::time_point visited_;
};

}  // namespace undercroft::hosting
