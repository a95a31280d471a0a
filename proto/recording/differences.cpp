#include "proto/recording/differences.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/game/keyframe.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"

namespace undercroft {
namespace {

const Json nothing;

class Comparison {
 public:
  explicit Comparison(std::size_t limit) : limit_(limit) {}

  [[nodiscard]] bool is_full() const { return found_.size() >= limit_; }
  [[nodiscard]] bool is_empty() const { return found_.empty(); }
  std::vector<Difference> take() { return std::move(found_); }

  void add(Difference difference) {
    if (!is_full()) found_.push_back(std::move(difference));
  }

  template <class T>
  void compare(const std::string& subject, const T& left, const T& right) {
    const std::string left_text = to_json(left);
    const std::string right_text = to_json(right);
    if (left_text == right_text) return;
    compare_trees(subject, "", parse_json(left_text).value_or(nothing), parse_json(right_text).value_or(nothing));
  }

 private:
  void compare_trees(const std::string& subject, const std::string& path, const Json& left, const Json& right) {
    const auto* members = left.as<Json::Object>();
    if (members == nullptr || right.as<Json::Object>() == nullptr) {
      if (to_json(left) != to_json(right)) add({subject, path, to_json(left), to_json(right)});
      return;
    }
    const std::string prefix = path.empty() ? "" : path + ".";
    for (const auto& [key, value] : *members) {
      const Json* other = right.find(key);
      compare_trees(subject, prefix + key, value, other != nullptr ? *other : nothing);
    }
    for (const auto& [key, value] : *right.as<Json::Object>()) {
      if (left.find(key) == nullptr) compare_trees(subject, prefix + key, nothing, value);
    }
  }

  std::size_t limit_;
  std::vector<Difference> found_;
};

// Views also show some of the rules and the scenario. Those may have differed all along, and would hide what parted.
std::vector<CreatureView> state_of_creatures(const Simulation& simulation) {
  std::vector<CreatureView> creatures = simulation.creatures();
  for (CreatureView& creature : creatures) creature.max_hp = 0;
  return creatures;
}

Status state_of_game(const Simulation& simulation) {
  Status status = simulation.status();
  status.waves = 0;
  status.endless = false;
  status.next_wave_tick.reset();
  return status;
}

std::string subject_of(const CreatureView& creature) {
  return fmt::format("creature {} ({})", creature.id, creature.species);
}

void compare_creatures(Comparison& comparison, std::span<const CreatureView> left,
                       std::span<const CreatureView> right) {
  while (!comparison.is_full() && !(left.empty() && right.empty())) {
    const bool in_left = right.empty() || (!left.empty() && left.front().id <= right.front().id);
    const bool in_right = left.empty() || (!right.empty() && right.front().id <= left.front().id);
    const CreatureView& creature = in_left ? left.front() : right.front();
    if (in_left != in_right) {
      const std::string there = fmt::format("at {},{}", creature.x, creature.y);
      comparison.add({subject_of(creature), "", in_left ? there : "absent", in_right ? there : "absent"});
    } else if (creature != right.front()) {
      comparison.compare(subject_of(creature), creature, right.front());
    }
    left = left.subspan(in_left ? 1 : 0);
    right = right.subspan(in_right ? 1 : 0);
  }
}

void compare_cells(Comparison& comparison, const Simulation& left, const Simulation& right) {
  const Rect map = left.grid().bounds();
  if (map != right.grid().bounds()) {
    return comparison.add({"world", "size", fmt::format("{} x {}", map.width, map.height),
                           fmt::format("{} x {}", right.grid().width, right.grid().height)});
  }
  map.for_each_cell([&](Cell cell) {
    if (comparison.is_full() || left.cell(cell) == right.cell(cell)) return;
    comparison.compare(fmt::format("cell {},{}", cell.x, cell.y), left.cell(cell), right.cell(cell));
  });
}

Keyframe save_in_order_of_id(const Simulation& simulation) {
  Keyframe keyframe = simulation.save();
  std::ranges::sort(keyframe.creatures, {}, &Creature::id);
  return keyframe;
}

// The worlds look the same, so they have the same creatures.
void compare_hidden_state(Comparison& comparison, const Simulation& left, const Simulation& right) {
  Keyframe left_save = save_in_order_of_id(left);
  Keyframe right_save = save_in_order_of_id(right);
  const std::vector<CreatureView> views = left.creatures();
  for (std::size_t i = 0; i < views.size() && !comparison.is_full(); ++i) {
    right_save.creatures[i].species = left_save.creatures[i].species;
    comparison.compare(subject_of(views[i]), left_save.creatures[i], right_save.creatures[i]);
  }
  comparison.compare("world", left_save.progress, right_save.progress);
  comparison.compare("world", left_save.holdings, right_save.holdings);
  if (comparison.is_empty()) comparison.compare("species", left_save.species, right_save.species);
  if (comparison.is_empty()) comparison.compare("rules", left.rules()->source, right.rules()->source);
}

}  // namespace

std::vector<Difference> find_differences(const Simulation& left, const Simulation& right, std::size_t limit) {
  Comparison comparison(limit);
  compare_creatures(comparison, state_of_creatures(left), state_of_creatures(right));
  compare_cells(comparison, left, right);
  comparison.compare("game", state_of_game(left), state_of_game(right));
  if (comparison.is_empty()) compare_hidden_state(comparison, left, right);
  if (comparison.is_empty())
    comparison.compare("world", Named<std::string>{{"hash", left.hash()}}, {{"hash", right.hash()}});
  return comparison.take();
}

}  // namespace undercroft
