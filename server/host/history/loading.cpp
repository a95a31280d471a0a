#include "server/host/history/loading.hpp"

#include <exception>
#include <new>
#include <utility>

#include <fmt/format.h>

#include "proto/scenario/load.hpp"
#include "proto/scenario/other_files.hpp"

namespace undercroft::hosting {
namespace {

// Requests may borrow past the limit for a while, but the worlds together must fit within it.
LoadedWorld admitted(LoadedWorld world, MemoryBudget& budget) {
  const auto fits = [&] { return budget.world_bytes + world.memory.bytes() <= budget.limit_bytes; };
  if (fits() || (world.memory.bytes() <= budget.limit_bytes && budget.make_room(Priority::request, fits))) return world;
  throw ProblemError(memory_full());
}

std::shared_ptr<const Blueprint> read_blueprint(const NewWorld& request) {
  Json json = or_invalid_scenario(parse_scenario(request.document));
  if (request.seed && json.as<Json::Object>() != nullptr) json["seed"].value = static_cast<i64>(*request.seed);
  return or_invalid_scenario(load_scenario(std::move(json)));
}

}  // namespace

LoadedWorld start_world(const Work& work, const NewWorld& request) {
  auto timeline = or_invalid_scenario(Timeline::start(read_blueprint(request)));
  Mistakes warnings = find_warnings(timeline->simulation());
  return admitted({.memory = work.memory, .timeline = std::move(timeline), .warnings = std::move(warnings)},
                  work.services.memory);
}

Work::Slice load_history(const Work& work, std::move_only_function<LoadSource()> fetch,
                         Problem (*damaged)(std::string_view), Overdraft overdraft,
                         std::optional<LoadedWorld>& loaded) {
  return [&work, &loaded, fetch = std::move(fetch), damaged, overdraft, world = LoadedWorld{work.memory}]() mutable {
    try {
      if (!world.timeline) {
        LoadSource source = std::exchange(fetch, nullptr)();
        if (!source.blueprint) source.blueprint = unpack_scenario(source.recording.scenario);
        world.answers = std::move(source.answers);
        world.timeline = Timeline::resume(std::move(source.blueprint), std::move(source.recording),
                                          std::move(source.reader), source.lost);
      }
      if (!world.timeline->catch_up(Clock::now() + slice_time)) return true;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      throw ProblemError(damaged(error.what()));
    }
    loaded.emplace(overdraft == Overdraft::allowed ? std::move(world)
                                                   : admitted(std::move(world), work.services.memory));
    return false;
  };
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
