// Every subcommand. Each is defined in the file of its name, and listed in main.cpp.
#pragma once

#include "server/cli/subcommand.hpp"

namespace undercroft {

Subcommand serve_subcommand();
Subcommand run_subcommand();
Subcommand test_subcommand();
Subcommand validate_subcommand();
Subcommand import_subcommand();
Subcommand view_subcommand();
Subcommand diff_subcommand();
Subcommand shrink_subcommand();
Subcommand sweep_subcommand();
Subcommand merge_subcommand();
Subcommand report_subcommand();
Subcommand explain_subcommand();
Subcommand compare_subcommand();
Subcommand tune_subcommand();
Subcommand list_subcommand();
Subcommand init_subcommand();
Subcommand rules_subcommand();
Subcommand schema_subcommand();
Subcommand backup_subcommand();
Subcommand healthcheck_subcommand();

}  // namespace undercroft
