// Ties SQLite's write-ahead log to the database file that it was written for.
//
// After a crash, the log holds commits that the file lacks. SQLite applies it to whatever file it finds beside it, so a
// backup that was copied over the database would be corrupted. To tell the two cases apart, each commit gives the
// database a new random stamp, and records the one before it. A file's own log therefore names the file's stamp.
#pragma once

#include <filesystem>

#include <SQLiteCpp/Database.h>

namespace undercroft {

// Gives a database that has no log yet a stamp of its own, which no original that it was copied from shares.
void start_stamps(SQLite::Database& connection);

// Part of every commit.
extern const char* const next_stamp_sql;

// Throws std::runtime_error, with advice, if the log beside the database belongs to another. It changes neither file.
// Nobody may have the database open.
void check_log(const std::filesystem::path& database);

}  // namespace undercroft
