// The worlds by id. Any thread may use it.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include "server/host/worlds/world_handle.hpp"

namespace undercroft::hosting {

// Answers once the world is on disk.
Task<MadeWorld> announce(std::shared_ptr<WorldHandle> world, bool existed, Mistakes warnings = {});

class Catalogue {
 public:
  explicit Catalogue(Services& services) : services_(services) {}

  void add_stored_worlds();
  [[nodiscard]] std::shared_ptr<WorldHandle> find(std::string_view id) const;  // Throws ProblemError.
  [[nodiscard]] OrProblem<std::shared_ptr<WorldHandle>> find_even_if_stopping(std::string_view id) const;
  // In order of id.
  [[nodiscard]] std::vector<std::shared_ptr<WorldHandle>> after(std::string_view id, std::size_t limit) const;
  [[nodiscard]] std::vector<std::shared_ptr<WorldHandle>> all() const { return after("", SIZE_MAX); }

  struct NewEntry {
    std::string id;
    std::string digest;  // Of the request. Only one with the same digest may ask for this id again.
    bool ephemeral = false;
    bool is_keyed = false;  // The id was made from an idempotency key.
    std::string parent;     // As JSON, for a fork.
  };

  // The world that the same request has made already, or null if there is room for it. Throws ProblemError if not.
  [[nodiscard]] std::shared_ptr<WorldHandle> made_earlier(const NewEntry& entry) const;
  Task<MadeWorld> create(NewEntry entry, LoadedWorld loaded);
  Task<void> erase(std::shared_ptr<WorldHandle> world);

 private:
  [[nodiscard]] std::shared_ptr<WorldHandle> made_earlier_locked(const NewEntry& entry) const;
  void forget(const WorldHandle& world);

  Services& services_;
  mutable std::shared_mutex mutex_;
  std::map<std::string, std::shared_ptr<WorldHandle>, std::less<>> worlds_;
};

}  // namespace undercroft::hosting
