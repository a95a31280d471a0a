// The data folder, held by one server at a time, and backups of it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace undercroft {

// The files that a server needs to start. The others are the lock and SQLite's own.
inline constexpr const char* database_file = "undercroft.db";
inline constexpr const char* token_file = "token";

// Copies a folder's database as it is at one moment, even while a server writes to it. Throws std::runtime_error.
void copy_database(const std::filesystem::path& folder, const std::filesystem::path& new_file);

class DataFolder {
 public:
  // Makes the folder if need be. Throws std::runtime_error, in words for the operator.
  explicit DataFolder(std::filesystem::path path);

  [[nodiscard]] std::filesystem::path database() const { return path_ / database_file; }

  // Deleting a world has to write too, so a little space is held back for when the disk is full.
  void hold_reserve() const;
  void release_reserve() const;

 private:
  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_;
};

}  // namespace undercroft
