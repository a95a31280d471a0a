// Species as users name them: one name or a list, each a species, family.F, side.S, tag.T or my.RELATION.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

namespace undercroft {

using OneOrMore = std::variant<std::vector<std::string>, std::string>;
using Group = OneOrMore;

inline std::span<const std::string> items_of(const OneOrMore& given) {
  const auto* one = std::get_if<std::string>(&given);
  if (one == nullptr) return std::get<0>(given);
  return {one, one->empty() ? 0U : 1U};
}

}  // namespace undercroft
