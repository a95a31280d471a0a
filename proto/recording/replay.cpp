#include "proto/recording/replay.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "proto/json/parse.hpp"
#include "proto/json/read.hpp"
#include "proto/json/write.hpp"
#include "proto/keyframe/compression.hpp"
#include "proto/keyframe/keyframe_bytes.hpp"
#include "proto/scenario/load.hpp"
#include "proto/scenario/save.hpp"

namespace undercroft {
namespace {

Simulation open(const ReplayPlan& plan, const Listening& listening) {
  if (!plan.start.bytes) {
    return value_or_damaged("its scenario",
                            Simulation::start(plan.blueprint, plan.blueprint->scenario.seed, listening));
  }
  const std::string what = fmt::format("its keyframe of tick {}", plan.start.tick);
  if (plan.start.bytes->empty()) throw DamagedKeyframe(what + " is missing");
  Keyframe keyframe = value_or_damaged<DamagedKeyframe>(what, decode_keyframe(*plan.start.bytes));
  Simulation simulation =
      value_or_damaged<DamagedKeyframe>(what, Simulation::restore(plan.blueprint, std::move(keyframe)));
  if (simulation.tick() != plan.start.tick) throw DamagedKeyframe(what + " is of another tick");
  simulation.listen(listening);
  return simulation;
}

}  // namespace

Replay::Replay(ReplayPlan plan, const Listening& listening)
    : simulation_(open(plan, listening)),
      tick_(plan.start.tick),
      commands_(plan.start.commands),
      log_(std::move(plan.log)),
      is_other_engines_(plan.is_other_engines) {
  std::ranges::reverse(log_);
  apply_due_commands();
}

void Replay::step() {
  simulation_.step();
  ++tick_;
  apply_due_commands();
}

void Replay::apply_due_commands() {
  for (; !log_.empty() && log_.back().tick <= tick_; log_.pop_back()) {
    const auto outcome = simulation_.apply(unpack_command(log_.back()));
    if (!outcome && !is_other_engines_) {
      throw Damaged(fmt::format("its command of tick {} is refused: {}", tick_, outcome.error().message));
    }
    ++commands_;
  }
}

std::expected<Applied, Refused> Replay::apply(const Command& command) {
  auto outcome = simulation_.apply(command);
  commands_ += outcome ? 1 : 0;
  return outcome;
}

std::expected<std::string, Mistakes> pack_scenario(const Scenario& scenario) {
  const std::string text = write_resolved_scenario(scenario);
  if (text.size() > limits::document_values) {
    if (const auto read_back = parse_json(text); !read_back) {
      return std::unexpected(
          Mistakes{{"", "with its rules written out in full: " + read_back.error().front().message}});
    }
  }
  return compress(text);
}

std::shared_ptr<const Blueprint> unpack_scenario(std::string_view packed) {
  return value_or_damaged("its scenario", load_scenario(unpack_text("its scenario", packed)));
}

LoggedCommand pack_command(Tick tick, const Command& command) {
  LoggedCommand logged{tick, to_json<Defaults::omitted>(command)};
  logged.json.shrink_to_fit();  // The writer's buffer is ten times the usual command, and a log keeps millions.
  return logged;
}

Command unpack_command(const LoggedCommand& logged) {
  return value_or_damaged("a command in its log", read_json<Command>(std::string_view(logged.json)));
}

PackedKeyframe pack_keyframe(const Simulation& simulation, i64 commands) {
  auto bytes = std::make_shared<const std::string>(encode_keyframe(simulation.save()));
  return {.tick = simulation.tick(),
          .commands = commands,
          .engine = engine_revision,
          .size_bytes = std::ssize(*bytes),
          .bytes = bytes};
}

}  // namespace undercroft
