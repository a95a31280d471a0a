// What callers pass to the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/geometry.hpp"
#include "proto/messages/problem.hpp"
#include "proto/messages/requests.hpp"

namespace undercroft {

// Of a world, or of a saved scenario.
OrProblem<void> check_id(std::string_view id);

// watch reads; play also gives the keeper's commands; owner does everything.
enum class Role : std::uint8_t { watch, play, owner };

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
  std::string watch;
};

struct PageQuery {
  std::string cursor;
  std::size_t limit = 100;
};

struct StateQuery {
  std::optional<std::int64_t> tick;
  std::optional<Rect> region;
};

struct CreatureQuery {
  std::int64_t id = 0;
  std::optional<std::int64_t> tick;
};

struct PathQuery {
  std::int32_t from_x = 0;
  std::int32_t from_y = 0;
  std::int32_t to_x = 0;
  std::int32_t to_y = 0;
  std::string species;  // who must fit through; empty for a hero-sized walker
};

struct EventQuery {
  std::optional<std::int64_t> from;
  std::optional<std::int64_t> to;
  std::vector<std::string> types;  // empty for all
  std::optional<std::int64_t> creature;
  PageQuery page;
};

struct SeriesQuery {
  std::optional<std::int64_t> from;
  std::optional<std::int64_t> to;
  std::optional<std::int64_t> every;  // ticks between points; by default, as stored
  std::vector<std::string> metrics;   // empty for all
  PageQuery page{.limit = 1000};
};

struct StreamQuery {
  std::optional<Rect> region;
  std::optional<std::vector<std::string>> events;  // absent for all, empty for none
  std::optional<std::int32_t> fps;
  std::optional<StreamForm> form;
  std::optional<std::int64_t> bytes_per_second;
};

}  // namespace undercroft
