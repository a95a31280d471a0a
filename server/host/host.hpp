// Every world of one server. All calls are thread-safe and none blocks: small work on an idle world runs on the
// caller's thread, the rest on the host's workers. A change to a stored world is answered once it is synced to disk.
#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/host/base/options.hpp"
#include "server/host/base/requests.hpp"
#include "server/host/stream.hpp"

namespace undercroft {

struct Blueprint;

class Host {
 public:
  // Fails, in words for the operator, when the data folder is in use, of a newer format or unusable.
  static std::expected<std::unique_ptr<Host>, std::string> open(HostOptions options);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();  // destroy every Stream first

  // Blocks: answers what is under way, ends the streams and saves every world. Worlds are then unavailable.
  void shut_down();
  // Blocks, after a shut_down(), until every call so far has been answered.
  void finish_work();

  void create(NewWorld scenario, Done<MadeWorld> done);
  void import_recording(NewWorld recording, Done<MadeWorld> done);
  void fork(Call call, std::string_view body, Done<MadeWorld> done);
  void erase(Call call, Done<void> done);
  [[nodiscard]] std::string list(const PageQuery& page) const;

  // Neither loads the world.
  [[nodiscard]] std::optional<Role> role_of(std::string_view world, std::string_view token) const;
  [[nodiscard]] OrProblem<WorldTokens> tokens(std::string_view world) const;

  void patch(Call call, std::string_view body, Done<std::string> done);
  void step(Call call, std::string_view body, Done<std::string> done);
  void command(Call call, std::string_view body, Done<std::string> done);

  void summary(Call call, Done<std::string> done);
  void rules(Call call, Done<std::string> done);
  void state(Call call, StateQuery query, Done<std::string> done);
  void creature(Call call, CreatureQuery query, Done<std::string> done);
  void path(Call call, PathQuery query, Done<std::string> done);
  void events(Call call, EventQuery query, Done<std::string> done);
  void series(Call call, SeriesQuery query, Done<std::string> done);
  void marks(Call call, Done<std::string> done);
  void scenario(Call call, std::optional<std::int64_t> tick, Done<std::string> done);
  void recording(Call call, Done<std::string> done);  // the file's bytes

  // The stream comes with hello, and its snapshot, already waiting.
  void watch(Call call, StreamQuery query, Done<std::unique_ptr<Stream>> done);

  // Saved scenarios are kept as given: the caller validates them, and `blurb` is its own line for a listing.
  struct SavedScenario {
    std::string name;
    std::string blurb;
  };
  void saved_scenarios(Done<std::vector<SavedScenario>> done);  // in order of name
  void saved_scenario(std::string name, Done<std::string> done);
  void save_scenario(SavedScenario entry, std::string document, Done<bool> done);  // true if the name is new
  void erase_scenario(std::string name, Done<void> done);

  // Calls `slice` on the workers, in turn with other work, until it returns false or the host shuts down, when it is
  // destroyed. A slice should take a few milliseconds, and must not throw.
  void run_in_slices(std::move_only_function<bool()> slice);

  // Counts one world of this blueprint against the limit on memory, for as long as the reservation is held.
  using Reservation = std::shared_ptr<void>;
  OrProblem<Reservation> reserve(const Blueprint& blueprint);

  [[nodiscard]] HostStats stats() const;

 private:
  struct Parts;
  explicit Host(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace undercroft
