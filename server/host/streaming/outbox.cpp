#include "server/host/streaming/outbox.hpp"

#include <iterator>
#include <utility>

namespace undercroft::hosting {

void Outbox::append(std::span<const Frame> frames, bool are_results) {
  for (const Frame& frame : frames) {
    waiting_bytes_ += frame->text().size();
    frames_.emplace_back(frame, are_results);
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
  append(std::exchange(held_results_, {}), true);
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
    append({&result, 1}, true);
  } else {
    held_results_.push_back(std::move(result));
  }
}

void Outbox::close(StreamEnd end) {
  const std::scoped_lock lock(mutex_);
  end_ = end_.value_or(end);
  freshness_ = Freshness::fresh;
  append(std::exchange(held_results_, {}), true);
}

Outbox::Taken Outbox::take() {
  const std::scoped_lock lock(mutex_);
  if (frames_.empty()) {
    asleep_ = true;
    if (freshness_ != Freshness::stale) {
      return {};
    }
    freshness_ = Freshness::awaiting_snapshot;
    return {.needs_snapshot = true};
  }
  auto [frame, is_result] = std::move(frames_.front());
  frames_.pop_front();
  waiting_bytes_ -= frame->text().size();
  open_requests_ -= is_result ? 1 : 0;
  return {.frame = std::move(frame)};
}

void Outbox::open_request() {
  const std::scoped_lock lock(mutex_);
  ++open_requests_;
}

void Outbox::set_wake(Wake wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = std::move(wake);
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
