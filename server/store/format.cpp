#include "server/store/format.hpp"

#include <array>
#include <ranges>
#include <stdexcept>

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>

namespace undercroft {
namespace {

constexpr int application_id = 0x55435246;  // "UCRF"

// The first makes format 1 of an empty database, the second makes format 2 of that, and so on. Once released, an entry
// never changes. Large values have tables of their own, since SQLite rewrites a whole row to change any of it.
constexpr std::array migrations = {R"(
  CREATE TABLE worlds (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, seed INTEGER NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL,
    digest TEXT NOT NULL, play_token TEXT NOT NULL, watch_token TEXT NOT NULL,
    tick INTEGER, commands INTEGER, engine INTEGER, running INTEGER, speed REAL, outcome TEXT);
  CREATE TABLE origins (world TEXT PRIMARY KEY REFERENCES worlds ON DELETE CASCADE, scenario BLOB NOT NULL);
  CREATE TABLE chronicles (world TEXT PRIMARY KEY REFERENCES worlds ON DELETE CASCADE, data BLOB NOT NULL);
  CREATE TABLE commands (
    world TEXT REFERENCES worlds ON DELETE CASCADE, number INTEGER, tick INTEGER NOT NULL, command TEXT NOT NULL,
    PRIMARY KEY (world, number)) WITHOUT ROWID;
  CREATE TABLE keyframes (
    world TEXT NOT NULL REFERENCES worlds ON DELETE CASCADE, tick INTEGER NOT NULL, commands INTEGER NOT NULL,
    engine INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (world, tick));
  CREATE TABLE answers (
    world TEXT NOT NULL REFERENCES worlds ON DELETE CASCADE, number INTEGER NOT NULL, key TEXT NOT NULL,
    digest TEXT NOT NULL, answer TEXT NOT NULL, PRIMARY KEY (world, number));
  CREATE TABLE scenarios (name TEXT PRIMARY KEY, blurb TEXT NOT NULL, document BLOB NOT NULL);
)",
                                   R"(
  CREATE TABLE stamp (data BLOB NOT NULL);
  ALTER TABLE worlds ADD COLUMN is_deleted INTEGER;
  ALTER TABLE worlds ADD COLUMN created TEXT;
  ALTER TABLE worlds ADD COLUMN parent TEXT;
  ALTER TABLE worlds ADD COLUMN hero_token TEXT;
  UPDATE worlds SET is_deleted = 0, hero_token = lower(hex(randomblob(16)));
)"};
constexpr int format_version = migrations.size();

}  // namespace

int read_format(SQLite::Database& connection) {
  const int version = connection.execAndGet("PRAGMA user_version").getInt();
  if (version == 0 && connection.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0) return 0;
  if (connection.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw std::runtime_error("its database belongs to some other program");
  }
  if (version > format_version) {
    throw std::runtime_error(
        fmt::format("it has format {}, written by a newer undercroft, and this one reads up to format {}; upgrade "
                    "undercroft, or pick another --data",
                    version, format_version));
  }
  return version;
}

void bring_up_to_date(SQLite::Database& connection) {
  const int version = read_format(connection);
  if (version == format_version) return;
  // Leaving the write-ahead log puts the new tables in the database file itself, where `check_log` looks for them.
  connection.exec(fmt::format("PRAGMA page_size = {}; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = DELETE;",
                              database_page_bytes));
  SQLite::Transaction transaction(connection);
  for (const char* migration : migrations | std::views::drop(version)) connection.exec(migration);
  connection.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", application_id, format_version));
  transaction.commit();
}

}  // namespace undercroft
