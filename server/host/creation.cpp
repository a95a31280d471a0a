// The three ways to make a world: from a scenario, from a recording, and from another world's past.
#include <utility>

#include <fmt/format.h>
#include <xxhash.h>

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

Done<LoadedWorld> then_create(Catalogue& catalogue, Catalogue::NewEntry entry, Done<MadeWorld> done) {
  return [&catalogue, entry = std::move(entry), done = std::move(done)](OrProblem<LoadedWorld> loaded) mutable {
    if (loaded) return catalogue.create(std::move(entry), std::move(*loaded), std::move(done));
    done(std::unexpected(std::move(loaded.error())));
  };
}

OrProblem<LoadedWorld> patched(LoadedWorld loaded, RulesPatch patch) {
  const CommandOutcome outcome = loaded.timeline->apply(SetRules{std::move(patch)});
  if (!outcome) return std::unexpected(problem_of(outcome.error()));
  return loaded;
}

Done<LoadedWorld> with_rules(const Services& services, std::optional<RulesPatch> patch, Done<LoadedWorld> done) {
  if (!patch) return done;
  return [&services, patch = std::move(*patch), done = std::move(done)](OrProblem<LoadedWorld> loaded) mutable {
    if (!loaded) return done(std::move(loaded));
    done(services.contained<LoadedWorld>([&] { return patched(std::move(*loaded), std::move(patch)); }));
  };
}

}  // namespace

std::string digest_of(std::string_view body, std::uint64_t variant) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(body.data(), body.size(), variant);
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

void Host::create(NewWorld scenario, Done<MadeWorld> done) {
  Catalogue::NewEntry entry{.id = std::move(scenario.id),
                            .digest = digest_of(scenario.document, scenario.seed.value_or(UINT64_MAX)),
                            .ephemeral = scenario.ephemeral};
  if (parts_->catalogue.answers(entry, done)) return;
  start_world(parts_->services, std::move(scenario), then_create(parts_->catalogue, std::move(entry), std::move(done)));
}

void Host::import_recording(NewWorld recording, Done<MadeWorld> done) {
  Catalogue::NewEntry entry{
      .id = std::move(recording.id), .digest = digest_of(recording.document, 0), .ephemeral = recording.ephemeral};
  if (parts_->catalogue.answers(entry, done)) return;
  auto fetch = [file = std::move(recording.document), &options = parts_->services.options] {
    // A world stops only once it is past its limit, so its recording may be somewhat larger.
    LoadSource source{.recording = decode_recording(file, (2 * options.max_world_disk_bytes) + (16 * mebibyte))};
    const Tick most = options.max_ticks_per_request;
    const auto& keyframes = source.recording.keyframes;
    if (source.recording.tick - (keyframes.empty() ? 0 : keyframes.back().tick) > most) {
      throw Damaged(fmt::format("it needs more than the limit of {} ticks to be replayed", most));
    }
    return source;
  };
  load_history(parts_->services, std::move(fetch), invalid_recording, std::move(recording.abandoned),
               then_create(parts_->catalogue, std::move(entry), std::move(done)));
}

void Host::fork(Call call, std::string_view body, Done<MadeWorld> done) {
  auto work = [&parts = *parts_, abandoned = call.abandoned, request = read_fork_request(body),
               digest = digest_of(call.world + ' ' + std::string(body), 0)](WorldHandle& world, LiveWorld& live,
                                                                            Reply<MadeWorld> reply) mutable {
    if (!request) return reply.fail(request.error());
    const Timeline& timeline = live.timeline();
    const OrProblem<Tick> tick = tick_so_far(timeline, request->tick);
    if (!tick) return reply.fail(tick.error());
    Catalogue::NewEntry entry{
        .id = request->id, .digest = digest, .ephemeral = request->ephemeral.value_or(world.is_ephemeral())};
    Done<MadeWorld> answer = std::move(reply);
    if (parts.catalogue.answers(entry, answer)) return;
    // The present is saved as it stands, since that costs less than replaying it.
    LoadSource source{.recording = *tick == timeline.tick() ? timeline.sealed_recording() : timeline.recording(*tick),
                      .blueprint = timeline.history().blueprint(),
                      .lost = warn_of_lost_keyframe(parts.services, world.identity().id)};
    load_history(
        parts.services, [source = std::move(source)]() mutable { return std::move(source); }, world_damaged, abandoned,
        with_rules(parts.services, std::move(request->rules),
                   then_create(parts.catalogue, std::move(entry), std::move(answer))));
  };
  parts_->ask(call, Effort::slow, std::move(done), std::move(work));
}

}  // namespace undercroft
