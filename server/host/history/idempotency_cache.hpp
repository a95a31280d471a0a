// The answers to a world's latest requests that came with an idempotency key.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/messages/problem.hpp"
#include "server/store/records.hpp"

namespace undercroft::hosting {

Problem idempotency_key_reused();

class IdempotencyCache {
 public:
  explicit IdempotencyCache(std::vector<RememberedAnswer> stored);

  // What to tell a retry. None for a key that is new.
  [[nodiscard]] std::optional<OrProblem<std::string>> recall(std::string_view key, std::string_view digest) const;
  // An empty answer stands for a request that has begun to change the world and is not through.
  const RememberedAnswer& remember(const std::string& key, const std::string& digest, std::string answer);
  [[nodiscard]] std::vector<RememberedAnswer> all() const { return {answers_.begin(), answers_.end()}; }
  [[nodiscard]] std::size_t size_bytes() const { return size_bytes_; }

 private:
  std::deque<RememberedAnswer> answers_;
  std::size_t size_bytes_ = 0;
};

}  // namespace undercroft::hosting
