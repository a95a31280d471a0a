#include "proto/messages/stream.hpp"

#include <algorithm>

#include "proto/json/write.hpp"
#include "proto/messages/split_message.hpp"

namespace undercroft {
namespace {

std::string map_key(const Grid& grid, Rect patch) {
  JsonWriter out;
  write_member(out, "map", map_patch_of(grid, patch));
  return out.take();
}

// In bands of whole rows, each as tall as fits. Only a row that cannot fit alone is cut.
void add_map(SplitMessage& message, const Grid& grid, Rect region) {
  const std::size_t least_cell_bytes = grid.lichen.empty() ? 5 : 7;
  const auto most_rows = static_cast<i32>(message.room_in_new_part() / least_cell_bytes / region.width);
  Rect band{region.x, region.y, region.width, std::max(1, most_rows * 7 / 8)};
  while (!(band = band.clipped_to(region)).empty()) {
    const std::string keys = map_key(grid, band);
    if (keys.size() <= message.room_in_new_part() || (band.width == 1 && band.height == 1)) {
      message.start_part(keys);
    } else if (band.height > 1) {
      band.height = band.height * 2 / 3;
      continue;
    } else {
      const i32 half = band.width / 2;
      add_map(message, grid, {band.x, band.y, half, 1});
      add_map(message, grid, {band.x + half, band.y, band.width - half, 1});
    }
    band.y = band.bottom();
  }
}

template <class T>
concept SplitList = std::ranges::range<T> && !std::convertible_to<T, std::string_view>;

// The map and the lists are shared out among the parts, and every part repeats the other fields.
template <class Message>
std::vector<std::string> split(const Message& message, Defaults defaults = Defaults::written) {
  JsonWriter head;
  std::vector<std::string_view> lists;
  for_each_field<Message>([&]<class F>(const F& each) {
    if constexpr (SplitList<typename F::Type>) {
      lists.push_back(each.name);
    } else if constexpr (!std::same_as<typename F::Type, MapPatch>) {
      if (each.name != "more") write_field(head, message, each);
    }
  });
  SplitMessage parts(head.take(), lists, defaults);
  for_each_field<Message>([&]<class F>(const F& each) {
    const auto& member = message.*each.member;
    if constexpr (SplitList<typename F::Type>) {
      parts.add_list(member, [](JsonWriter& out, const auto& item) { write_value(out, item); });
    } else if constexpr (std::same_as<typename F::Type, MapPatch>) {
      parts.set_filler(map_key(*member.rows.grid, {}));
      if (!member.region.empty()) add_map(parts, *member.rows.grid, member.region);
    }
  });
  return parts.finish();
}

// Mistakes quote what the client sent, which may be longer than a message can be.
CommandStatus shortened(CommandStatus status) {
  static constexpr std::size_t text_bytes = 400;
  constexpr std::size_t most_mistakes = 10;
  const auto cut = [](std::string& text) { text.resize(std::min(text.size(), text_bytes)); };
  cut(status.detail);
  for (Mistakes* mistakes : {&status.errors, &status.warnings}) {
    mistakes->resize(std::min(mistakes->size(), most_mistakes));
    for (Mistake& mistake : *mistakes) {
      cut(mistake.pointer);
      cut(mistake.message);
    }
  }
  return status;
}

}  // namespace

HelloMessage hello_of(const Simulation& simulation) {
  const Grid& grid = simulation.grid();
  HelloMessage hello{.name = simulation.blueprint()->scenario.name,
                     .description = simulation.blueprint()->scenario.description,
                     .width = grid.width,
                     .height = grid.height,
                     .needs_region = !is_watchable(grid.bounds())};
  for (const Kind& kind : simulation.rules()->kinds) {
    hello.species.push_back({kind.name, kind.glyph, kind.colour, kind.side_name, kind.family, kind.max_hp, kind.meta});
  }
  return hello;
}

DeltaMessage delta_of(const Simulation& simulation, i64 seq, const Delta& delta) {
  return {.seq = seq,
          .tick = simulation.tick(),
          .missed = delta.missed,
          .game = game_of(simulation),
          .creatures = delta.creatures,
          .steps = delta.steps,
          .removed = delta.removed,
          .cells = delta.cells,
          .events = delta.events};
}

std::vector<std::string> hello_messages(const Simulation& simulation) { return split(hello_of(simulation)); }

std::vector<std::string> snapshot_messages(const Simulation& simulation, i64 seq, const Pace& pace, Rect region,
                                           std::optional<Missed> missed) {
  return split(SnapshotMessage{.seq = seq,
                               .tick = simulation.tick(),
                               .missed = missed,
                               .game = game_of(simulation),
                               .pace = pace,
                               .region = {region},
                               .map = map_patch_of(simulation.grid(), region),
                               .creatures = simulation.creatures(region)});
}

std::vector<std::string> delta_messages(const Simulation& simulation, i64 seq, const Delta& delta) {
  return split(delta_of(simulation, seq, delta));
}

void CreatureChange::write(JsonWriter& out) const {
  out.begin_object();
  write_member(out, "gaps", gaps);
  out.raw(key_and_value);
  out.end_object();
}

std::vector<std::string> compact_delta_messages(const CompactDeltaMessage& message) {
  return split(message, Defaults::omitted);
}

std::string status_message(Tick tick, const Pace& pace) { return to_json(StatusMessage{.tick = tick, .pace = pace}); }

std::string refusal_message(std::string_view id, const Problem& refusal) {
  return to_json(ResultMessage{.id = {id}, .status = shortened(status_of(refusal))});
}

OrProblem<std::string> command_result_message(std::string_view id, const Performed& command) {
  const GivenCommand& given = command.commands.front();
  if (!given.outcome) return std::unexpected(problem_of(given.outcome.error()));
  return to_json(
      ResultMessage{.id = {id}, .status = shortened(status_of(given)), .seq = command.seq, .tick = command.tick});
}

// The words of a thousand refusals would not fit in a message, so only the first few warnings are spelt out.
std::string step_result_message(std::string_view id, const Performed& step) {
  ResultMessage result{.id = {id}, .seq = step.seq, .tick = step.tick};
  for (const GivenCommand& given : step.commands) {
    CommandStatus status = status_of(given);
    for (Mistake& warning : status.warnings) {
      warning.pointer.insert(0, "/commands/" + std::to_string(result.results.size()));
      result.status.warnings.push_back(std::move(warning));
    }
    result.results.push_back({.ok = status.ok, .creature = status.creature, .code = std::move(status.code)});
  }
  result.status = shortened(std::move(result.status));
  return to_json(result);
}

}  // namespace undercroft
