#include "server/store/data_folder.hpp"

#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>

#include <SQLiteCpp/Statement.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/format.hpp"
#include "server/store/write_ahead_log.hpp"

namespace undercroft {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr const char* lock_file = "lock";
// Room for the write-ahead log of a deletion.
constexpr off_t reserve_bytes = off_t{1536} * 1024;

// The folder holds tokens, so a file that this makes is the user's alone.
File open_file(const fs::path& file, int flags) {
  File opened(::fdopen(::open(file.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR), "r"), std::fclose);
  if (!opened) throw std::system_error(errno, std::generic_category(), "cannot write " + file.filename().string());
  return opened;
}

File open_private(const fs::path& file) { return open_file(file, O_RDWR | O_CREAT); }

// Null if another process has the lock.
File try_lock(const fs::path& folder, int flags) {
  File lock = open_file(folder / lock_file, flags);
  if (::flock(::fileno(lock.get()), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) throw std::system_error(errno, std::generic_category(), "cannot lock it");
  return {nullptr, std::fclose};
}

File make_and_lock(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot make it");
  File lock = try_lock(folder, O_RDWR | O_CREAT);
  if (!lock) {
    throw std::runtime_error("it is in use by another undercroft server; stop that one, or pick another --data");
  }
  return lock;
}

}  // namespace

void copy_database(const fs::path& folder, const fs::path& new_file) {
  constexpr int busy_timeout_ms = 5000;
  std::signal(SIGXFSZ, SIG_IGN);
  // A server that is running has checked the log already.
  if (!fs::exists(folder / lock_file) || try_lock(folder, O_RDONLY)) check_log(folder / database_file);
  SQLite::Database source((folder / database_file).string(), SQLite::OPEN_READWRITE, busy_timeout_ms);
  read_format(source);
  // This reads in one transaction. SQLite's backup API starts again at each commit, so on a busy server it never ends.
  SQLite::Statement copy(source, "VACUUM INTO ?");
  copy.bind(1, new_file.string());
  copy.exec();
}

DataFolder::DataFolder(fs::path path) : path_(std::move(path)), lock_(make_and_lock(path_)) {
  std::signal(SIGXFSZ, SIG_IGN);  // A cap on file size is then a full disk, not the end of the process.
  release_reserve();              // Opening the database takes a little room too.
  if (fs::exists(database())) {
    check_log(database());
  } else {
    open_private(database());
  }
}

// The lock file doubles as the reserve. A disk too full to grant it is still worth serving from.
void DataFolder::hold_reserve() const {
  if (::posix_fallocate(::fileno(lock_.get()), 0, reserve_bytes) != 0) release_reserve();
}

void DataFolder::release_reserve() const { std::ignore = ::ftruncate(::fileno(lock_.get()), 0); }

}  // namespace undercroft
