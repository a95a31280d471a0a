// What subcommands print for people.
#pragma once

#include <string>
#include <string_view>

#include "core/base/mistake.hpp"

namespace undercroft {

void print_warnings(const Mistakes& warnings, std::string_view file);

// One word of a command, as it can be pasted into a shell.
std::string shell_word(std::string_view word);

}  // namespace undercroft
