// How a subcommand ends when a signal tells it to: at once, and leaving no half-written file.
#pragma once

#include <cstddef>
#include <filesystem>

namespace undercroft {

// For SIGINT, SIGTERM, SIGHUP and SIGPIPE. It works as a container's first process too, to which the kernel delivers
// only the signals that have a handler.
void exit_on_signals();

// A file or an empty folder that is removed with this object, or by one of those signals. The latest goes first.
class TemporaryPath {
 public:
  explicit TemporaryPath(std::filesystem::path path);
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;
  ~TemporaryPath();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::size_t slot_ = 0;
};

}  // namespace undercroft
