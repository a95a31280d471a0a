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

class Catalogue {
 public:
  explicit Catalogue(Services& services);

  void add_stored_worlds();
  [[nodiscard]] OrProblem<std::shared_ptr<WorldHandle>> find(std::string_view id) const;
  [[nodiscard]] OrProblem<std::shared_ptr<WorldHandle>> find_even_if_stopping(std::string_view id) const;
  // In order of id.
  [[nodiscard]] std::vector<std::shared_ptr<WorldHandle>> after(std::string_view id, std::size_t limit) const;
  [[nodiscard]] std::vector<std::shared_ptr<WorldHandle>> all() const { return after("", SIZE_MAX); }

  struct NewEntry {
    std::string id;      // Empty to have one picked.
    std::string digest;  // Of the request. Only one with the same digest may ask for this id again.
    bool ephemeral = false;
  };

  // Answers a request that needs no new world, because it is refused or is a retry. Otherwise it leaves `done` alone.
  bool answers(const NewEntry& entry, Done<MadeWorld>& done) const;
  void create(NewEntry entry, LoadedWorld loaded, Done<MadeWorld> done);
  void erase(const std::shared_ptr<WorldHandle>& world, Done<void> done);
  void evict_idle() const;

 private:
  // The world that has the id already, or null if there is room for a new one. The caller holds the lock.
  [[nodiscard]] OrProblem<std::shared_ptr<WorldHandle>> vacancy(const NewEntry& entry) const;
  void forget(const WorldHandle& world);

  Services& services_;
  mutable std::shared_mutex mutex_;
  std::map<std::string, std::shared_ptr<WorldHandle>, std::less<>> worlds_;
};

}  // namespace undercroft::hosting
