// Stored or uploaded history that does not hold together. It can come to light at any depth of a replay, so it throws.
#pragma once

#include <expected>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/mistake.hpp"
#include "proto/json/parse.hpp"
#include "proto/keyframe/compression.hpp"

namespace undercroft {

class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A replay may still be able to start from an earlier one.
class DamagedKeyframe : public Damaged {
 public:
  using Damaged::Damaged;
};

template <class Error = Damaged, class T>
T value_or_damaged(std::string_view what, std::expected<T, Mistakes> result) {
  if (result) return std::move(*result);
  const Mistake& first = result.error().front();
  throw Error(std::string(what) + ": " + (first.pointer.empty() ? "" : first.pointer + ": ") + first.message);
}

inline std::string unpack_text(std::string_view what, std::string_view packed,
                               std::size_t max_bytes = limits::document_bytes) {
  auto text = decompress(packed, max_bytes);
  if (!text) throw Damaged(std::string(what) + ": " + text.error());
  return std::move(*text);
}

}  // namespace undercroft
