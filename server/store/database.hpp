// One SQLite connection, and all the SQL. One thread uses it at a time. Failures throw.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "server/store/records.hpp"

namespace undercroft {

class Database {
 public:
  // Lays out a new file, migrates an old one, and refuses one that is not ours or is of a newer format.
  Database(const std::filesystem::path& file, std::uint64_t max_bytes);

  [[nodiscard]] SQLite::Database& connection() { return connection_; }
  [[nodiscard]] std::uint64_t size_bytes();  // In use.

  // Commits the changes as one synced transaction. Every call below that changes anything belongs inside one.
  void write(const std::function<void()>& changes);

  // A deleted world is only marked as such. Its rows, and then the pages that they leave free, are garbage. That is
  // collected in batches of so many rows or pages, since a transaction needs as much disk as it changes.
  [[nodiscard]] bool has_garbage();
  void collect_garbage(int batch);

  void update_world(const std::string& id, const WorldUpdate& update);
  void rename_world(const std::string& id, const std::string& name);
  void erase_world(const std::string& id);
  [[nodiscard]] std::vector<WorldRecord> worlds();
  [[nodiscard]] StoredWorld world(const std::string& id);
  [[nodiscard]] std::string keyframe(const std::string& id, std::int64_t tick);

  void save_scenario(const ScenarioEntry& entry, const std::string& document);
  bool erase_scenario(const std::string& name);  // whether there was one
  [[nodiscard]] std::vector<ScenarioEntry> scenarios();
  [[nodiscard]] std::optional<std::string> scenario(const std::string& name);

 private:
  class Query;

  template <class... Values>
  Query query(const char* sql, const Values&... values);
  void make_room_in_file();
  std::optional<std::string> a_deleted_world();
  std::int64_t page_count(const char* pragma);
  void insert_world(const WorldIdentity& identity, const std::string& scenario);
  void remember(const std::string& id, const RememberedAnswer& answer);

  SQLite::Database connection_;
  std::unordered_map<const char*, SQLite::Statement> prepared_;  // by the address of their text
};

}  // namespace undercroft
