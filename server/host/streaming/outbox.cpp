#include "server/host/streaming/outbox.hpp"

#include <iterator>
#include <utility>

namespace undercroft::hosting {

void Outbox::append(std::span<const Frame> frames) {
  for (const Frame& frame : frames) {
    waiting_bytes_ += frame->size();
    frames_.push_back(frame);
  }
  if (std::exchange(asleep_, false) && wake_) {
    wake_();
  }
}

bool Outbox::offer(std::span<const Frame> frames) {
  const std::scoped_lock lock(mutex_);
  // Deltas are worth keeping for as long as they are not much dearer than the snapshot that would replace them.
  if (freshness_ == Freshness::fresh && waiting_bytes_ > backlog_limit_bytes + (2 * snapshot_bytes_)) {
    freshness_ = Freshness::stale;
  }
  if (freshness_ != Freshness::fresh) {
    return false;
  }
  append(frames);
  return true;
}

void Outbox::restart(std::span<const Frame> snapshot) {
  const std::scoped_lock lock(mutex_);
  freshness_ = Freshness::fresh;
  const std::size_t before = waiting_bytes_;
  append(snapshot);
  snapshot_bytes_ = waiting_bytes_ - before;
  waiting_results_ += held_results_.size();
  append(std::exchange(held_results_, {}));
}

bool Outbox::has_room_for_snapshot() {
  const std::scoped_lock lock(mutex_);
  if (waiting_bytes_ > backlog_limit_bytes) {
    freshness_ = Freshness::stale;
    return false;
  }
  return true;
}

void Outbox::answer(Frame result) {
  const std::scoped_lock lock(mutex_);
  if (freshness_ == Freshness::fresh) {
    ++waiting_results_;
    append({&result, 1});
  } else {
    held_results_.push_back(std::move(result));
  }
}

void Outbox::close(StreamEnd end) {
  const std::scoped_lock lock(mutex_);
  end_ = end_.value_or(end);
  freshness_ = Freshness::fresh;
  waiting_results_ += held_results_.size();
  append(std::exchange(held_results_, {}));
}

Outbox::Taken Outbox::take(std::vector<Frame>& frames) {
  const std::scoped_lock lock(mutex_);
  if (frames_.empty()) {
    asleep_ = true;
    if (freshness_ != Freshness::stale) {
      return Taken::nothing;
    }
    freshness_ = Freshness::awaiting_snapshot;
    return Taken::needs_snapshot;
  }
  frames.insert(frames.end(), std::make_move_iterator(frames_.begin()), std::make_move_iterator(frames_.end()));
  frames_.clear();
  waiting_bytes_ = 0;
  open_requests_ -= std::exchange(waiting_results_, 0);
  return Taken::frames;
}

void Outbox::open_request() {
  const std::scoped_lock lock(mutex_);
  ++open_requests_;
}

void Outbox::hang_up() {
  const std::scoped_lock lock(mutex_);
  wake_ = nullptr;
}

bool Outbox::saturated() const {
  const std::scoped_lock lock(mutex_);
  return open_requests_ >= open_request_limit;
}

std::optional<StreamEnd> Outbox::end() const {
  const std::scoped_lock lock(mutex_);
  return frames_.empty() ? end_ : std::nullopt;
}

}  // namespace undercroft::hosting
