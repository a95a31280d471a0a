// A level's files, as they are sent to be made into a scenario, and what comes back.
#pragma once

#include <string>
#include <vector>

#include "core/base/fields.hpp"
#include "core/base/limits.hpp"
#include "proto/json/parse.hpp"

namespace undercroft {

inline constexpr std::size_t max_import_files = 1000;

struct LevelFile {
  std::string name;
  std::string text;

  static constexpr auto fields() {
    return field_table(field("name", &LevelFile::name, "Its path from the level's folder, or only the last part of it")
                           .at_most(limits::text_bytes)
                           .required(),
                       field("text", &LevelFile::text).at_most(limits::document_bytes).required());
  }
};

struct ImportRequest {
  std::vector<LevelFile> files;
  std::string level;
  std::string walls;
  std::string mapping;

  static constexpr auto fields() {
    using I = ImportRequest;
    return field_table(
        field("files", &I::files, "Each with `name` and `text`: the level first, then any files that it refers to")
            .at_most(max_import_files)
            .required(),
        field("level", &I::level, "Which level of a project").at_most(limits::text_bytes),
        field("walls", &I::walls, "The layer whose cells are soil. `LAYER:1,2` takes only those tiles or values")
            .at_most(limits::text_bytes),
        field("mapping", &I::mapping, "The text of a mapping file, which says what entities become")
            .at_most(limits::document_bytes));
  }
};

struct ImportAnswer {
  std::string scenario;
  std::vector<std::string> notes;

  static constexpr auto fields() {
    return field_table(field("scenario", &ImportAnswer::scenario, "The text of a scenario file"),
                       field("notes", &ImportAnswer::notes, "What was left out, and the scenario's warnings"));
  }
};

}  // namespace undercroft
