// What a simulation shows of itself. Texts point into its rules, and last until those are next changed.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/rules/species_set.hpp"
#include "core/world/event.hpp"

namespace undercroft {

struct Rules;

struct CreatureView {
  CreatureId id = nobody;
  std::string_view species;
  i32 x = 0;
  i32 y = 0;
  i32 hp = 0;
  i32 max_hp = 0;
  std::string_view state;
  Direction facing = Direction::up;
  i32 nutrient = 0;
  i32 mana = 0;
  std::vector<std::string_view> statuses;
  std::string name;

  [[nodiscard]] Cell cell() const { return {x, y}; }
  bool operator==(const CreatureView&) const = default;
  static constexpr auto fields() {
    using V = CreatureView;
    return field_table(field("id", &V::id).required(), field("species", &V::species).required(),
                       field("x", &V::x).required(), field("y", &V::y).required(), field("hp", &V::hp).required(),
                       field("max_hp", &V::max_hp).required(),
                       field("state", &V::state, "The state of its brain").required(),
                       field("facing", &V::facing).required(), field("nutrient", &V::nutrient, "Its load").required(),
                       field("mana", &V::mana, "Its load, which for a hero is his MP").required()) +
           field_table(field("statuses", &V::statuses, "Those that it has, if any"),
                       field("name", &V::name, "The name that it was spawned with, if any"))
               .omissible();
  }
};

struct CellView {
  i32 x = 0;
  i32 y = 0;
  Terrain terrain = Terrain::bedrock;
  i32 nutrient = 0;
  i32 mana = 0;
  Tick lichen = -1;

  bool operator==(const CellView&) const = default;
  static constexpr auto fields() {
    return field_table(field("x", &CellView::x).required(), field("y", &CellView::y).required(),
                       field("terrain", &CellView::terrain).required(),
                       field("nutrient", &CellView::nutrient).required(), field("mana", &CellView::mana).required(),
                       field("lichen", &CellView::lichen, "The tick from which its lichen is grown, or -1").required());
  }
};

// The game as a keeper sees it.
struct Status {
  Outcome outcome = Outcome::undecided;
  i64 dig_power = 0;
  i32 wave = 0;
  i32 waves = 0;
  bool endless = false;
  bool wave_active = false;
  std::optional<Tick> next_wave_tick;
  std::optional<Cell> entrance;
  std::optional<Cell> king;
  CreatureId carrier = nobody;

  bool operator==(const Status&) const = default;
  static constexpr auto fields() {
    return field_table(field("outcome", &Status::outcome), field("dig_power", &Status::dig_power),
                       field("wave", &Status::wave, "How many waves have entered"),
                       field("waves", &Status::waves, "How many are written"),
                       field("endless", &Status::endless, "Whether the last of those repeats for ever"),
                       field("wave_active", &Status::wave_active), field("next_wave_tick", &Status::next_wave_tick),
                       field("entrance", &Status::entrance), field("king", &Status::king),
                       field("carrier", &Status::carrier, "The hero who drags the king, or 0"));
  }
};

struct NextWave {
  std::vector<std::string> party;
  i32 level = 0;

  bool operator==(const NextWave&) const = default;
  static constexpr auto fields() {
    return field_table(field("party", &NextWave::party, "Its heroes' species"), field("level", &NextWave::level));
  }
};

struct UpgradeView {
  std::string_view family;
  i32 level = 0;
  std::optional<i64> cost;

  bool operator==(const UpgradeView&) const = default;
  static constexpr auto fields() {
    return field_table(field("family", &UpgradeView::family), field("level", &UpgradeView::level),
                       field("cost", &UpgradeView::cost, "Of the next level, if there is one"));
  }
};

// All that has changed since changes were last taken. A creature or cell is listed once, as it is now.
struct Changes {
  struct Changed {
    CreatureView now;
    Cell was;              // `nowhere` for a newborn.
    Ticks step_ticks = 0;  // If it has just stepped, how long that lasts.
  };
  struct Removed {
    CreatureId id;
    Cell was;
  };

  std::vector<Changed> creatures;
  std::vector<Removed> removed;  // One that came and went in between is in neither list.
  std::vector<CellView> cells;
  std::vector<Event> events;
  std::vector<std::shared_ptr<const Rules>> rules;  // Keeps all those texts alive.
};

// Only where a creature is, and what. Its slot is a small number that no other living creature has.
struct BriefCreature {
  u32 slot = 0;
  SpeciesId species = 0;
  bool is_alive = false;
  Cell cell;
  i32 hp = 0;
};

// The same changes at a fraction of the cost, for one who only counts. Each body replaces the last that had its slot.
struct BriefChanges {
  std::vector<BriefCreature> bodies;
  std::vector<Cell> cells;
};

// Why a creature does what it does.
struct Inspection {
  struct WindowCell {
    i32 x = 0;
    i32 y = 0;
    i32 cost = 0;
    i32 estimate = 0;

    static constexpr auto fields() {
      return field_table(field("x", &WindowCell::x), field("y", &WindowCell::y),
                         field("cost", &WindowCell::cost, "Steps from the window's centre"),
                         field("estimate", &WindowCell::estimate, "Manhattan distance to the goal"));
    }
  };

  struct Window {
    i32 x = 0;
    i32 y = 0;
    i32 width = 0;
    i32 height = 0;
    std::vector<WindowCell> cells;

    static constexpr auto fields() {
      return field_table(field("x", &Window::x), field("y", &Window::y), field("width", &Window::width),
                         field("height", &Window::height), field("cells", &Window::cells, "Those that it can reach"));
    }
  };

  struct LastFiring {
    std::string_view name;
    Tick tick = 0;
    i64 count = 0;

    static constexpr auto fields() {
      return field_table(field("name", &LastFiring::name, "The reaction"),
                         field("tick", &LastFiring::tick, "When it last fired"),
                         field("count", &LastFiring::count, "How often it has"));
    }
  };

  CreatureView creature;
  std::string_view behaviour;
  Tick since_tick = 0;
  std::string_view previous_state;
  std::string_view reason;
  Tick wake_tick = 0;
  std::optional<std::string_view> next_act;
  bool hungry = false;
  std::optional<std::string_view> breeding_obstacle;
  Cell home;
  std::optional<CreatureId> target;
  std::optional<Cell> goal;
  std::vector<Cell> path;
  std::vector<Cell> route;
  std::optional<Window> window;
  std::vector<Cell> trail;
  std::vector<Cell> dead_ends;
  Named<i32> vars;
  Named<Tick> status_ends;
  std::vector<LastFiring> reactions;

  static constexpr auto fields() {
    using I = Inspection;
    return field_table(
        field("behaviour", &I::behaviour, "What its state runs"),
        field("since_tick", &I::since_tick, "When it entered that state"), field("previous_state", &I::previous_state),
        field("reason", &I::reason, "Why it entered that state"),
        field("wake_tick", &I::wake_tick, "When it acts next"),
        field("next_act", &I::next_act, "The kind of `act` that waits for a played hero's turn"),
        field("hungry", &I::hungry), field("breeding_obstacle", &I::breeding_obstacle, "What keeps it from breeding"),
        field("home", &I::home), field("target", &I::target),
        field("goal", &I::goal, "Where its path ends, or where it was sent"),
        field("path", &I::path, "The steps that it has planned"), field("route", &I::route, "Its waypoints"),
        field("window", &I::window, "Where it last searched"),
        field("trail", &I::trail, "A hero's way from the entrance, without dead ends"),
        field("dead_ends", &I::dead_ends, "The other cells that he has visited, within 64 of him"),
        field("vars", &I::vars, "Its variables"),
        field("status_ends", &I::status_ends, "The last tick of each of its statuses that is not for ever"),
        field("reactions", &I::reactions, "Those that have fired for it, the latest first"));
  }
};

}  // namespace undercroft
