// Random JSON input for the property tests, drawn from a grammar.
#pragma once

#include <string>

#include "core/base/random.hpp"

namespace undercroft {

// The maps that the commands are meant for.
inline constexpr i32 random_map_width = 10;
inline constexpr i32 random_map_height = 7;

// Replaces each $symbol of the grammar in random_input.cpp, such as $command or $patch, with one of its forms.
// Most results are valid input.
std::string expand(std::string_view text, Random& random);

}  // namespace undercroft
