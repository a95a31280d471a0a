// Whom and where a command is for: by id and cell or, in a reaction, by `who` and `where`.
#pragma once

#include <algorithm>
#include <optional>
#include <variant>

#include "core/rules/conditions.hpp"

namespace undercroft {

enum class Party : u8 { self, subject, target };
constexpr auto names_of(Party /*tag*/) { return names("self", "subject", "target"); }

enum class Spot : u8 { self, subject, target, ahead, beside, home, event };
constexpr auto names_of(Spot /*tag*/) { return names("self", "subject", "target", "ahead", "beside", "home", "event"); }

constexpr Spot spot_of(Party party) {
  return std::array{Spot::self, Spot::subject, Spot::target}[std::to_underlying(party)];
}

// Those of a group, but for the holder: nearest first, then by id.
struct Nearby {
  Group species;
  std::optional<i32> within;
  std::optional<i32> most;
  bool in_sight = false;
  std::optional<Party> around;
  Boxed<Conditions> when;

  static constexpr auto fields() {
    using N = Nearby;
    return field_table(
        field("species", &N::species, "The group").at_most(limits::species).required(),
        field("within", &N::within, "How near. By default, anywhere on the map").range(0, limits::radius, "cells"),
        field("most", &N::most, "How many at most, nearest first").range(1, limits::creatures),
        field("in_sight", &N::in_sight, "Whether there must be a clear line"),
        field("around", &N::around,
              "From whom it is measured. By default the holder, or for the world the event's cell"),
        field("when", &N::when, "Only those of whom these hold"));
  }
};

using Who = std::variant<CreatureId, Party, Nearby>;
using Where = std::variant<Spot, Nearby>;

// Numbers too large for a cell give one that is off every map.
constexpr Cell clamped_cell(i32 x, i32 y) {
  return {std::clamp(x, -1, limits::map_side), std::clamp(y, -1, limits::map_side)};
}

template <class Owner, class Member>
constexpr auto coordinate(std::string_view name, Member Owner::* member) {
  return field(name, member, name == "x" ? "The column, from 0" : "The row, from 0").range(0, limits::map_side - 1);
}

template <class Owner>
constexpr auto cell_fields() {
  return field_table(coordinate("x", &Owner::x).required(), coordinate("y", &Owner::y).required());
}

template <class Owner, class Member>
constexpr auto id_field(std::string_view name, Member Owner::* member, std::string_view meaning) {
  return field(name, member, meaning).range(1, limits::safe_integer).at_most(limits::name_bytes);
}

template <class Owner>
constexpr auto who_fields() {
  return field_table(id_field("id", &Owner::id, "The creature"),
                     id_field("who", &Owner::who, "In a reaction, in place of id. By default self"));
}

template <class Owner>
constexpr auto where_fields() {
  return field_table(coordinate("x", &Owner::x), coordinate("y", &Owner::y),
                     field("where", &Owner::where, "In a reaction, in place of x and y"));
}

}  // namespace undercroft
