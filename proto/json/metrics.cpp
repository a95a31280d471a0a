#include "proto/json/metrics.hpp"

namespace undercroft {

void Metrics::write(JsonWriter& out) const {
  out.begin_object();
  out.key("tick").number(simulation->tick());
  out.key("outcome").string(name_of(simulation->outcome()));
  out.key("hash").string(hash.empty() ? simulation->hash() : hash);
  for (const auto& [metric, value] : simulation->readings()) {
    if (metric->measure != Measure::tick) out.key(metric->name).number(value);
  }
  out.end_object();
}

}  // namespace undercroft
