// A keeper that is another program. It is sent a scenario and a seed, plays them by itself, and answers with the
// commands that it gave, a line of JSON each way. Those are then played again here, so its runs are measured like any
// others.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/base/units.hpp"
#include "proto/json/json.hpp"

namespace undercroft::lab {

struct PlayedGame {
  Json document;  // The scenario, with the keeper's commands after its own.
  // Where the keeper's own world ended, if it says.
  std::optional<Tick> tick;
  std::string hash;
};

class Keeper {
 public:
  // A command for /bin/sh.
  explicit Keeper(std::string command);
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper();

  [[nodiscard]] const std::string& command() const { return command_; }
  // Any number of threads may call it, and each is served by a process of its own, which is kept for later games.
  // Throws BadInput if the keeper does not answer as it should.
  PlayedGame play(Json document, i64 seed);

 private:
  class Process;

  std::unique_ptr<Process> take_process();

  std::string command_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Process>> idle_;
};

}  // namespace undercroft::lab
