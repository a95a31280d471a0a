#include "server/host/history/idempotency_cache.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace undercroft::hosting {
namespace {

std::size_t size_of(const RememberedAnswer& entry) { return sizeof entry + entry.key.size() + entry.answer.size(); }

}  // namespace

Problem idempotency_key_reused() {
  return {.kind = Problem::Kind::conflict,
          .code = "idempotency_key_reused",
          .detail = "this Idempotency-Key came earlier with another request"};
}

IdempotencyCache::IdempotencyCache(std::vector<RememberedAnswer> stored)
    : answers_(std::make_move_iterator(stored.begin()), std::make_move_iterator(stored.end())) {
  for (const RememberedAnswer& entry : answers_) size_bytes_ += size_of(entry);
}

std::optional<OrProblem<std::string>> IdempotencyCache::recall(std::string_view key, std::string_view digest) const {
  const auto known = std::ranges::find(answers_, key, &RememberedAnswer::key);
  if (known == answers_.end()) return std::nullopt;
  if (known->digest != digest) return std::unexpected(idempotency_key_reused());
  if (known->answer.empty()) {
    return problem(Problem::Kind::conflict, "interrupted",
                   "the step with this Idempotency-Key was cut short; read the world's tick, and use a new key");
  }
  return known->answer;
}

const RememberedAnswer& IdempotencyCache::remember(const std::string& key, const std::string& digest,
                                                   std::string answer) {
  if (const auto begun = std::ranges::find(answers_, key, &RememberedAnswer::key); begun != answers_.end()) {
    size_bytes_ += answer.size() - begun->answer.size();
    begun->answer = std::move(answer);
    return *begun;
  }
  const i64 number = answers_.empty() ? 0 : answers_.back().number + 1;
  if (std::ssize(answers_) >= remembered_answers) {
    size_bytes_ -= size_of(answers_.front());
    answers_.pop_front();
  }
  answers_.push_back({number, key, digest, std::move(answer)});
  size_bytes_ += size_of(answers_.back());
  return answers_.back();
}

}  // namespace undercroft::hosting
