// What callers pass to the host.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "proto/messages/queries.hpp"

namespace undercroft {

// Of a world, or of a saved scenario.
OrProblem<void> check_id(std::string_view id);

using Role = AccessRole;

// Who asks about which world.
struct Call {
  std::string world;  // empty when it concerns none, or when the host is to pick a new one's id
  Role role = Role::owner;
  std::stop_token abandoned;    // long work stops once this fires
  std::string idempotency_key;  // empty for none
  std::string_view body;        // as it was sent, which tells a retry from another request with the same key
};

struct NewWorld {
  std::string document;
  std::optional<std::uint64_t> seed;
  bool ephemeral = false;
};

struct MadeWorld {
  std::string id;
  std::string summary;
  bool existed = false;  // the same request had already made it
};

struct WorldTokens {
  std::string play;
  std::string hero;
  std::string watch;
};

struct CreatureQuery {
  std::int64_t id = 0;
  std::optional<std::int64_t> tick;
};

}  // namespace undercroft
