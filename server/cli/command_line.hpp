// Parses the program's arguments and runs the subcommand that they name.
#pragma once

#include <span>

#include "server/cli/subcommand.hpp"

namespace undercroft {

ExitStatus run_command_line(std::span<const Subcommand> subcommands, std::span<const char* const> typed);

}  // namespace undercroft
