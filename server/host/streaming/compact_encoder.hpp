// Writes deltas in the compact form, for which it remembers what its viewers hold.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "proto/messages/stream.hpp"

namespace undercroft::hosting {

// It is good until the world's rules change, and for one delta after that.
class CompactEncoder {
 public:
  // The viewers hold a snapshot of this region, as it is now.
  CompactEncoder(const Simulation& simulation, Rect region);

  std::vector<std::string> encode(const Simulation& simulation, i64 seq, const Delta& delta);

 private:
  std::shared_ptr<const Rules> rules_;  // The texts below point into these.
  GameView game_;
  boost::unordered_flat_map<CreatureId, CreatureView> creatures_;
};

}  // namespace undercroft::hosting
