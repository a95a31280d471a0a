// Bad input, as a value that says where it is and what to do.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/fields.hpp"

namespace undercroft {

struct Mistake {
  std::string pointer;
  std::string message;

  bool operator==(const Mistake&) const = default;
  static constexpr auto fields() {
    return field_table(field("pointer", &Mistake::pointer, "The place, as a JSON pointer").required(),
                       field("message", &Mistake::message, "What is wrong there").required());
  }
};

using Mistakes = std::vector<Mistake>;

// A place in a document, and the list that mistakes found there go to: `(place / "rows" / 4).report("...")`.
class JsonPath {
 public:
  explicit JsonPath(Mistakes& mistakes, std::string pointer = {})
      : mistakes_(&mistakes), pointer_(std::move(pointer)) {}

  JsonPath operator/(std::string_view key) const;
  JsonPath operator/(std::size_t index) const { return *this / std::to_string(index); }

  // Mistakes past the limit are dropped.
  void report(std::string message) const;
  [[nodiscard]] bool is_full() const;
  [[nodiscard]] const std::string& pointer() const { return pointer_; }

 private:
  Mistakes* mistakes_;
  std::string pointer_;
};

}  // namespace undercroft
