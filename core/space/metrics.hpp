// Reads a metric from the books and tallies.
#pragma once

#include "core/world/world.hpp"

namespace undercroft {

i64 read_metric(const World& world, const Metric& metric);

}  // namespace undercroft
