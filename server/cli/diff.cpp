#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "proto/recording/differences.hpp"
#include "proto/recording/replay.hpp"
#include "proto/scenario/load.hpp"
#include "server/cli/progress_line.hpp"
#include "server/cli/subcommands.hpp"
#include "server/cli/two_scenarios.hpp"

namespace undercroft {
namespace {

constexpr std::size_t listed_differences = 12;

// A scenario's run, or a recording's replay. A recording that an option changes is run as a scenario.
class DiffSide {
 public:
  DiffSide(Input input, const TwoScenarios& both, std::size_t side) : input_(std::move(input)) {
    const ScenarioOptions& changes = both.changes;
    const bool is_changed =
        !both.settings[side].empty() || !changes.settings.empty() || !changes.rules_files.empty() || changes.seed;
    if (is_recording(input_.text) && !is_changed) {
      recording_ = naming_damage([&] { return decode_recording(input_.text); });
      blueprint_ = naming_damage([&] { return unpack_scenario(recording_->scenario); });
      last_tick_ = std::min(recording_->tick, changes.ticks.value_or(never));
    } else {
      const lab::Variant variant = both.subject(input_).load(both.assignments(side));
      input_.name = variant.name;
      blueprint_ = variant.blueprint;
      value_or_reject(input_, try_scenario(blueprint_));
      last_tick_ = blueprint_->scenario.ticks;
    }
    rewind();
  }

  void rewind() { open_at({}); }

  // At a keyframe a recording is taken at its word, which another engine's replay would not be.
  void step() {
    naming_damage([&] { replay_->step(); });
    if (!recording_ || !is_other_engines()) return;
    const auto keyframe = std::ranges::find(recording_->keyframes, tick(), &PackedKeyframe::tick);
    if (keyframe != recording_->keyframes.end()) open_at(*keyframe);
  }

  // Where something comes from outside, two worlds may part and then meet again.
  void add_eventful_ticks(std::set<Tick>& ticks) const {
    for (const TimedCommand& command : blueprint_->scenario.commands) ticks.insert(command.at);
    if (!recording_) return;
    for (const LoggedCommand& command : recording_->log) ticks.insert(command.tick);
    for (const PackedKeyframe& keyframe : recording_->keyframes) ticks.insert(keyframe.tick);
  }

  [[nodiscard]] bool is_over() const {
    return tick() >= last_tick_ || (!recording_ && simulation().outcome() != Outcome::undecided);
  }
  [[nodiscard]] Tick tick() const { return replay_->tick(); }
  [[nodiscard]] const Simulation& simulation() const { return replay_->simulation(); }
  [[nodiscard]] std::string name() const { return printable(input_.name); }

 private:
  [[nodiscard]] bool is_other_engines() const {
    const auto is_other = [](const PackedKeyframe& keyframe) { return keyframe.engine != engine_revision; };
    return recording_->engine != engine_revision || std::ranges::any_of(recording_->keyframes, is_other);
  }

  void open_at(const PackedKeyframe& keyframe) {
    ReplayPlan plan{.blueprint = blueprint_, .start = keyframe};
    if (recording_) {
      plan.log.assign(recording_->log.begin() + keyframe.commands, recording_->log.end());
      plan.is_other_engines = is_other_engines();
    }
    naming_damage([&] { replay_.emplace(std::move(plan)); });
  }

  template <class Work>
  std::invoke_result_t<Work> naming_damage(Work work) const {
    try {
      return work();
    } catch (const Damaged& damage) {
      reject_recording(input_, damage);
    }
  }

  Input input_;
  std::optional<Recording> recording_;
  std::shared_ptr<const Blueprint> blueprint_;
  Tick last_tick_ = 0;
  std::optional<Replay> replay_;
};

// A hash costs a pass over the world, so large ones are compared only now and then. Once they have parted, they are
// run again, and compared more often since they last agreed. Leaves both at the first tick that differs, if any.
bool run_until_they_part(DiffSide& left, DiffSide& right) {
  constexpr i64 cells_hashed_for_a_tick = 20'000;
  constexpr Tick narrowing = 32;
  std::set<Tick> eventful;
  left.add_eventful_ticks(eventful);
  right.add_eventful_ticks(eventful);
  Tick stride = 1 + (std::ssize(left.simulation().grid()) / cells_hashed_for_a_tick);
  Tick agreed = -1;
  ProgressLine progress;
  while (true) {
    const Tick tick = left.tick();
    const bool is_last = left.is_over() || right.is_over();
    if (tick > agreed && (is_last || tick % stride == 0 || eventful.contains(tick))) {
      if (left.simulation().hash() != right.simulation().hash()) {
        if (tick == agreed + 1) return true;
        stride = std::max<Tick>(1, stride / narrowing);
        left.rewind();
        right.rewind();
        continue;
      }
      agreed = tick;
      if (std::chrono::steady_clock::now() >= progress.next_time()) progress.show(fmt::format("tick {}", tick));
    }
    if (is_last) return false;
    left.step();
    right.step();
  }
}

ExitStatus diff(TwoScenarios& both) {
  for (Overrides& side : both.overrides()) side.seed(both.changes.seed);
  auto [first, second] = both.read();
  DiffSide left(std::move(first), both, 0);
  DiffSide right(std::move(second), both, 1);
  if (!run_until_they_part(left, right)) {
    fmt::print("No difference up to tick {}", left.tick());
    if (left.is_over() != right.is_over()) fmt::print(", where {} ends", (left.is_over() ? left : right).name());
    fmt::print("\n");
    return ExitStatus::fine;
  }
  fmt::print("They part at tick {} ({} | {})\n", left.tick(), left.name(), right.name());
  const auto differences = find_differences(left.simulation(), right.simulation(), listed_differences + 1);
  for (const Difference& each : std::span(differences).first(std::min(differences.size(), listed_differences))) {
    const std::string field = each.field.empty() ? "" : each.field + " ";
    fmt::print("  {}\n", printable(fmt::format("{}: {}{:.80} | {:.80}", each.subject, field, each.left, each.right)));
  }
  if (differences.size() > listed_differences) fmt::print("  and more\n");
  return ExitStatus::failed;
}

}  // namespace

Subcommand diff_subcommand() {
  const auto options = std::make_shared<TwoScenarios>();
  return {"diff", "Find the first tick, creature and field where two scenarios or recordings part",
          options->among({options->changes.seed_option()}), [options] { return diff(*options); }};
}

}  // namespace undercroft
