#include <cstdio>
#include <exception>
#include <vector>

#include "server/batch/signals.hpp"
#include "server/cli/command_line.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

// In the order of `undercroft --help`.
std::vector<Subcommand> subcommands() {
  return {
      serve_subcommand(),  run_subcommand(),     test_subcommand(),    validate_subcommand(), import_subcommand(),
      view_subcommand(),   diff_subcommand(),    shrink_subcommand(),  sweep_subcommand(),    merge_subcommand(),
      report_subcommand(), explain_subcommand(), compare_subcommand(), tune_subcommand(),     list_subcommand(),
      init_subcommand(),   rules_subcommand(),   schema_subcommand(),  backup_subcommand(),   healthcheck_subcommand(),
  };
}

ExitStatus complain(const std::exception& error, ExitStatus status) {
  std::fprintf(stderr, "%s\n", error.what());
  return status;
}

ExitStatus run_program(std::span<const char* const> arguments) {
  exit_on_signals();
  try {
    const ExitStatus status = run_command_line(subcommands(), arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw std::runtime_error("cannot write to stdout");
    return status;
  } catch (const BadInput& error) {
    return complain(error, ExitStatus::bad_input);
  } catch (const std::exception& error) {
    return complain(error, ExitStatus::broken);
  }
}

}  // namespace
}  // namespace undercroft

int main(int count, char** arguments) {
  return static_cast<int>(undercroft::run_program({arguments, static_cast<std::size_t>(count)}));
}
