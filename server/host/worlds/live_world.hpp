// A world while it is in memory: it runs at its pace, carries out commands and steps, and tells its viewers and the
// store. Everything here happens on the world's strand.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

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
  Completion<std::string> reply;
  Allowance* allowance = nullptr;  // For a guest's.
  std::optional<StepExtra> extra;  // What its answer is to show of the world, within this region.
  Rect region = whole_map;
  EventTypes events = all_events;
};

OrProblem<void> check_request(const StepRequest& request, Role role, const HostOptions& limits);
// Such a request is how a world is made smaller, so no lack of memory stops it.
bool only_removes(const StepRequest& request);

class LiveWorld {
 public:
  // Told of each change to what a list of worlds shows.
  using Report = std::function<void(const LiveWorld&)>;

  // An ephemeral world has no writer.
  LiveWorld(Services& services, LoadedWorld loaded, Pace pace, bool awaits_memory, std::optional<HistoryWriter> writer,
            WorldExecutor executor, Report report);
  LiveWorld(const LiveWorld&) = delete;
  LiveWorld& operator=(const LiveWorld&) = delete;
  ~LiveWorld();

  void start();
  void submit(StepJob job);
  void set_pace(const PacePatch& patch);
  // Passes the answer on once the world as it is now is on disk.
  void reply_when_durable(OrProblem<std::string> answer, Completion<std::string> reply);
  // Sends and saves what is due, and plans when to work next.
  void settle();

  // Stops all work, and saves a keyframe.
  void wind_down(const Problem& why);
  void save_keyframe(Completion<void> saved);
  // These two do not use the simulation, which a fault may have broken.
  void close(const Problem& why, StreamEnd end);
  void save_stopped(Problem why, Completion<void> saved);

  [[nodiscard]] bool is_unused() const { return !pace_.running && jobs_.empty() && audience_.is_empty(); }
  [[nodiscard]] const MemoryAccount& memory() const { return memory_; }
  // A player is present for as long as anyone holds a copy.
  [[nodiscard]] const std::shared_ptr<void>& player_presence() const { return player_presence_; }
  [[nodiscard]] WorldProgress progress() const;
  [[nodiscard]] const Pace& pace() const { return pace_; }
  [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
  [[nodiscard]] const IdempotencyCache& answers() const { return answers_; }
  [[nodiscard]] Audience& audience() { return audience_; }

 private:
  struct Underway {
    StepJob job;
    std::optional<i64> begun_at_seq;
    Tick ticks_left = 0;
    std::vector<GivenCommand> given;
    std::shared_ptr<StepChanges> changes;
  };

  void work();
  void run_jobs(Clock::time_point deadline);
  std::optional<OrProblem<std::string>> advance(Underway& underway, Clock::time_point deadline);
  std::optional<OrProblem<std::string>> begin(Underway& underway);
  bool run_slice(Underway& underway, Clock::time_point deadline);
  GivenCommand give(const Command& command);
  [[nodiscard]] OrProblem<std::string> with_extra(const Underway& underway, std::string_view result) const;
  void remember(const StepJob& job, std::string_view answer);
  void remember_interrupted_jobs();
  void run_due_ticks(Clock::time_point deadline);
  void after_change();
  void report_memory();
  [[nodiscard]] bool lacks_memory() const;
  [[nodiscard]] std::optional<Problem> exceeded_limit() const;
  [[nodiscard]] std::optional<Problem> exceeded_limit_for(const StepRequest& request) const;
  [[nodiscard]] std::optional<Problem> exceeded_disk_limit() const;
  [[nodiscard]] std::optional<Problem> lack_of_room(const StepRequest& request) const;
  void look_for_player(Clock::time_point now);
  void pause(std::optional<Problem> why);
  void save(Completion<void> saved);
  void fail_jobs(const Problem& why);
  void wake_by(Clock::time_point time, Clock::time_point now);

  Services& services_;
  std::unique_ptr<Timeline> timeline_;
  MemoryAccount memory_;
  std::uint64_t reported_bytes_ = 0;
  Pace pace_;
  Pacer pacer_;
  Audience audience_;
  std::optional<HistoryWriter> writer_;
  IdempotencyCache answers_;
  std::list<Underway> jobs_;
  WorldExecutor executor_;
  Report report_;
  Outcome outcome_;
  bool awaits_memory_;  // It was paused for want of memory, and is to go on by itself.
  std::shared_ptr<void> player_presence_ = std::make_shared<char>();
  std::optional<Clock::time_point> player_seen_at_;  // Set while the world runs only for as long as it has a player.
  Clock::time_point wake_time_ = Clock::time_point::max();
};

}  // namespace undercroft::hosting
