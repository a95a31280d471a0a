#include "server/host/streaming/compact_encoder.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>
#include <utility>

#include "proto/json/write.hpp"

namespace undercroft::hosting {
namespace {

// Each new value, as `"hp":9`, and the creatures that have taken it.
using IdsByValue = std::map<std::string, std::vector<CreatureId>, std::less<>>;

std::vector<CreatureId> gaps_between(std::span<const CreatureId> sorted_ids) {
  std::vector<CreatureId> gaps(sorted_ids.size());
  std::adjacent_difference(sorted_ids.begin(), sorted_ids.end(), gaps.begin());
  return gaps;
}

// False if a key has gone, which only the whole creature can say.
bool note_changes(const CreatureView& held, const CreatureView& now, JsonWriter& scratch, IdsByValue& changes) {
  bool is_said = true;
  for_each_field<CreatureView>([&](const auto& each) {
    if (held.*each.member == now.*each.member) return;
    scratch.clear();
    write_field(scratch, now, each);
    if (scratch.size() == 0) {
      is_said = false;
    } else {
      changes[std::string(scratch.text())].push_back(now.id);
    }
  });
  return is_said;
}

std::vector<CreatureChange> list_changes(IdsByValue changes) {
  std::vector<CreatureChange> listed;
  for (auto& [key_and_value, ids] : changes) {
    std::ranges::sort(ids);
    for (std::size_t first = 0; first < ids.size(); first += max_ids_per_entry) {
      const auto some = std::span(ids).subspan(first, std::min(max_ids_per_entry, ids.size() - first));
      listed.push_back({.gaps = gaps_between(some), .key_and_value = key_and_value});
    }
  }
  return listed;
}

}  // namespace

CompactEncoder::CompactEncoder(const Simulation& simulation, Rect region)
    : rules_(simulation.rules()), game_(game_of(simulation)) {
  const std::vector<CreatureView> creatures = simulation.creatures(region);
  creatures_.reserve(creatures.size());
  for (const CreatureView& creature : creatures) creatures_.emplace(creature.id, creature);
}

// It brings its own copy up to date in the order that a client does.
std::vector<std::string> CompactEncoder::encode(const Simulation& simulation, i64 seq, const Delta& delta) {
  CompactDeltaMessage message{.seq = seq,
                              .tick = simulation.tick(),
                              .missed = delta.missed,
                              .removed = delta.removed,
                              .cells = delta.cells,
                              .events = delta.events};
  if (GameView game = game_of(simulation); game != game_) message.game = game_ = std::move(game);

  for (const auto& [step, ids] : delta.steps) {
    message.steps.push_back({.step = step, .gaps = gaps_between(ids)});
    for (const CreatureId id : ids) {
      const auto held = creatures_.find(id);
      if (held == creatures_.end()) continue;
      held->second.x += step.dx;
      held->second.y += step.dy;
    }
  }
  IdsByValue changes;
  JsonWriter scratch;
  for (const CreatureView& now : delta.creatures) {
    const auto [held, is_new] = creatures_.try_emplace(now.id);
    if (is_new || !note_changes(held->second, now, scratch, changes)) message.creatures.push_back(now);
    held->second = now;
  }
  message.changes = list_changes(std::move(changes));
  for (const CreatureId id : delta.removed) creatures_.erase(id);
  return compact_delta_messages(message);
}

}  // namespace undercroft::hosting
