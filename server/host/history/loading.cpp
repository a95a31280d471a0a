#include "server/host/history/loading.hpp"

#include <exception>
#include <new>
#include <utility>

#include <fmt/format.h>

#include "proto/scenario/load.hpp"

namespace undercroft::hosting {
namespace {

constexpr std::uint64_t estimated_cell_bytes = 16;

// One load: fetch, reserve memory, then replay a slice at a time. Each stage hands itself on to the next.
struct Loading {
  Services& services;
  Problem (*damaged)(std::string_view);
  std::stop_token abandoned;
  Done<LoadedWorld> done;
  LoadSource source;
  std::unique_ptr<Timeline> timeline;

  template <class Work>
  OrProblem<std::invoke_result_t<Work>> attempt(Work work) {
    if (services.stopping.stop_requested()) return std::unexpected(server_stopping());
    if (abandoned.stop_requested()) return std::unexpected(caller_gone());
    try {
      return work();
    } catch (const std::bad_alloc&) {
      return std::unexpected(memory_full());
    } catch (const std::exception& error) {
      return std::unexpected(damaged(error.what()));
    }
  }

  // Whether there is more to do.
  bool replay_a_slice(MemoryLease& memory) {
    const OrProblem<bool> is_through = attempt([this] {
      if (!timeline) {
        timeline = Timeline::resume(std::move(source.blueprint), std::move(source.recording), std::move(source.reader),
                                    source.lost);
      }
      return timeline->catch_up(Clock::now() + slice_time);
    });
    // The memory goes back first, since whoever hears of the failure may ask for it again at once.
    const auto give_up = [&](Problem why) {
      timeline.reset();
      memory.resize(0);
      done(std::unexpected(std::move(why)));
    };
    if (!is_through) {
      give_up(is_through.error());
    } else if (!memory.resize(timeline->memory_bytes()) && source.overdraft == Overdraft::refused) {
      give_up(memory_full());
    } else if (*is_through) {
      done(LoadedWorld{std::move(timeline), std::move(memory), std::move(source.answers)});
    } else {
      return true;
    }
    return false;
  }
};

void reserve_and_replay(std::unique_ptr<Loading> loading) {
  Services& services = loading->services;
  const std::uint64_t bytes = estimated_bytes(*loading->source.blueprint);
  services.reserve(bytes, [&services, loading = std::move(loading)](OrProblem<MemoryLease> memory) mutable {
    if (!memory) return loading->done(std::unexpected(std::move(memory.error())));
    services.workers.post_slices([loading = std::move(loading), memory = std::move(*memory)]() mutable {
      return loading->replay_a_slice(memory);
    });
  });
}

OrProblem<std::shared_ptr<const Blueprint>> read_blueprint(const NewWorld& request) {
  if (request.abandoned.stop_requested()) return std::unexpected(caller_gone());
  auto json = parse_json(request.document);
  if (!json) return bad_input("invalid_scenario", std::move(json.error()));
  if (request.seed && json->as<Json::Object>() != nullptr) (*json)["seed"].value = static_cast<i64>(*request.seed);
  auto blueprint = load_scenario(std::move(*json));
  if (!blueprint) return bad_input("invalid_scenario", std::move(blueprint.error()));
  return std::move(*blueprint);
}

OrProblem<LoadedWorld> start(std::shared_ptr<const Blueprint> blueprint, MemoryLease memory) {
  auto timeline = Timeline::start(std::move(blueprint));
  if (!timeline) return bad_input("invalid_scenario", std::move(timeline.error()));
  if (!memory.resize((*timeline)->memory_bytes())) return std::unexpected(memory_full());
  return LoadedWorld{.timeline = std::move(*timeline), .memory = std::move(memory)};
}

}  // namespace

std::uint64_t estimated_bytes(const Blueprint& blueprint) {
  i64 creatures = 0;
  for (const Spawn& spawn : blueprint.scenario.creatures) {
    creatures += spawn.count;
  }
  return (estimated_cell_bytes * blueprint.width * blueprint.height) + (estimated_creature_bytes * creatures);
}

i64 creatures_spawned_by(std::span<const Command> commands) {
  i64 count = 0;
  for (const Command& command : commands) {
    if (const auto* spawn = std::get_if<Spawn>(&command)) count += spawn->count;
  }
  return count;
}

void start_world(Services& services, NewWorld request, Done<LoadedWorld> done) {
  services.workers.post([&services, request = std::move(request), done = std::move(done)]() mutable {
    auto read = services.contained<std::shared_ptr<const Blueprint>>([&] { return read_blueprint(request); });
    if (!read) return done(std::unexpected(std::move(read.error())));
    services.reserve(estimated_bytes(**read), [&services, blueprint = *read,
                                               done = std::move(done)](OrProblem<MemoryLease> memory) mutable {
      if (!memory) return done(std::unexpected(std::move(memory.error())));
      done(services.contained<LoadedWorld>([&] { return start(std::move(blueprint), std::move(*memory)); }));
    });
  });
}

void load_history(Services& services, std::move_only_function<LoadSource()> fetch, Problem (*damaged)(std::string_view),
                  std::stop_token abandoned, Done<LoadedWorld> done) {
  std::unique_ptr<Loading> loading(new Loading{services, damaged, std::move(abandoned), std::move(done)});
  services.workers.post([loading = std::move(loading), fetch = std::move(fetch)]() mutable {
    OrProblem<LoadSource> source = loading->attempt([&] {
      LoadSource fetched = fetch();
      if (!fetched.blueprint) fetched.blueprint = unpack_scenario(fetched.recording.scenario);
      return fetched;
    });
    if (!source) return loading->done(std::unexpected(std::move(source.error())));
    loading->source = std::move(*source);
    reserve_and_replay(std::move(loading));
  });
}

Problem world_damaged(std::string_view cause) {
  return {.code = "world_damaged",
          .detail = fmt::format("this world's stored history is damaged ({}); other worlds are not affected, and "
                                "this one can be deleted",
                                cause)};
}

KeyframeLost warn_of_lost_keyframe(const Services& services, std::string world) {
  return [&services, world = std::move(world)](const DamagedKeyframe& damage) {
    services.warn(world, fmt::format("this world's stored history is damaged ({}); nothing is lost, since a replay "
                                     "from further back gives the same state",
                                     damage.what()));
  };
}

}  // namespace undercroft::hosting
