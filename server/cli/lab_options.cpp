#include "server/cli/lab_options.hpp"

#include <fmt/format.h>

namespace undercroft {

Option seeds_option(std::string& list) {
  return {"--seeds,--seed", &list, "Seeds and ranges of them, as in 1..200", "LIST"};
}

Option json_option(bool& json) { return {"--json", &json, "Print the result as JSON"}; }

Option overwrite_option(bool& overwrites) {
  return {"--overwrite", &overwrites, "Start afresh, replacing whatever results the folder holds"};
}

void ProgressBar::operator()(i64 done, i64 total) {
  constexpr i64 width = 24;
  if (next_time_ == Clock::time_point::max() || total == 0) return;
  const Clock::time_point now = Clock::now();
  if (!done_at_start_) std::tie(done_at_start_, started_) = std::pair{done, now};
  if (now < next_time_) return;
  next_time_ = line_.next_time();
  const std::string bar(static_cast<std::size_t>(width * done / total), '#');
  std::string text = fmt::format("[{:.<{}}] {} of {} runs", bar, width, done, total);
  if (const i64 timed = done - *done_at_start_; timed > 0) {
    const auto left = std::chrono::ceil<std::chrono::seconds>((now - started_) / timed * (total - done)).count();
    text += fmt::format(", {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
  }
  line_.show(text);
}

}  // namespace undercroft
