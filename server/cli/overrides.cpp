#include "server/cli/overrides.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "proto/json/source.hpp"
#include "proto/scenario/setting.hpp"
#include "server/batch/bad_input.hpp"

namespace undercroft {
namespace {

// An index loses its leading zeros, since 01 and 1 are one item.
std::vector<std::string> steps_to_compare(std::string_view path) {
  std::vector<std::string> steps;
  for (std::string_view step : split_path(path)) {
    while (step.size() > 1 && step[0] == '0' && step[1] >= '0' && step[1] <= '9') step.remove_prefix(1);
    steps.emplace_back(step);
  }
  return steps;
}

}  // namespace

Overrides& Overrides::assign(std::string_view option, std::span<const std::string> assignments) {
  for (const std::string& each : assignments) {
    // What is no assignment at all is for its reader to refuse.
    if (each.contains('=')) add(fmt::format("{} {}", option, each), std::string_view(each).substr(0, each.find('=')));
  }
  return *this;
}

Overrides& Overrides::seed(std::optional<i64> number) {
  return number ? add(fmt::format("--seed {}", *number), "seed") : *this;
}

Overrides& Overrides::ticks(std::optional<i64> number) {
  return number ? add(fmt::format("--ticks {}", *number), "ticks") : *this;
}

Overrides& Overrides::seeds(std::string_view list) { return add(fmt::format("--seeds {}", list), "seed"); }

Overrides& Overrides::add(std::string words, std::string_view path) {
  std::vector<std::string> steps = steps_to_compare(path);
  for (const Override& each : earlier_) {
    if (std::ranges::mismatch(steps, each.steps, same_name).in1 != steps.end()) continue;
    const std::string cause = steps.size() == each.steps.size()
                                  ? fmt::format("both set {}", path)
                                  : fmt::format("it takes effect later, and replaces all of {}", path);
    throw BadInput(printable(fmt::format("{} would undo {}: {}", words, each.words, cause)));
  }
  earlier_.push_back({std::move(words), std::move(steps)});
  return *this;
}

}  // namespace undercroft
