// Makes a scenario of a level from LDtk or Tiled, or of a Moving AI map. It opens no file itself.
#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "server/levels/level.hpp"

namespace undercroft::levels {

struct ImportOptions {
  std::string name;     // For a level that has none of its own.
  std::string level;    // Which of an LDtk project's.
  std::string walls;    // LAYER, or LAYER:VALUE,VALUE...
  std::string mapping;  // The text of a mapping file.
  FileReader read_file;
};

struct Imported {
  std::string scenario;            // Laid out for people, and known to be valid.
  std::vector<std::string> notes;  // What was left out, and the scenario's warnings.
};

// The format is told from the text. A failure is in words for the user.
std::expected<Imported, std::string> import_level(std::string_view text, const ImportOptions& options);

}  // namespace undercroft::levels
