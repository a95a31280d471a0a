// A world's metrics as one JSON object, the same on the command line, in REST and on the stream.
#pragma once

#include <string>
#include <variant>

#include "core/game/simulation.hpp"
#include "proto/json/writer.hpp"

namespace undercroft {

struct Metrics {
  using Shape = Named<std::variant<i64, std::string>>;
  static constexpr std::string_view meaning = "Values by metric name. `outcome` and `hash` are text";

  const Simulation* simulation = nullptr;
  std::string hash;  // Unless the caller has it already, it costs a pass over the map and the creatures.

  void write(JsonWriter& out) const;
};

inline void write_metrics(JsonWriter& out, const Simulation& simulation) { Metrics{&simulation}.write(out); }

}  // namespace undercroft
