#include "server/cli/lab_options.hpp"

#include <fmt/format.h>

#include "server/cli/output.hpp"

namespace undercroft {

lab::Subject make_subject(const Input& input, lab::Assignments settings, std::optional<i64> ticks) {
  if (ticks) settings.push_back(fmt::format("ticks={}", *ticks));
  parse_settings(settings);
  return {input.name, input.text, std::move(settings)};
}

std::string set_arguments(const lab::Assignments& assignments) {
  std::string text;
  for (const std::string& assignment : assignments) text += " --set " + shell_word(assignment);
  return text;
}

Option seeds_option(std::string& list) { return {"--seeds", &list, "Seeds and ranges of them, as in 1..200", "LIST"}; }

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
