// A finished run, told for a person.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/batch/verdict.hpp"

namespace undercroft {

// The scenario's commands that the rules turned down.
class Refusals {
 public:
  void note(std::span<const Event> events);
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] Tick first_tick() const { return first_tick_; }
  [[nodiscard]] std::string in_words() const;

 private:
  std::vector<std::string> first_;
  std::size_t count_ = 0;
  Tick first_tick_ = never;
};

std::string summarise(const Trial& trial, std::string_view name, double seconds);

// The chains of reactions that a limit has cut.
i64 count_cut_chains(const Simulation& simulation);

}  // namespace undercroft
