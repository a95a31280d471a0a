#include "server/batch/signals.hpp"

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <ranges>
#include <stdexcept>
#include <utility>

#include <unistd.h>

namespace undercroft {
namespace {

// A handler may run on any thread at any time, so the paths live in memory that is never freed.
struct PathSlot {
  std::atomic<bool> is_taken;
  std::atomic<bool> is_filled;
  std::array<char, PATH_MAX> path;
};

std::array<PathSlot, 16> path_slots;

void remove_path(const PathSlot& slot) {
  if (unlink(slot.path.data()) != 0) rmdir(slot.path.data());
}

void clean_up_and_exit(int signal) {
  for (const PathSlot& slot : std::views::reverse(path_slots)) {
    if (slot.is_filled) remove_path(slot);
  }
  // Dying of the signal tells a shell to stop its loop too. A container's first process survives that, and exits.
  std::raise(signal);
  _exit(128 + signal);
}

}  // namespace

void exit_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = clean_up_and_exit;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER);
    sigaction(signal, &action, nullptr);
  }
}

TemporaryPath::TemporaryPath(std::filesystem::path path) : path_(std::move(path)) {
  if (path_.native().size() >= PATH_MAX) throw std::length_error(path_.string() + ": this path is too long");
  while (path_slots.at(slot_).is_taken.exchange(true)) ++slot_;
  PathSlot& slot = path_slots[slot_];
  slot.path[path_.native().copy(slot.path.data(), PATH_MAX - 1)] = '\0';
  slot.is_filled = true;
}

TemporaryPath::~TemporaryPath() {
  PathSlot& slot = path_slots[slot_];
  remove_path(slot);
  slot.is_filled = false;
  slot.is_taken = false;
}

}  // namespace undercroft
