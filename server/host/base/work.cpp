#include "server/host/base/work.hpp"

namespace undercroft::hosting {
namespace {

void post_slice(const Work& work, Work::Slice slice, Completion<void> done) {
  Job job = [&work, slice = std::move(slice), done = std::move(done)]() mutable {
    bool has_more = false;
    OrProblem<void> result;
    try {
      result = work.attempt([&] {
        work.check_wanted();
        has_more = slice();
      });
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

void Work::check_wanted() const {
  if (services.stopping.stop_requested()) throw ProblemError(server_stopping());
  if (world_ended.stop_requested()) throw ProblemError(world_deleted());
  if (abandoned.stop_requested()) throw ProblemError(caller_gone());
  if (priority == Priority::request && services.memory.must_give_way(memory)) throw ProblemError(memory_full());
}

OrProblem<void> Work::attempt(const std::function<void()>& function) const {
  try {
    const WorkMeter meter(guests ? &guests->queries : nullptr);
    const MemoryScope scope(memory, priority);
    function();
    return {};
  } catch (ProblemError& refusal) {
    return std::unexpected(std::move(refusal.problem));
  } catch (const ShareExceeded&) {
    return std::unexpected(too_many_requests("memory"));
  } catch (const std::bad_alloc&) {
    return std::unexpected(memory_full());
  }
}

}  // namespace undercroft::hosting
