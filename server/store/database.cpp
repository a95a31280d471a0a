#include "server/store/database.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include <SQLiteCpp/Column.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>

namespace undercroft {
namespace {

constexpr int application_id = 0x55435246;  // "UCRF"
constexpr int format_version = 1;
constexpr int busy_timeout_ms = 5000;
constexpr std::uint64_t page_bytes = 4096;

// Large values have tables of their own, since SQLite rewrites a whole row to change any of it.
constexpr const char* schema = R"(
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
)";

struct Blob {
  const std::string& bytes;
};

void bind_value(SQLite::Statement& statement, int index, const auto& value) { statement.bind(index, value); }

void bind_value(SQLite::Statement& statement, int index, const Blob& blob) {
  statement.bindNoCopy(index, blob.bytes.data(), static_cast<int>(blob.bytes.size()));
}

}  // namespace

// One use of a prepared statement. A statement that is not reset would pin the write-ahead log.
class Database::Query {
 public:
  explicit Query(SQLite::Statement& statement) : statement_(statement) {}
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { statement_.tryReset(); }

  int run() { return statement_.exec(); }
  bool next() { return statement_.executeStep(); }

  void expect_row(std::string_view what) {
    if (!next()) {
      throw std::runtime_error(fmt::format("{} is missing", what));
    }
  }

  [[nodiscard]] std::int64_t integer(auto column) const { return statement_.getColumn(column).getInt64(); }
  [[nodiscard]] std::string text(const char* column) const { return statement_.getColumn(column).getString(); }

  [[nodiscard]] WorldProgress progress() const {
    return {.tick = integer("tick"),
            .commands = integer("commands"),
            .engine = integer("engine"),
            .running = integer("running") != 0,
            .speed = statement_.getColumn("speed").getDouble(),
            .outcome = text("outcome")};
  }

 private:
  SQLite::Statement& statement_;
};

template <class... Values>
Database::Query Database::query(const char* sql, const Values&... values) {
  SQLite::Statement& statement = prepared_.try_emplace(sql, connection_, sql).first->second;
  [[maybe_unused]] int index = 0;
  (bind_value(statement, ++index, values), ...);
  return Query(statement);
}

Database::Database(const std::filesystem::path& file, std::uint64_t max_bytes)
    : connection_(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX, busy_timeout_ms) {
  check_format();
  // In WAL mode only FULL syncs at each commit. Debian's build zeroes what is deleted, which takes space to do.
  connection_.exec(fmt::format(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST;"
      "PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 256; PRAGMA journal_size_limit = 2097152;"
      "PRAGMA max_page_count = {};",
      std::clamp<std::uint64_t>(max_bytes / page_bytes, 1, INT32_MAX)));
}

void Database::check_format() {
  const int version = connection_.execAndGet("PRAGMA user_version").getInt();
  if (version == 0 && connection_.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0) {
    connection_.exec(fmt::format("PRAGMA page_size = {}; PRAGMA auto_vacuum = INCREMENTAL;", page_bytes));
    SQLite::Transaction transaction(connection_);
    connection_.exec(schema);
    connection_.exec(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", application_id, format_version));
    transaction.commit();
  } else if (connection_.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw std::runtime_error("its database belongs to some other program");
  } else if (version > format_version) {
    throw std::runtime_error(
        fmt::format("it has format {}, written by a newer undercroft, and this one reads up to format {}; upgrade "
                    "undercroft, or pick another --data",
                    version, format_version));
  }
}

std::int64_t Database::page_count(const char* pragma) {
  Query pages = query(pragma);
  pages.expect_row("a count of pages");
  return pages.integer(0);
}

std::uint64_t Database::size_bytes() {
  return (page_count("PRAGMA page_count") - page_count("PRAGMA freelist_count")) * page_bytes;
}

void Database::insert_world(const WorldIdentity& identity, const std::string& scenario) {
  query(
      "INSERT INTO worlds (id, name, seed, width, height, digest, play_token, watch_token) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      identity.id, identity.name, identity.seed, identity.width, identity.height, identity.digest, identity.play_token,
      identity.watch_token)
      .run();
  query("INSERT INTO origins VALUES (?, ?)", identity.id, Blob{scenario}).run();
}

void Database::remember(const std::string& id, const RememberedAnswer& answer) {
  query("REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", id, answer.number, answer.key, answer.digest, answer.answer)
      .run();
  query("DELETE FROM answers WHERE world = ? AND number <= ?", id, answer.number - remembered_answers).run();
}

void Database::update_world(const std::string& id, const WorldUpdate& update) {
  if (update.identity) {
    insert_world(*update.identity, update.scenario);
  }
  const WorldProgress& progress = update.progress;
  query("UPDATE worlds SET tick = ?, commands = ?, engine = ?, running = ?, speed = ?, outcome = ? WHERE id = ?",
        progress.tick, progress.commands, progress.engine, progress.running ? 1 : 0, progress.speed, progress.outcome,
        id)
      .run();
  std::int64_t number = progress.commands - std::ssize(update.commands);
  for (const LoggedCommand& command : update.commands) {
    query("INSERT INTO commands VALUES (?, ?, ?, ?)", id, number++, command.tick, command.json).run();
  }
  for (const std::int64_t tick : update.dropped_keyframe_ticks) {
    query("DELETE FROM keyframes WHERE world = ? AND tick = ?", id, tick).run();
  }
  for (const PackedKeyframe& keyframe : update.keyframes) {
    query("REPLACE INTO keyframes VALUES (?, ?, ?, ?, ?)", id, keyframe.tick, keyframe.commands, keyframe.engine,
          Blob{*keyframe.bytes})
        .run();
  }
  if (update.chronicle) {
    query("REPLACE INTO chronicles VALUES (?, ?)", id, Blob{*update.chronicle}).run();
  }
  for (const RememberedAnswer& answer : update.answers) {
    remember(id, answer);
  }
}

void Database::erase_world(const std::string& id) { query("DELETE FROM worlds WHERE id = ?", id).run(); }

// A bounded amount at a time, since other writes wait meanwhile. Free pages that stay are used again.
void Database::give_back_space() {
  constexpr std::int64_t pages_worth_a_sync = 256;
  try {
    if (page_count("PRAGMA freelist_count") >= pages_worth_a_sync) connection_.exec("PRAGMA incremental_vacuum(8192)");
  } catch (const SQLite::Exception&) {
    return;  // Moving pages takes room in the log, which a full disk lacks.
  }
}

std::vector<WorldRecord> Database::worlds() {
  std::vector<WorldRecord> records;
  for (Query row = query("SELECT * FROM worlds"); row.next();) {
    records.push_back({.identity = {.id = row.text("id"),
                                    .name = row.text("name"),
                                    .seed = row.integer("seed"),
                                    .width = static_cast<std::int32_t>(row.integer("width")),
                                    .height = static_cast<std::int32_t>(row.integer("height")),
                                    .digest = row.text("digest"),
                                    .play_token = row.text("play_token"),
                                    .watch_token = row.text("watch_token")},
                       .progress = row.progress()});
  }
  return records;
}

StoredWorld Database::world(const std::string& id) {
  Query head = query(
      "SELECT * FROM worlds JOIN origins ON origins.world = id LEFT JOIN chronicles ON chronicles.world = id "
      "WHERE id = ?",
      id);
  head.expect_row("its scenario");
  StoredWorld stored{.progress = head.progress()};
  Recording& recording = stored.recording;
  recording.engine = stored.progress.engine;
  recording.tick = stored.progress.tick;
  recording.scenario = head.text("scenario");
  recording.chronicle = head.text("data");
  for (Query row = query("SELECT tick, command FROM commands WHERE world = ? ORDER BY number", id); row.next();) {
    recording.log.push_back({.tick = row.integer("tick"), .json = row.text("command")});
  }
  if (std::ssize(recording.log) != stored.progress.commands) {
    throw std::runtime_error(
        fmt::format("its log holds {} commands of {}", recording.log.size(), stored.progress.commands));
  }
  for (Query row = query(
           "SELECT tick, commands, engine, length(data) AS size FROM keyframes WHERE world = ? ORDER BY tick", id);
       row.next();) {
    recording.keyframes.push_back({.tick = row.integer("tick"),
                                   .commands = row.integer("commands"),
                                   .engine = row.integer("engine"),
                                   .size_bytes = row.integer("size")});
  }
  for (Query row = query("SELECT * FROM answers WHERE world = ? ORDER BY number", id); row.next();) {
    stored.answers.push_back({.number = row.integer("number"),
                              .key = row.text("key"),
                              .digest = row.text("digest"),
                              .answer = row.text("answer")});
  }
  return stored;
}

std::string Database::keyframe(const std::string& id, std::int64_t tick) {
  Query row = query("SELECT data FROM keyframes WHERE world = ? AND tick = ?", id, tick);
  row.expect_row("a keyframe");
  return row.text("data");
}

void Database::save_scenario(const ScenarioEntry& entry, const std::string& document) {
  query("INSERT INTO scenarios VALUES (?, ?, ?)", entry.name, entry.blurb, Blob{document}).run();
}

bool Database::erase_scenario(const std::string& name) {
  return query("DELETE FROM scenarios WHERE name = ?", name).run() > 0;
}

std::vector<ScenarioEntry> Database::scenarios() {
  std::vector<ScenarioEntry> entries;
  for (Query row = query("SELECT name, blurb FROM scenarios ORDER BY name"); row.next();) {
    entries.push_back({.name = row.text("name"), .blurb = row.text("blurb")});
  }
  return entries;
}

std::optional<std::string> Database::scenario(const std::string& name) {
  Query row = query("SELECT document FROM scenarios WHERE name = ?", name);
  return row.next() ? std::optional(row.text("document")) : std::nullopt;
}

}  // namespace undercroft
