// The one way to write a file. It is checked before the work begins, written beside its place and renamed when whole,
// so whatever happens, the place holds the old file or all of the new one.
#pragma once

#include <cstdio>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/units.hpp"
#include "server/batch/signals.hpp"

namespace undercroft {

// What an output holds. It replaces only an empty file, or one of its own kind.
enum class FileKind : u8 { scenario, recording, events, metrics, junit, sweep_manifest, sweep_table, sweep_report };

// Throws BadInput unless an output of that kind may take this place.
void require_replaceable(const std::filesystem::path& path, FileKind kind);

// Throws BadInput if two of the paths are one file, so that no output replaces an input or another output. Empty paths
// are skipped.
void require_distinct_files(std::span<const std::string> paths);

// `-` is stdout. That, a pipe and a device are written as the work goes.
class OutputFile {
 public:
  // Throws BadInput if the file cannot be written, or may not be replaced.
  OutputFile(std::string path, FileKind kind);

  // These throw std::system_error, as on a full disk.
  void write(std::string_view bytes);
  // Adds the last bytes, and puts the file in its place. Without this call, nothing is left of it.
  void finish(std::string_view bytes = {});

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::filesystem::path target_;  // The path, with its links followed.
  std::optional<TemporaryPath> draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

// The same for a new folder, which only its owner can read, and whose files other code writes.
class OutputFolder {
 public:
  // Throws BadInput if the folder cannot be made, or if its place holds anything but an empty folder.
  explicit OutputFolder(const std::string& path);
  ~OutputFolder();

  // Where to write a file of the folder. Name each one that may come to be there, so that Ctrl-C can remove it.
  const std::filesystem::path& add(std::string_view name);
  // Syncs those files that were written, and puts the folder in its place. Throws std::system_error.
  void finish();

 private:
  std::filesystem::path target_;
  TemporaryPath draft_;
  std::deque<TemporaryPath> files_;
};

}  // namespace undercroft
