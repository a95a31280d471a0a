// Numbers and tables as the balance tools show them to people.
#pragma once

#include <string>
#include <vector>

#include "server/lab/statistics.hpp"

namespace undercroft::lab {

inline constexpr Tick ticks_per_minute = Tick{60} * ticks_per_second;

// 12,345
std::string count_text(i64 count);
// "1 run", "12,345 runs"
std::string count_of_text(i64 count, std::string_view noun);
// A rate is a percentage, which reads 0% or 100% only if it is.
std::string number_text(double value, bool is_rate = false);
// "89% to 98%"
std::string interval_text(const Estimate& estimate, bool is_rate);
// "95% (89% to 98%)"
std::string estimate_text(const Estimate& estimate, bool is_rate);
// The warning that goes with figures from runs that had commands refused. Empty if none had.
std::string refusals_text(i64 refusing_runs, i64 runs, std::string_view of_what = "");
// Minutes and seconds of game time, as in 12:05.
std::string clock_text(Tick tick);
// The same, or the tick if what is being told ends within the first minute. Times with one `end` have one unit.
std::string time_text(Tick tick, Tick end);

// Broken into lines that fit a terminal, with no control characters.
std::string paragraph(std::string_view text);

using Table = std::vector<std::vector<std::string>>;
// Lines of columns that line up, with no control characters.
std::string table_text(const Table& rows, std::string_view indent = "");

}  // namespace undercroft::lab
