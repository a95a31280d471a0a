// The three ways to make a world: from a scenario, from a recording, and from another world's past.
#include <utility>

#include <fmt/format.h>
#include <xxhash.h>

#include "proto/json/write.hpp"
#include "proto/scenario/warnings.hpp"
#include "server/host/base/tokens.hpp"
#include "server/host/parts.hpp"
#include "server/host/queries/replay.hpp"

namespace undercroft {

using namespace hosting;

namespace {

Problem invalid_recording(std::string_view cause) {
  return {.kind = Problem::Kind::bad_input,
          .code = "invalid_recording",
          .detail = fmt::format("the recording cannot be opened: {}", cause)};
}

// With no id asked for, an idempotency key picks one. A retry then finds the world that it made, even after a restart.
Catalogue::NewEntry new_entry(std::string id, const Call& call, std::string digest, bool ephemeral) {
  constexpr std::size_t picked_id_digits = 12;
  const bool is_keyed = id.empty() && !call.idempotency_key.empty();
  if (id.empty()) {
    id = is_keyed ? digest_of(call.world + ' ' + call.idempotency_key, 0) : new_token();
    id.resize(picked_id_digits);
  }
  return {.id = std::move(id), .digest = std::move(digest), .ephemeral = ephemeral, .is_keyed = is_keyed};
}

LoadSource read_recording(std::string_view file, const HostOptions& limits) {
  // A world stops only once it is past its limit, so its recording may be somewhat larger.
  LoadSource source{.recording = decode_recording(file, (2 * limits.max_world_disk_bytes) + (16 * mebibyte))};
  const auto& keyframes = source.recording.keyframes;
  if (source.recording.tick - (keyframes.empty() ? 0 : keyframes.back().tick) > limits.max_ticks_per_request) {
    throw Damaged(fmt::format("it needs more than the limit of {} ticks to be replayed", limits.max_ticks_per_request));
  }
  return source;
}

Task<LoadedWorld> load(Work& work, std::move_only_function<LoadSource()> fetch, Problem (*damaged)(std::string_view)) {
  std::optional<LoadedWorld> world;
  co_await work.run_in_slices(load_history(work, std::move(fetch), damaged, Overdraft::refused, world));
  co_return std::move(world).value();
}

// Every world's is kept in memory, so a long patch is left out. The fork's log has it.
std::string describe_parent(const std::string& id, Tick tick, const ForkRequest& request) {
  Parent parent{.id = id, .tick = tick, .seed = request.seed};
  if (request.rules && request.rules->text.size() <= Parent::max_rules_bytes) parent.rules = request.rules->text;
  return to_json(parent);
}

// Gives the warnings of the fork's rules.
Mistakes apply_fork(Timeline& timeline, const ForkRequest& request) {
  const auto apply = [&](const Command& command) {
    if (const CommandOutcome outcome = timeline.apply(command); !outcome)
      throw ProblemError(problem_of(outcome.error()));
  };
  if (request.seed) apply(Reseed{*request.seed});
  if (!request.rules) return {};
  const std::shared_ptr<const Rules> before = timeline.simulation().rules();
  apply(SetRules{*request.rules});
  return find_patch_warnings(*before, *timeline.simulation().rules(), *request.rules);
}

}  // namespace

std::string digest_of(std::string_view body, std::uint64_t variant) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(body.data(), body.size(), variant);
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

Task<MadeWorld> Host::create(Call call, NewWorld scenario) {
  std::string digest = digest_of(scenario.document, scenario.seed.value_or(UINT64_MAX));
  const auto entry = new_entry(call.world, call, std::move(digest), scenario.ephemeral);
  if (const auto earlier = parts_->catalogue.made_earlier(entry)) co_return co_await announce(earlier, true);

  Work work = work_for(call);
  auto start = [&] { return start_world(work, scenario); };
  LoadedWorld world = co_await work.run(start);
  co_return co_await parts_->catalogue.create(entry, std::move(world));
}

Task<MadeWorld> Host::import_recording(Call call, NewWorld recording) {
  Work work = work_for(call);
  auto hash_file = [&] { return digest_of(recording.document, 0); };
  std::string digest = co_await work.run(hash_file);
  const auto entry = new_entry(call.world, call, std::move(digest), recording.ephemeral);
  if (const auto earlier = parts_->catalogue.made_earlier(entry)) co_return co_await announce(earlier, true);

  auto fetch = [this, file = std::move(recording.document)] { return read_recording(file, parts_->services.options); };
  LoadedWorld world = co_await load(work, std::move(fetch), invalid_recording);
  co_return co_await parts_->catalogue.create(entry, std::move(world));
}

Task<MadeWorld> Host::fork(Call call, ForkRequest request) {
  const std::shared_ptr<WorldHandle> parent = parts_->catalogue.find(call.world);
  std::string digest = digest_of(call.world + ' ' + std::string(call.body), 0);
  auto entry = new_entry(request.id, call, std::move(digest), request.ephemeral.value_or(parent->is_ephemeral()));
  if (const auto earlier = parts_->catalogue.made_earlier(entry)) co_return co_await announce(earlier, true);

  Work work = work_for(call);
  auto copy_past = [&](const LiveWorld& live) {
    const Timeline& timeline = live.timeline();
    const Tick tick = tick_so_far(timeline, request.tick);
    // The present is saved as it stands, since that costs less than replaying it.
    return LoadSource{.recording = tick == timeline.tick() ? timeline.sealed_recording() : timeline.recording(tick),
                      .blueprint = timeline.history().blueprint(),
                      .lost = warn_of_lost_keyframe(parts_->services, call.world)};
  };
  LoadSource past = co_await parent->read(work, copy_past);
  entry.parent = describe_parent(call.world, past.recording.tick, request);
  auto fetch = [&] { return std::move(past); };
  LoadedWorld world = co_await load(work, fetch, world_damaged);
  auto diverge = [&] { return apply_fork(*world.timeline, request); };
  world.warnings = co_await work.run(diverge);
  co_return co_await parts_->catalogue.create(entry, std::move(world));
}

}  // namespace undercroft
