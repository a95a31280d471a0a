// What the server sends on a stream. A message that would be too long comes as several.
#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "proto/messages/state.hpp"
#include "proto/messages/world.hpp"

namespace undercroft {

inline constexpr i32 protocol_version = 1;
inline constexpr i64 max_watched_cells = i64{512} * 512;

constexpr bool is_watchable(Rect region) { return i64{region.width} * region.height <= max_watched_cells; }

template <class Message>
constexpr auto type_field() {
  return field_table(field("type", &Message::type).constant());
}

// A message with this field is split as its lists need.
template <class Message>
constexpr auto more_field() {
  return field_table(field("more", &Message::more, "The next message continues this one; apply them together"));
}

struct SpeciesView {
  std::string_view name;
  std::string_view glyph;
  std::string_view colour;
  std::string_view side;
  std::string_view family;
  i32 max_hp = 0;
  RawJson meta;

  static constexpr auto fields() {
    using S = SpeciesView;
    return field_table(field("name", &S::name), field("glyph", &S::glyph), field("colour", &S::colour),
                       field("side", &S::side, "monster, hero, neutral or one of the rules' own"),
                       field("family", &S::family), field("max_hp", &S::max_hp)) +
           field_table(field("meta", &S::meta, "As in its rules")).omissible();
  }
};

struct HelloMessage {
  static constexpr std::string_view meaning = "Comes first, and again when the species change";
  std::string_view type = "hello";
  i32 protocol = protocol_version;
  std::string_view name;
  std::string_view description;
  i32 width = 0;
  i32 height = 0;
  i32 ticks_per_second = undercroft::ticks_per_second;
  bool needs_region = false;
  std::vector<SpeciesView> species;
  bool more = false;

  static constexpr auto fields() {
    using H = HelloMessage;
    return type_field<H>() +
           field_table(field("protocol", &H::protocol).constant(), field("name", &H::name),
                       field("description", &H::description, "The scenario's line on what to watch"),
                       field("width", &H::width), field("height", &H::height),
                       field("ticks_per_second", &H::ticks_per_second),
                       field("needs_region", &H::needs_region,
                             "The map is too large to watch whole: no snapshot comes until there is a region"),
                       field("species", &H::species)) +
           more_field<H>();
  }
};

struct Missed {
  static constexpr std::string_view meaning = "Events between these ticks were dropped. `W/events` has them";
  Tick from_tick = 0;
  Tick to_tick = 0;

  static constexpr auto fields() {
    return field_table(field("from_tick", &Missed::from_tick), field("to_tick", &Missed::to_tick));
  }
};

struct SnapshotMessage {
  static constexpr std::string_view meaning =
      "Replaces all that the client holds. Comes after `hello`, after `subscribe`, and after falling behind";
  std::string_view type = "snapshot";
  i64 seq = 0;
  Tick tick = 0;
  std::optional<Missed> missed;
  GameView game;
  Pace pace;
  Region region;
  MapPatch map;
  std::vector<CreatureView> creatures;
  bool more = false;

  static constexpr auto fields() {
    using S = SnapshotMessage;
    return type_field<S>() + moment_fields<S>() +
           field_table(field("missed", &S::missed), field("game", &S::game), field("pace", &S::pace).flattened(),
                       field("region", &S::region, "What is watched, clipped to the map"),
                       field("map", &S::map, "The patches of the parts tile the region"),
                       field("creatures", &S::creatures)) +
           more_field<S>();
  }
};

// An entry that lists creatures lists no more than this, so that it always fits in a message.
inline constexpr std::size_t max_ids_per_entry = 1000;

struct Step {
  i32 dx = 0;
  i32 dy = 0;
  Ticks ticks = 0;

  auto operator<=>(const Step&) const = default;
  static constexpr auto fields() {
    return field_table(field("dx", &Step::dx, "They came from x - dx, y - dy"), field("dy", &Step::dy),
                       field("ticks", &Step::ticks, "How long the latest step lasts"));
  }
};

struct Steps {
  static constexpr std::string_view meaning = "Creatures that have moved alike since the last frame";
  Step step;
  std::vector<CreatureId> ids;

  static constexpr auto fields() {
    return field_table(field("step", &Steps::step).flattened(), field("ids", &Steps::ids));
  }
};

// What has been gathered for a delta.
struct Delta {
  std::vector<CreatureView> creatures;
  std::vector<Steps> steps;
  std::vector<CreatureId> removed;
  std::vector<CellView> cells;
  std::vector<Event> events;
  std::optional<Missed> missed;
};

struct DeltaMessage {
  static constexpr std::string_view meaning = "What changed since the last snapshot or delta, and what happened";
  std::string_view type = "delta";
  i64 seq = 0;
  Tick tick = 0;
  std::optional<Missed> missed;
  GameView game;
  std::span<const CreatureView> creatures;
  std::span<const Steps> steps;
  std::span<const CreatureId> removed;
  std::span<const CellView> cells;
  std::span<const Event> events;
  bool more = false;

  static constexpr auto fields() {
    using D = DeltaMessage;
    return type_field<D>() + moment_fields<D>() +
           field_table(field("missed", &D::missed), field("game", &D::game),
                       field("creatures", &D::creatures, "New, changed or come into the region"),
                       field("steps", &D::steps, "For animation: `creatures` already has them where they arrive"),
                       field("removed", &D::removed, "Dead, gone or out of the region"), field("cells", &D::cells),
                       field("events", &D::events)) +
           more_field<D>();
  }
};

template <class Entry>
constexpr auto gaps_field() {
  return field_table(
      field("gaps", &Entry::gaps, "Ids, each as its difference from the one before, and the first from 0"));
}

struct CompactSteps {
  static constexpr std::string_view meaning = "Add dx and dy to each of these creatures that you hold";
  Step step;
  std::vector<CreatureId> gaps;

  static constexpr auto fields() {
    return field_table(field("step", &CompactSteps::step).flattened()) + gaps_field<CompactSteps>();
  }
};

struct CreaturePatch : CreatureView {
  static constexpr std::string_view meaning = "Give each of these creatures the value of every other key";
  std::vector<CreatureId> gaps;

  static constexpr auto fields() {
    const auto optional = [](auto each) {
      each.is_required = false;
      return Omissible<Field<CreatureView, typename decltype(each)::Type>>{each};
    };
    return gaps_field<CreaturePatch>() +
           CreatureView::fields().apply([&](const auto&... each) { return field_table(optional(each)...); });
  }
};

// A patch of one key.
struct CreatureChange {
  using Shape = CreaturePatch;
  std::vector<CreatureId> gaps;
  std::string key_and_value;  // As JSON.

  void write(JsonWriter& out) const;
};

struct CompactDeltaMessage {
  static constexpr std::string_view meaning = "A delta with `form=compact`. What has not changed is left out";
  std::string_view type = "delta";
  i64 seq = 0;
  Tick tick = 0;
  std::optional<Missed> missed;
  std::optional<GameView> game;
  std::vector<CompactSteps> steps;
  std::vector<CreatureChange> changes;
  std::vector<CreatureView> creatures;
  std::span<const CreatureId> removed;
  std::span<const CellView> cells;
  std::span<const Event> events;
  bool more = false;

  static constexpr auto fields() {
    using D = CompactDeltaMessage;
    return type_field<D>() + moment_fields<D>() +
           (field_table(field("missed", &D::missed), field("game", &D::game), field("steps", &D::steps),
                        field("changes", &D::changes),
                        field("creatures", &D::creatures, "New, or come into the region"),
                        field("removed", &D::removed), field("cells", &D::cells), field("events", &D::events)) +
            more_field<D>())
               .omissible();
  }
};

struct StatusMessage {
  static constexpr std::string_view meaning = "The world was started or paused, or its speed changed";
  std::string_view type = "status";
  Tick tick = 0;
  Pace pace;

  static constexpr auto fields() {
    using S = StatusMessage;
    return type_field<S>() + field_table(field("tick", &S::tick), field("pace", &S::pace).flattened());
  }
};

struct ResultMessage {
  static constexpr std::string_view meaning =
      "Answers one of the client's messages, after the delta or snapshot that it caused";
  std::string_view type = "result";
  Written<std::optional<std::variant<i64, std::string>>> id;
  CommandStatus status;
  std::optional<i64> seq;
  std::optional<Tick> tick;
  std::vector<CommandStatus> results;

  static constexpr auto fields() {
    using R = ResultMessage;
    return type_field<R>() +
           field_table(field("id", &R::id, "Null when the message had none that could be read"),
                       field("status", &R::status).flattened()) +
           (moment_fields<R>() +
            field_table(field("results", &R::results, "For a step, one for each command. A refusal has only its code")))
               .omissible();
  }
};

// The AsyncAPI document, and so the TypeScript types and the manual's table, list these.
using ServerMessage =
    std::variant<HelloMessage, SnapshotMessage, DeltaMessage, CompactDeltaMessage, StatusMessage, ResultMessage>;

HelloMessage hello_of(const Simulation& simulation);
DeltaMessage delta_of(const Simulation& simulation, i64 seq, const Delta& delta);

std::vector<std::string> hello_messages(const Simulation& simulation);
std::vector<std::string> snapshot_messages(const Simulation& simulation, i64 seq, const Pace& pace, Rect region,
                                           std::optional<Missed> missed);
std::vector<std::string> delta_messages(const Simulation& simulation, i64 seq, const Delta& delta);
std::vector<std::string> compact_delta_messages(const CompactDeltaMessage& message);
std::string status_message(Tick tick, const Pace& pace);

// `id` is JSON.
std::string refusal_message(std::string_view id, const Problem& refusal);
OrProblem<std::string> command_result_message(std::string_view id, const Performed& command);
std::string step_result_message(std::string_view id, const Performed& step);

}  // namespace undercroft
