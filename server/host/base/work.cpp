#include "server/host/base/work.hpp"

namespace undercroft::hosting {
namespace {

using MakeProblem = Problem (*)();

// Null while the work is still wanted. This allocates nothing, since the allocator asks it.
MakeProblem reason_to_stop(const Work& work) {
  if (work.services.stopping.stop_requested()) return server_stopping;
  if (work.world_ended.stop_requested()) return world_deleted;
  if (work.abandoned.stop_requested()) return caller_gone;
  if (work.priority == Priority::request && work.services.memory.must_give_way(work.memory)) return memory_full;
  return nullptr;
}

void post_slice(const Work& work, Work::Slice slice, Completion<void> done) {
  Job job = [&work, slice = std::move(slice), done = std::move(done)]() mutable {
    bool has_more = false;
    OrProblem<void> result;
    try {
      result = work.attempt([&] { has_more = slice(); }, true);
    } catch (const std::exception& error) {
      work.services.warn("", error.what());
      result = problem(Problem::Kind::fault, "internal_error", error.what());
    }
    if (result && has_more) return post_slice(work, std::move(slice), std::move(done));
    // The memory goes back first, since whoever hears the result may ask for it again at once.
    slice = nullptr;
    work.services.memory.trim();
    if (work.priority == Priority::request) --work.services.memory.running_requests;
    done(std::move(result));
  };
  if (work.guests) {
    work.guests->strand.post(std::move(job));
  } else {
    work.services.request_workers.post(std::move(job));
  }
}

}  // namespace

void Work::start_slices(Slice slice, Completion<void> done) {
  if (priority == Priority::request) ++services.memory.running_requests;
  post_slice(*this, std::move(slice), std::move(done));
}

Task<void> Work::run_in_slices(Slice slice) {
  return completion_of<void>([this, slice = std::move(slice)](Completion<void> done) mutable {
    start_slices(std::move(slice), std::move(done));
  });
}

OrProblem<void> Work::attempt(const std::function<void()>& function, bool may_stop_midway) const {
  const auto reason = [this, may_stop_midway] { return may_stop_midway ? reason_to_stop(*this) : nullptr; };
  if (const MakeProblem why = reason()) return std::unexpected(why());
  try {
    const WorkMeter meter(guests ? &guests->queries : nullptr);
    const MemoryScope scope(memory, priority, [&reason] { return reason() != nullptr; });
    function();
    return {};
  } catch (ProblemError& refusal) {
    return std::unexpected(std::move(refusal.problem));
  } catch (const ShareExceeded&) {
    return std::unexpected(too_many_requests("memory"));
  } catch (const std::bad_alloc&) {
    const MakeProblem why = reason();
    return std::unexpected(why != nullptr ? why() : memory_full());
  }
}

}  // namespace undercroft::hosting
