// What callers pass to the host, and how they are answered. Bodies go in, and come out, as JSON text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/geometry.hpp"
#include "proto/messages/problem.hpp"

namespace undercroft {

// Called exactly once, on any thread, possibly before the call that took it returns. It must not block.
template <class T>
using Done = std::move_only_function<void(OrProblem<T>)>;

// Of a world, or of a saved scenario.
OrProblem<void> check_id(std::string_view id);

// watch reads; play also gives the keeper's commands; owner does everything.
enum class Role : std::uint8_t { watch, play, owner };

// Who asks about which world.
struct Call {
  std::string world;
  Role role = Role::owner;
  std::stop_token abandoned;    // long work stops once this fires
  std::string idempotency_key;  // honoured by command and step; empty for none
};

struct NewWorld {
  std::string id;  // empty: the host picks one
  std::string document;
  std::optional<std::uint64_t> seed;
  bool ephemeral = false;
  std::stop_token abandoned;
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
};

}  // namespace undercroft
