#include "server/batch/output_file.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/names.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/source.hpp"
#include "proto/recording/recording.hpp"
#include "server/batch/bad_input.hpp"

namespace undercroft {
namespace {

namespace fs = std::filesystem;

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void refuse_place(const fs::path& path, std::string_view why) {
  throw BadInput(printable(fmt::format("{}: {}", path.string(), why)));
}

[[noreturn]] void refuse_for_errno(const fs::path& path) {
  refuse_place(path, "cannot write it: " + std::generic_category().message(errno));
}

std::string start_of_file(const fs::path& path, std::size_t most_bytes) {
  std::string text(std::min<std::uintmax_t>(most_bytes, fs::file_size(path)), '\0');
  std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text));
  return text;
}

bool is_json_with_key(const fs::path& path, std::string_view key) {
  const auto document = parse_json(start_of_file(path, limits::document_bytes));
  return document && document->find(key) != nullptr;
}

bool is_of_kind(const fs::path& path, FileKind kind) {
  constexpr std::size_t telling_bytes = 4096;
  const std::string start = start_of_file(path, telling_bytes);
  const std::string_view first_line = std::string_view(start).substr(0, start.find('\n'));
  switch (kind) {
    case FileKind::scenario:
      return is_json_with_key(path, "map");
    case FileKind::recording:
      return is_recording(start);
    case FileKind::events:
      return first_line.starts_with(R"({"tick":)") && first_line.contains(R"(,"type":")");
    case FileKind::metrics:
      return first_line.starts_with("tick,actions,");
    case FileKind::junit:
      return start.starts_with('<') && start.contains("<testsuite");
    case FileKind::sweep_manifest:
      return is_json_with_key(path, "fingerprint");
    case FileKind::sweep_table:
      return first_line.contains("seed,outcome,hash") || first_line.contains("seed,metric,ticks");
    case FileKind::sweep_report:
      return same_name(first_line, "<!doctype html>");
  }
  std::unreachable();
}

// Renaming over /dev/stdout would cut the program off from the file that the shell opened for it.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const std::string& name = path.native();
  return fs::is_other(path, ignored) || name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
         name.starts_with("/proc/self/fd/");
}

// The last link may point to a file that is not there yet.
fs::path follow_links(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (error) refuse_place(path, "cannot write it: " + error.message());
  if (fs::is_symlink(target, error)) return follow_links(target.parent_path() / fs::read_symlink(target));
  return target;
}

// Hidden, so that `undercroft test` passes over one that a crash has left.
fs::path draft_beside(const fs::path& target) {
  return target.parent_path() / fmt::format(".undercroft-{:08x}.part", std::random_device()());
}

bool same_file(const std::string& left, const std::string& right) {
  std::error_code ignored;
  if (fs::exists(left, ignored)) return fs::is_regular_file(left, ignored) && fs::equivalent(left, right, ignored);
  return fs::absolute(left).lexically_normal() == fs::absolute(right).lexically_normal();
}

void sync_to_disk(const fs::path& path) {
  const OpenFile file(std::fopen(path.c_str(), "re"), std::fclose);
  if (!file || fsync(fileno(file.get())) != 0) {
    throw std::system_error(errno, std::generic_category(), path.string() + ": cannot write it");
  }
}

}  // namespace

void require_replaceable(const fs::path& path, FileKind kind) {
  constexpr auto kinds = names("a scenario", "a recording", "a list of events", "a table of metrics", "a JUnit report",
                               "a sweep's description", "a sweep's table", "a sweep's report");
  std::error_code ignored;
  if (fs::is_directory(path, ignored) || !path.has_filename()) refuse_place(path, "this is a folder; name a file");
  if (!fs::is_regular_file(path, ignored)) return;
  if (access(path.c_str(), W_OK) != 0) refuse_for_errno(path);
  if (fs::is_empty(path) || is_of_kind(path, kind)) return;
  refuse_place(path, fmt::format("this is not {}, so it is not replaced by one; name another file, or remove it",
                                 kinds[std::to_underlying(kind)]));
}

void require_distinct_files(std::span<const std::string> paths) {
  for (std::size_t i = 0; i < paths.size(); ++i) {
    for (const std::string& earlier : paths.first(i)) {
      if (earlier.empty() || paths[i].empty() || !same_file(earlier, paths[i])) continue;
      refuse_place(paths[i], "this command already reads or writes that; name another file");
    }
  }
}

OutputFile::OutputFile(std::string path, FileKind kind) : path_(std::move(path)), file_(stdout, std::fflush) {
  if (path_ == "-") return;
  if (is_stream(path_)) {
    file_ = {std::fopen(path_.c_str(), "abe"), std::fclose};
  } else {
    require_replaceable(path_, kind);
    target_ = follow_links(path_);
    file_ = {std::fopen(draft_.emplace(draft_beside(target_)).path().c_str(), "wbxe"), std::fclose};
  }
  if (!file_) refuse_for_errno(path_);
  if (draft_ && fs::exists(target_)) fs::permissions(draft_->path(), fs::status(target_).permissions());
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::finish(std::string_view bytes) {
  write(bytes);
  if (std::fflush(file_.get()) != 0) fail();
  if (!draft_) return;
  // Without the sync, a power cut could leave an empty file where a good one was.
  if (fs::exists(target_) && fsync(fileno(file_.get())) != 0) fail();
  if (std::rename(draft_->path().c_str(), target_.c_str()) == 0) return;
  // A single file that is mounted into a container can only be written over.
  if (errno != EBUSY) fail();
  fs::copy_file(draft_->path(), target_, fs::copy_options::overwrite_existing);
}

void OutputFile::fail() const { throw std::system_error(errno, std::generic_category(), path_ + ": cannot write it"); }

OutputFolder::OutputFolder(const std::string& path)
    : target_(follow_links((fs::absolute(path) / "").parent_path())), draft_(draft_beside(target_)) {
  if (fs::exists(target_) && !(fs::is_directory(target_) && fs::is_empty(target_))) {
    refuse_place(path, "it exists already; name a new folder");
  }
  if (mkdir(draft_.path().c_str(), S_IRWXU) != 0) refuse_for_errno(path);
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(draft_.path(), ignored);
}

const fs::path& OutputFolder::add(std::string_view name) { return files_.emplace_back(draft_.path() / name).path(); }

void OutputFolder::finish() {
  for (const fs::directory_entry& file : fs::directory_iterator(draft_.path())) {
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    sync_to_disk(file);
  }
  sync_to_disk(draft_.path());
  fs::rename(draft_.path(), target_);
  sync_to_disk(target_.parent_path());
}

}  // namespace undercroft
