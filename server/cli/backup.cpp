#include <cstdio>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "server/batch/output_file.hpp"
#include "server/cli/data_option.hpp"
#include "server/cli/output.hpp"
#include "server/cli/subcommands.hpp"
#include "server/store/data_folder.hpp"

namespace undercroft {
namespace {

struct BackupArguments {
  std::string data;
  std::string folder;
};

ExitStatus back_up(const BackupArguments& arguments) {
  const std::filesystem::path data = data_folder_or_default(arguments.data);
  if (!std::filesystem::exists(data / database_file)) {
    throw BadInput(fmt::format("{}: it is not a data folder; give the server's with --data", data.string()));
  }
  OutputFolder backup(arguments.folder);
  try {
    backup.add(fmt::format("{}-journal", database_file));
    copy_database(data, backup.add(database_file));
    if (std::filesystem::exists(data / token_file))
      std::filesystem::copy_file(data / token_file, backup.add(token_file));
    backup.finish();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("cannot back up {} to {}: {}", data.string(), arguments.folder, error.what()));
  }
  fmt::print(stderr, "Backed up {}. To restore: undercroft serve --data {}\n", data.string(),
             shell_word(arguments.folder));
  return ExitStatus::fine;
}

}  // namespace

Subcommand backup_subcommand() {
  const auto arguments = std::make_shared<BackupArguments>();
  return {.name = "backup",
          .summary = "Copy the data folder, even while a server uses it",
          .options = {{"FOLDER", &arguments->folder, "A new or empty folder for the copy", "", true},
                      data_option(arguments->data)},
          .run = [arguments] { return back_up(*arguments); }};
}

}  // namespace undercroft
