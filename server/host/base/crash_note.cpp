#include "server/host/base/crash_note.hpp"

#include <array>
#include <csignal>
#include <fstream>
#include <mutex>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace undercroft::hosting {
namespace {

constinit thread_local const CrashNote::Suspect* current_suspect = nullptr;
std::array<struct sigaction, NSIG> earlier_actions;

void on_crash(int signal, siginfo_t* info, void* /*context*/) {
  if (current_suspect != nullptr) current_suspect->write_note();
  sigaction(signal, &earlier_actions[signal], nullptr);
  // A faulting instruction runs again, and so reaches the earlier handler as it was. A signal that was sent does not.
  if (info->si_code <= 0) std::raise(signal);
}

void catch_crashes() {
  struct sigaction action = {};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
    sigaction(signal, &action, &earlier_actions[signal]);
}

// After a stack overflow the handler needs a stack of its own. A sanitizer has given the thread one already.
void give_thread_a_signal_stack() {
  thread_local std::array<std::byte, 32 * 1024UZ> memory;
  thread_local bool is_given = false;
  if (std::exchange(is_given, true)) return;
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) == 0) return;
  stack = {.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
}

}  // namespace

CrashNote::CrashNote(const std::filesystem::path& data_folder) : file_(data_folder / "crashed") {
  static std::once_flag once;
  std::call_once(once, catch_crashes);
}

std::optional<Crash> CrashNote::read() const {
  std::string activity;
  std::string world;
  if (!(std::ifstream(file_) >> activity >> world)) return std::nullopt;
  return Crash{.world = world, .activity = activity == "loading" ? Activity::loading : Activity::running};
}

void CrashNote::erase() const { ::unlink(file_.c_str()); }

CrashNote::Suspect::Suspect(const CrashNote& note, std::string_view world, Activity activity)
    : note_(note), world_(world), activity_(activity), outer_(std::exchange(current_suspect, this)) {
  give_thread_a_signal_stack();
}

CrashNote::Suspect::~Suspect() { current_suspect = outer_; }

void CrashNote::Suspect::write_note() const {
  const int file = ::open(note_.file_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const std::string_view activity = activity_ == Activity::loading ? "loading " : "running ";
  for (const std::string_view text : {activity, world_}) std::ignore = ::write(file, text.data(), text.size());
  ::close(file);
}

}  // namespace undercroft::hosting
