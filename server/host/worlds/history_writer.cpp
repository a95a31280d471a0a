#include "server/host/worlds/history_writer.hpp"

#include <utility>

namespace undercroft::hosting {
namespace {

constexpr auto unawaited_save_interval = std::chrono::seconds(1);

}  // namespace

KeyframeReader keyframe_reader(Store& store, std::string world) {
  return [&store, world = std::move(world)](Tick tick) {
    try {
      return store.keyframe(world, tick);
    } catch (const std::runtime_error&) {
      return std::string();
    }
  };
}

HistoryWriter::HistoryWriter(Store& store, WorldIdentity identity, std::optional<WorldProgress> stored,
                             WorldExecutor executor, Failed failed)
    : store_(store),
      chain_(std::make_shared<UpdateChain>(UpdateChain{.world = identity.id})),
      shared_(new Shared{.executor = std::move(executor), .failed = std::move(failed), .stored = stored}),
      written_(std::move(stored)) {
  if (!written_) unsaved_identity_ = std::move(identity);
}

WorldUpdate HistoryWriter::next_update(Timeline& timeline, const WorldProgress& progress) {
  WorldUpdate update{.identity = std::exchange(unsaved_identity_, std::nullopt),
                     .progress = progress,
                     .answers = std::exchange(answers_, {})};
  timeline.history().move_unsaved_to(update);
  if (!update.keyframes.empty()) update.chronicle = timeline.chronicle().pack();
  return update;
}

void HistoryWriter::save(Timeline& timeline, const WorldProgress& progress, Completion<void> done) {
  WorldUpdate update = next_update(timeline, progress);
  if (progress == written_ && update.keyframes.empty() && update.answers.empty() && is_idle() && !shared_->has_failed) {
    return done({});
  }
  write(timeline, std::move(update), Store::Urgency::awaited, std::move(done));
}

Clock::time_point HistoryWriter::save_in_time(Timeline& timeline, const WorldProgress& progress,
                                              Clock::time_point now) {
  if (!written_ || progress.tick == written_->tick) return Clock::time_point::max();
  if (now < written_time_ + unawaited_save_interval) return written_time_ + unawaited_save_interval;
  write(timeline, next_update(timeline, progress), Store::Urgency::lazy, [](const OrProblem<void>&) {});
  return Clock::time_point::max();
}

void HistoryWriter::write(Timeline& timeline, WorldUpdate update, Store::Urgency urgency, Completion<void> done) {
  written_ = update.progress;
  written_time_ = Clock::now();
  Job release;
  if (!update.keyframes.empty()) {
    release = [&timeline, keyframes = update.keyframes, reader = keyframe_reader(store_, chain_->world)] {
      timeline.history().release(keyframes, reader);
    };
  }
  auto written = [shared = shared_, progress = update.progress, release = std::move(release),
                  done = std::move(done)](OrProblem<void> result) mutable {
    if (result) {
      shared->stored = std::move(progress);
      if (release) shared->executor.soon(std::move(release));
    } else if (!shared->has_failed.exchange(true) && shared->stored) {
      shared->executor.soon([shared, why = result.error()] { shared->failed(why, *shared->stored); });
    }
    done(std::move(result));
    --shared->writes_under_way;
  };
  ++shared_->writes_under_way;
  store_.update_world(chain_, std::move(update), urgency, std::move(written));
}

}  // namespace undercroft::hosting
