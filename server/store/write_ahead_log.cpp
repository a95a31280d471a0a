#include "server/store/write_ahead_log.hpp"

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#include "server/store/format.hpp"

namespace undercroft {

// The table's one row ends its page with a label, the stamp before, and the present stamp. Its size never changes.
const char* const next_stamp_sql =
    "UPDATE stamp SET data = CAST('undercroft stamp' || substr(data, -16) || hex(randomblob(8)) AS BLOB)";

namespace {

constexpr std::string_view label = "undercroft stamp";
constexpr std::size_t stamp_bytes = 16;

// SQLite has no call that reads a log apart from its database. The layouts are those of sqlite.org/fileformat.html.
constexpr std::size_t log_header_bytes = 32;
constexpr std::size_t frame_header_bytes = 24;
constexpr std::size_t log_salt_offset = 16;
constexpr std::size_t frame_salt_offset = 8;
constexpr std::size_t salt_bytes = 8;
constexpr std::size_t journal_mode_offset = 18;
constexpr std::string_view wal_journal_mode = "\2";

// Empty if the file ends first.
std::string read_at(std::ifstream& file, std::size_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size));
  return file ? bytes : "";
}

// Whether the log's stamps name the database's. No answer if it has none.
std::optional<bool> stamps_agree(std::ifstream& log, std::ifstream& database) {
  constexpr std::size_t frame_bytes = frame_header_bytes + database_page_bytes;
  const std::string salt = read_at(log, log_salt_offset, salt_bytes);
  std::optional<bool> agree;
  for (std::size_t offset = log_header_bytes; agree != true; offset += frame_bytes) {
    const std::string frame = read_at(log, offset, frame_bytes);
    // Frames with another salt are left over from before the log was last emptied.
    if (frame.empty() || frame.substr(frame_salt_offset, salt_bytes) != salt) break;
    const std::string row = frame.substr(frame_bytes - label.size() - (2 * stamp_bytes));
    if (!row.starts_with(label)) continue;
    const std::size_t page = boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(frame.data()));
    const std::string stamp = read_at(database, (page * database_page_bytes) - stamp_bytes, stamp_bytes);
    agree = stamp == row.substr(label.size(), stamp_bytes) || stamp == row.substr(label.size() + stamp_bytes);
  }
  return agree;
}

// A connection that cannot write reads through the log, and leaves it unapplied.
bool is_sound_with_log(const std::filesystem::path& database) {
  try {
    return SQLite::Database(database.string()).execAndGet("PRAGMA integrity_check(1)").getString() == "ok";
  } catch (const SQLite::Exception&) {
    return false;
  }
}

}  // namespace

void start_stamps(SQLite::Database& connection) {
  connection.exec("REPLACE INTO stamp (rowid, data) VALUES (1, CAST(hex(randomblob(24)) AS BLOB))");
}

void check_log(const std::filesystem::path& database) {
  const std::string name = database.string();
  std::ifstream log(name + "-wal", std::ios::binary);
  std::ifstream file(name, std::ios::binary);
  if (read_at(log, log_header_bytes, frame_header_bytes).empty()) return;
  if (read_at(file, journal_mode_offset, 1) == wal_journal_mode) {
    // Format 1 has no stamps, so there only a look at every page can tell.
    const std::optional<bool> agree = stamps_agree(log, file);
    if (agree ? *agree : is_sound_with_log(database)) return;
  }
  throw std::runtime_error(fmt::format(
      "{0}-wal was written for another copy of {0}, and would corrupt this one. If you have copied a backup here, "
      "delete {0}-wal and {0}-shm, which hold changes to the database that it replaced",
      database.filename().string()));
}

}  // namespace undercroft
