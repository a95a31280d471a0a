// What the balance tools share on the command line.
#pragma once

#include <optional>
#include <string>

#include "server/cli/progress_line.hpp"
#include "server/cli/scenario_options.hpp"

namespace undercroft {

Option seeds_option(std::string& list);
Option json_option(bool& json);
Option overwrite_option(bool& overwrites);

// A bar with the time left.
class ProgressBar {
 public:
  void operator()(i64 done, i64 total);
  void clear() { line_.clear(); }

 private:
  using Clock = ProgressLine::Clock;

  ProgressLine line_;
  Clock::time_point started_;
  Clock::time_point next_time_;
  std::optional<i64> done_at_start_;
};

}  // namespace undercroft
