// Every world of one server. Any thread may call, and is never blocked or lent to a simulation: a task waits while the
// host's workers do the work, and throws ProblemError if it is refused. A change to a stored world is answered once it
// is synced to disk. Answers are JSON text.
#pragma once

#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/messages/requests.hpp"
#include "server/host/base/options.hpp"
#include "server/host/base/requests.hpp"
#include "server/host/base/work.hpp"
#include "server/host/stream.hpp"

namespace undercroft {

class Host {
 public:
  // Fails, in words for the operator, when the data folder is in use, of a newer format or unusable.
  static std::expected<std::unique_ptr<Host>, std::string> open(HostOptions options);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();  // destroy every Stream first

  // Blocks: answers what is under way, ends the streams and saves every world. Worlds are then unavailable.
  void shut_down();
  // Blocks, after a shut_down(), until the workers have nothing left to do.
  void finish_work();

  Task<MadeWorld> create(Call call, NewWorld scenario);
  Task<MadeWorld> import_recording(Call call, NewWorld recording);
  Task<MadeWorld> fork(Call call, ForkRequest request);
  Task<void> erase(Call call);
  [[nodiscard]] std::string list(const PageQuery& page) const;

  // Neither loads the world.
  [[nodiscard]] std::optional<Role> role_of(std::string_view world, std::string_view token) const;
  [[nodiscard]] OrProblem<WorldTokens> tokens(std::string_view world) const;

  Task<std::string> patch(Call call, PacePatch patch);
  Task<std::string> step(Call call, StepRequest request);
  Task<std::string> step_and_show(Call call, StepRequest request, StepQuery query);
  Task<std::string> command(Call call, Command command);

  Task<std::string> summary(Call call);
  Task<std::string> rules(Call call, std::optional<Tick> tick);
  Task<std::string> state(Call call, StateQuery query);
  Task<std::string> creature(Call call, CreatureQuery query);
  Task<std::string> path(Call call, PathQuery query);
  Task<std::string> events(Call call, EventQuery query);
  Task<std::string> series(Call call, SeriesQuery query);
  Task<std::string> marks(Call call);
  Task<std::string> scenario(Call call, std::optional<Tick> tick);
  Task<std::string> recording(Call call);  // the file's bytes

  // The stream comes with hello, and its snapshot, already waiting.
  Task<std::unique_ptr<Stream>> watch(Call call, StreamQuery query);

  // Saved scenarios are kept as given: the caller validates them, and `blurb` is its own line for a listing.
  Task<std::vector<ScenarioEntry>> saved_scenarios();  // in order of name
  Task<std::optional<std::string>> saved_scenario(std::string name);
  // True if the name is new.
  Task<bool> save_scenario(ScenarioEntry entry, std::string document, Store::Precondition precondition = {});
  Task<bool> erase_scenario(std::string name, Store::Precondition precondition);  // false if there was none

  // For a caller's own long work. Throws ProblemError if the caller is a guest for whom there is no room.
  [[nodiscard]] hosting::Work work_for(const Call& call) const;

  [[nodiscard]] HostStats stats() const;

 private:
  struct Parts;
  explicit Host(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace undercroft
