// A world while it is in memory: it runs at its pace, carries out commands and steps, and tells its viewers and the
// store. Everything here happens on the world's turn.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/host/base/reply.hpp"
#include "server/host/history/idempotency_cache.hpp"
#include "server/host/history/loading.hpp"
#include "server/host/streaming/audience.hpp"
#include "server/host/worlds/history_writer.hpp"
#include "server/host/worlds/pacer.hpp"

namespace undercroft::hosting {

// Commands, then ticks. A lone command is one with no ticks.
struct StepJob {
  StepRequest request;
  std::stop_token abandoned;
  std::string idempotency_key;
  std::string digest;
  std::shared_ptr<Viewer> viewer;  // Whose stream it came from, if any.
  std::move_only_function<OrProblem<std::string>(const Performed&, const Simulation&)> describe;
  Reply<std::string> reply;
};

OrProblem<void> check_request(const StepRequest& request, Role role, const HostOptions& limits);
// Such a request is how a world is made smaller, so no lack of memory stops it.
bool only_removes(const StepRequest& request);

class LiveWorld {
 public:
  // Told of each change to what a list of worlds shows.
  using Report = std::function<void(const LiveWorld&)>;

  // An ephemeral world has no writer.
  LiveWorld(Services& services, LoadedWorld loaded, Pace pace, std::optional<HistoryWriter> writer,
            WorldExecutor executor, Report report);

  void start();
  void submit(StepJob job);
  void set_pace(const PacePatch& patch);
  // Passes the answer on once the world as it is now is on disk.
  void reply_when_durable(OrProblem<std::string> answer, Reply<std::string> reply);
  // Sends and saves what is due, and plans when to work next.
  void settle();

  // Stops all work, and saves a keyframe.
  void wind_down(const Problem& why);
  void save_keyframe(Done<void> saved);
  // These two do not use the simulation, which a fault may have broken.
  void close(const Problem& why, StreamEnd end);
  void save_stopped(Problem why, Done<void> saved);

  [[nodiscard]] bool is_unused() const { return !pace_.running && jobs_.empty() && audience_.is_empty(); }
  [[nodiscard]] bool is_small() const { return is_small_; }
  [[nodiscard]] WorldProgress progress() const;
  [[nodiscard]] const Pace& pace() const { return pace_; }
  [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
  [[nodiscard]] Audience& audience() { return audience_; }

 private:
  struct Underway {
    StepJob job;
    bool has_begun = false;
    Tick ticks_left = 0;
    std::vector<GivenCommand> given;
  };

  void work();
  void run_jobs(Clock::time_point deadline);
  std::optional<OrProblem<std::string>> advance(Underway& underway, Clock::time_point deadline);
  std::optional<OrProblem<std::string>> begin(Underway& underway);
  bool carry_on(Underway& underway, Clock::time_point deadline);
  void remember(const StepJob& job, std::string_view answer);
  void run_due_ticks(Clock::time_point deadline);
  void take_stock();
  void seek_memory();
  [[nodiscard]] std::optional<Problem> overgrowth() const;
  [[nodiscard]] std::optional<Problem> overgrowth_for(const StepRequest& request) const;
  [[nodiscard]] std::optional<Problem> overlong_history() const;
  [[nodiscard]] std::optional<Problem> lack_of_room(const StepRequest& request) const;
  void pause(std::optional<Problem> why);
  void save(Done<void> saved);
  void fail_jobs(const Problem& why);
  void wake_by(Clock::time_point time, Clock::time_point now);

  Services& services_;
  std::unique_ptr<Timeline> timeline_;
  MemoryLease memory_;
  Pace pace_;
  Pacer pacer_;
  Audience audience_;
  std::optional<HistoryWriter> writer_;
  IdempotencyCache answers_;
  std::list<Underway> jobs_;
  WorldExecutor executor_;
  Report report_;
  Outcome outcome_;
  bool is_small_ = false;
  bool is_seeking_memory_ = false;
  bool is_short_of_memory_ = false;  // It grew past the budget, and unloading other worlds was not enough.
  Clock::time_point wake_time_ = Clock::time_point::max();
};

}  // namespace undercroft::hosting
