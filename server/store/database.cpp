#include "server/store/database.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include <SQLiteCpp/Column.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "server/store/format.hpp"
#include "server/store/write_ahead_log.hpp"

namespace undercroft {
namespace {

constexpr int busy_timeout_ms = 5000;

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
  bring_up_to_date(connection_);
  if (connection_.execAndGet("PRAGMA journal_mode").getString() != "wal") start_stamps(connection_);
  // In WAL mode only FULL syncs at each commit. Debian's build zeroes what is deleted, which takes space to do.
  connection_.exec(fmt::format(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST;"
      "PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 256; PRAGMA journal_size_limit = 2097152;"
      "PRAGMA max_page_count = {};",
      std::clamp<std::uint64_t>(max_bytes / database_page_bytes, 1, INT32_MAX)));
  int growth_bytes = database_page_bytes;  // Until this is set, SQLite ignores `make_room_in_file`.
  sqlite3_file_control(connection_.getHandle(), "main", SQLITE_FCNTL_CHUNK_SIZE, &growth_bytes);
}

void Database::write(const std::function<void()>& changes) {
  SQLite::Transaction transaction(connection_, SQLite::TransactionBehavior::IMMEDIATE);
  changes();
  query(next_stamp_sql).run();
  make_room_in_file();
  transaction.commit();
}

// A commit goes to the write-ahead log, and to the database file only later. If the disk filled up in between, the log
// could never be emptied, and nothing more could be written, not even a deletion.
void Database::make_room_in_file() {
  sqlite3_int64 bytes = page_count("PRAGMA page_count") * database_page_bytes;
  if (sqlite3_file_control(connection_.getHandle(), "main", SQLITE_FCNTL_SIZE_HINT, &bytes) != SQLITE_OK) {
    throw SQLite::Exception("the database cannot grow", SQLITE_FULL);
  }
}

std::int64_t Database::page_count(const char* pragma) {
  Query pages = query(pragma);
  pages.expect_row("a count of pages");
  return pages.integer(0);
}

std::uint64_t Database::size_bytes() {
  return (page_count("PRAGMA page_count") - page_count("PRAGMA freelist_count")) * database_page_bytes;
}

void Database::insert_world(const WorldIdentity& identity, const std::string& scenario) {
  query("DELETE FROM worlds WHERE id = ? AND is_deleted", identity.id).run();
  query(
      "INSERT INTO worlds (id, name, seed, width, height, digest, play_token, hero_token, watch_token, created, "
      "parent, is_deleted) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
      identity.id, identity.name, identity.seed, identity.width, identity.height, identity.digest, identity.play_token,
      identity.hero_token, identity.watch_token, identity.created, identity.parent)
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

void Database::rename_world(const std::string& id, const std::string& name) {
  query("UPDATE worlds SET name = ? WHERE id = ?", name, id).run();
}

void Database::erase_world(const std::string& id) { query("UPDATE worlds SET is_deleted = 1 WHERE id = ?", id).run(); }

std::optional<std::string> Database::a_deleted_world() {
  Query row = query("SELECT id FROM worlds WHERE is_deleted LIMIT 1");
  return row.next() ? std::optional(row.text("id")) : std::nullopt;
}

// Fewer free pages than this are not worth a sync. They stay in the file, and are used again.
bool Database::has_garbage() { return a_deleted_world() || page_count("PRAGMA freelist_count") >= 256; }

void Database::collect_garbage(int batch) {
  const std::optional<std::string> id = a_deleted_world();
  if (!id) {
    connection_.exec(fmt::format("PRAGMA incremental_vacuum({})", batch));
    return;
  }
  int left = batch;
  for (const char* sql :
       {"DELETE FROM commands WHERE world = ?1 AND number IN (SELECT number FROM commands WHERE world = ?1 LIMIT ?2)",
        "DELETE FROM answers WHERE rowid IN (SELECT rowid FROM answers WHERE world = ?1 LIMIT ?2)",
        "DELETE FROM keyframes WHERE rowid IN (SELECT rowid FROM keyframes WHERE world = ?1 LIMIT ?2)"}) {
    left -= query(sql, *id, left).run();
  }
  if (left > 0) query("DELETE FROM worlds WHERE id = ?", *id).run();
}

std::vector<WorldRecord> Database::worlds() {
  std::vector<WorldRecord> records;
  for (Query row = query("SELECT * FROM worlds WHERE NOT is_deleted"); row.next();) {
    records.push_back({.identity = {.id = row.text("id"),
                                    .name = row.text("name"),
                                    .seed = row.integer("seed"),
                                    .width = static_cast<std::int32_t>(row.integer("width")),
                                    .height = static_cast<std::int32_t>(row.integer("height")),
                                    .digest = row.text("digest"),
                                    .play_token = row.text("play_token"),
                                    .hero_token = row.text("hero_token"),
                                    .watch_token = row.text("watch_token"),
                                    .created = row.text("created"),
                                    .parent = row.text("parent")},
                       .progress = row.progress()});
  }
  return records;
}

StoredWorld Database::world(const std::string& id) {
  Query head = query(
      "SELECT * FROM worlds JOIN origins ON origins.world = id LEFT JOIN chronicles ON chronicles.world = id "
      "WHERE id = ? AND NOT is_deleted",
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
