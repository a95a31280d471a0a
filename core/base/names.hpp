// Names that users give to species, states and the like. They match in any ASCII letter case.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "core/base/units.hpp"

namespace undercroft {

struct NameLess {
  using is_transparent = void;
  bool operator()(std::string_view left, std::string_view right) const;
};

// Ordered by name, so that the order of keys in a file has no effect.
template <class T>
using Named = std::map<std::string, T, NameLess>;

bool same_name(std::string_view left, std::string_view right);

// `unknown key "tiks"; did you mean "ticks"?`, or the choices when none is close.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> choices);

// The choice that is fewest typing slips away, or nothing when none is close.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> choices);

// FNV-1a. It stands for a name in saved state, where a position would shift when the rules gain another name.
constexpr u64 hash_of_name(std::string_view name) {
  u64 key = 0xcbf29ce484222325;
  for (const char letter : name) key = (key ^ static_cast<u8>(letter)) * 0x100000001b3;
  return key;
}

template <class... Text>
constexpr auto names(Text... text) {
  return std::array{std::string_view(text)...};
}

}  // namespace undercroft
