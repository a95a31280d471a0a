// If the process crashes in a world's code, a note in the data folder names that world. The next start reads it, and
// leaves the world alone instead of crashing again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace undercroft::hosting {

enum class Activity : std::uint8_t { running, loading };

struct Crash {
  std::string world;
  Activity activity = Activity::running;
};

class CrashNote {
 public:
  // From here on the process catches the signals of a crash, and then lets each take its course.
  explicit CrashNote(const std::filesystem::path& data_folder);

  [[nodiscard]] std::optional<Crash> read() const;
  void erase() const;

  // While it lives, a crash on this thread is put down to the world.
  class Suspect {
   public:
    Suspect(const CrashNote& note, std::string_view world, Activity activity);
    Suspect(const Suspect&) = delete;
    Suspect& operator=(const Suspect&) = delete;
    ~Suspect();

    void write_note() const;  // Safe in a signal handler.

   private:
    const CrashNote& note_;
    std::string_view world_;
    Activity activity_;
    const Suspect* outer_;
  };

 private:
  std::filesystem::path file_;
};

}  // namespace undercroft::hosting
