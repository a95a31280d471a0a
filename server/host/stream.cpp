#include "server/host/stream.hpp"

#include <utility>

#include "server/host/worlds/world_handle.hpp"

namespace undercroft {
namespace {

using namespace hosting;

// Whatever becomes of the request, its one result goes to the viewer.
Completion<std::string> result_for(std::shared_ptr<Viewer> viewer, std::string id) {
  struct Owed {
    std::shared_ptr<Viewer> viewer;
    std::string id;
    OrProblem<std::string> result = unanswered();

    ~Owed() { viewer->outbox.answer(result ? std::move(*result) : refusal_message(id, result.error())); }
  };
  std::unique_ptr<Owed> owed(new Owed{std::move(viewer), std::move(id)});
  return [owed = std::move(owed)](OrProblem<std::string> result) mutable {
    owed->result = std::move(result);
    owed.reset();
  };
}

void resubscribe(WorldHandle& world, const std::shared_ptr<Viewer>& viewer, std::string id, Subscribe change) {
  world.visit([&world, reply = result_for(viewer, id), viewer, id, change](OrProblem<LiveWorld*> found) mutable {
    if (!found) return reply(std::unexpected(found.error()));
    LiveWorld& live = **found;
    if (!viewer->is_admitted) return reply(std::unexpected(stream_ended()));
    if (auto changed = world.subscribe(live, viewer, change); !changed) return reply(std::unexpected(changed.error()));
    reply(step_result_message(id, {.seq = live.timeline().seq(), .tick = live.timeline().tick()}));
    live.settle();
  });
}

}  // namespace

Stream::Stream(std::shared_ptr<WorldHandle> world, std::shared_ptr<Viewer> viewer)
    : world_(std::move(world)), viewer_(std::move(viewer)) {}

Stream::~Stream() {
  viewer_->outbox.set_wake(nullptr);
  viewer_->gone.request_stop();
  world_->visit_if_loaded([viewer = viewer_](LiveWorld& live) { live.audience().remove(*viewer); });
}

void Stream::start(Wake wake) { viewer_->outbox.set_wake(std::move(wake)); }

void Stream::count_input(const std::function<void()>& allocate) {
  const MemoryScope scope(viewer_->input_memory, Priority::optional);
  allocate();
}

void Stream::receive(std::string_view message) {
  ClientMessage read;
  count_input([&] { read = read_client_message(message); });
  auto& [id, request] = read;
  viewer_->outbox.open_request();
  if (!request) return result_for(viewer_, std::move(id))(std::unexpected(std::move(request.error())));
  if (const auto* change = std::get_if<Subscribe>(&*request)) return resubscribe(*world_, viewer_, id, *change);

  StepJob job{.abandoned = viewer_->gone.get_token(), .viewer = viewer_, .reply = result_for(viewer_, id)};
  if (auto* command = std::get_if<Command>(&*request)) {
    job.request = {.ticks = 0, .commands = {std::move(*command)}};
    job.describe = [id](const Performed& done, const Simulation&) { return command_result_message(id, done); };
  } else {
    job.request = std::get<StepRequest>(std::move(*request));
    job.describe = [id](const Performed& done, const Simulation&) { return step_result_message(id, done); };
  }
  world_->submit(viewer_->role, std::move(job));
}

Frame Stream::take() {
  Outbox::Taken taken = viewer_->outbox.take();
  if (taken.needs_snapshot) {
    world_->visit_if_loaded([viewer = viewer_](LiveWorld& live) {
      live.audience().restart(*viewer);
      live.settle();
    });
  }
  return std::move(taken.frame);
}

bool Stream::saturated() const { return viewer_->outbox.saturated(); }

std::optional<StreamEnd> Stream::end() const { return viewer_->outbox.end(); }

}  // namespace undercroft
