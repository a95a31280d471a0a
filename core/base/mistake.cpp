#include "core/base/mistake.hpp"

#include <utility>

#include "core/base/limits.hpp"

namespace undercroft {

JsonPath JsonPath::operator/(std::string_view key) const {
  JsonPath inner = *this;
  inner.pointer_ += '/';
  for (const char letter : key) {
    if (letter == '~' || letter == '/') {
      inner.pointer_ += letter == '~' ? "~0" : "~1";
    } else {
      inner.pointer_ += letter;
    }
  }
  return inner;
}

void JsonPath::report(std::string message) const {
  if (!is_full()) mistakes_->push_back({pointer_, std::move(message)});
}

bool JsonPath::is_full() const { return mistakes_->size() >= limits::mistakes; }

}  // namespace undercroft
