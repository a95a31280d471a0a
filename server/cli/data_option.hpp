// The option that says where the data folder is, which `serve` and `backup` share.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "server/cli/server_address.hpp"

namespace undercroft {

inline Option data_option(std::string& folder) {
  return server_option({"--data", &folder, "Where worlds are kept (default: ~/.local/share/undercroft)", "DIR"});
}

inline std::filesystem::path data_folder_or_default(const std::string& given) {
  if (!given.empty()) return given;
  const char* const xdg = std::getenv("XDG_DATA_HOME");
  if (xdg != nullptr && *xdg == '/') return std::filesystem::path(xdg) / "undercroft";
  const char* const home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') throw BadInput("there is no home folder to keep worlds in; give --data");
  return std::filesystem::path(home) / ".local/share/undercroft";
}

}  // namespace undercroft
