#include "server/host/streaming/outbox.hpp"

#include <utility>

namespace undercroft::hosting {

void Outbox::wake() {
  if (std::exchange(is_asleep_, false) && wake_) wake_();
}

void Outbox::append(Entry entry) {
  if (!entry.frames) return;
  if (waiting_.empty()) moved_at_ = Clock::now();
  waiting_.push_back(std::move(entry));
  waiting_bytes_ += size_bytes(waiting_.back().frames);
}

void Outbox::release_results() {
  state_ = State::following;
  for (SharedFrames& result : std::exchange(held_results_, {})) append({std::move(result), true});
  wake();
}

bool Outbox::offer(const SharedFrames& frames, Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  // Deltas are worth keeping for as long as they are not much larger than the snapshot that would replace them.
  const bool is_full = waiting_bytes_ > backlog_limit_bytes + (2 * snapshot_bytes_);
  if (is_full || (!waiting_.empty() && now - moved_at_ > stall_time)) state_ = State::behind;
  if (state_ != State::following) return false;
  append({frames});
  wake();
  return true;
}

bool Outbox::await_snapshot() {
  const std::scoped_lock lock(mutex_);
  state_ = waiting_bytes_ > backlog_limit_bytes ? State::behind : State::awaiting_snapshot;
  return state_ == State::awaiting_snapshot;
}

void Outbox::resume(const SharedFrames& hello, const SharedFrames& snapshot) {
  const std::scoped_lock lock(mutex_);
  append({hello});
  append({snapshot});
  snapshot_bytes_ = snapshot ? size_bytes(snapshot) : 0;
  release_results();
}

void Outbox::answer(std::string result) {
  SharedFrames frames = share_frames({std::move(result)});
  const std::scoped_lock lock(mutex_);
  if (state_ != State::following) return held_results_.push_back(std::move(frames));
  append({std::move(frames), true});
  wake();
}

void Outbox::close(StreamEnd end) {
  const std::scoped_lock lock(mutex_);
  end_ = end_.value_or(end);
  release_results();
}

bool Outbox::is_stalled(Clock::time_point now) const {
  const std::scoped_lock lock(mutex_);
  return !waiting_.empty() && now - moved_at_ > stall_time;
}

void Outbox::abandon(StreamEnd end) {
  const std::scoped_lock lock(mutex_);
  end_ = end_.value_or(end);
  waiting_.clear();
  next_frame_ = 0;
  waiting_bytes_ = 0;
  state_ = State::awaiting_snapshot;  // Which never comes, so no result is sent after half a message.
  wake();
}

Outbox::Taken Outbox::take() {
  const std::scoped_lock lock(mutex_);
  if (waiting_.empty()) {
    is_asleep_ = true;
    if (state_ != State::behind) return {};
    state_ = State::awaiting_snapshot;
    return {.needs_snapshot = true};
  }
  const auto& [frames, is_result] = waiting_.front();
  Frame frame = (*frames)[next_frame_++];
  waiting_bytes_ -= frame->text().size();
  if (next_frame_ == frames->size()) {
    open_requests_ -= is_result ? 1 : 0;
    next_frame_ = 0;
    waiting_.pop_front();
  }
  if (!waiting_.empty()) moved_at_ = Clock::now();
  return {.frame = std::move(frame)};
}

void Outbox::set_wake(Wake wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = std::move(wake);
}

void Outbox::open_request() {
  const std::scoped_lock lock(mutex_);
  ++open_requests_;
}

bool Outbox::saturated() const {
  const std::scoped_lock lock(mutex_);
  return open_requests_ >= open_request_limit;
}

std::optional<StreamEnd> Outbox::end() const {
  const std::scoped_lock lock(mutex_);
  return waiting_.empty() ? end_ : std::nullopt;
}

}  // namespace undercroft::hosting
