// What the store keeps of worlds and saved scenarios.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "proto/recording/recording.hpp"

namespace undercroft {

// What a world is given as it is made. Only its name can change.
struct WorldIdentity {
  std::string id;
  std::string name;
  std::int64_t seed = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::string digest;  // of the request that made it, to recognise a retry
  std::string play_token;
  std::string hero_token;
  std::string watch_token;
  std::string created;  // in RFC 3339; empty for a world from format 1
  std::string parent;   // as JSON; empty unless it is a fork
};

struct WorldProgress {
  std::int64_t tick = 0;
  std::int64_t commands = 0;  // the length of the log
  std::int64_t engine = 0;
  bool running = false;
  double speed = 1;  // a multiple of real time; 0 for as fast as it goes
  std::string outcome;

  bool operator==(const WorldProgress&) const = default;
};

struct WorldRecord {
  WorldIdentity identity;
  WorldProgress progress;
};

// The answer to a request that came with an idempotency key.
struct RememberedAnswer {
  std::int64_t number = 0;
  std::string key;
  std::string digest;
  std::string answer;  // empty until the request has run to its end
};

// One change to one world, stored whole or not at all.
struct WorldUpdate {
  std::optional<WorldIdentity> identity;  // with `scenario`, only in the update that creates the world
  std::string scenario;
  WorldProgress progress;
  std::vector<LoggedCommand> commands;  // the new end of the log
  std::vector<PackedKeyframe> keyframes;
  std::vector<std::int64_t> dropped_keyframe_ticks;
  std::optional<std::string> chronicle;
  std::vector<RememberedAnswer> answers;
};

struct StoredWorld {
  WorldProgress progress;
  Recording recording;  // whose keyframes have no bytes yet
  std::vector<RememberedAnswer> answers;
};

struct ScenarioEntry {
  std::string name;
  std::string blurb;
};

inline constexpr std::int64_t remembered_answers = 1024;  // for each world

}  // namespace undercroft
