#include "server/store/store.hpp"

#include <cerrno>
#include <chrono>
#include <exception>
#include <future>
#include <utility>

#include <fmt/format.h>
#include <sqlite3.h>

#include "server/store/database.hpp"

namespace undercroft {
namespace {

constexpr auto lazy_wait = std::chrono::seconds(1);
constexpr int largest_garbage_batch = 4096;

Problem write_failure(const SQLite::Exception& error, SQLite::Database& connection) {
  // SQLite calls only ENOSPC full; a quota or a cap on file size comes as an I/O error.
  const int cause = error.getErrorCode() == SQLITE_IOERR ? sqlite3_system_errno(connection.getHandle()) : 0;
  if (error.getErrorCode() == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
    return {.kind = Problem::Kind::no_space,
            .code = "disk_full",
            .detail = "the disk is full, or the data folder has reached --max-disk; delete a world or make room"};
  }
  return {.code = "storage_failed", .detail = fmt::format("the data folder cannot be written: {}", error.what())};
}

Store::Written<bool> ignoring_value(Store::Written<void> written) {
  return [written = std::move(written)](OrProblem<bool> result) mutable {
    written(result ? OrProblem<void>() : std::unexpected(std::move(result.error())));
  };
}

OrProblem<bool> erase_scenario_if(const Store::Precondition& precondition, Database& database,
                                  const std::string& name) {
  if (!precondition || precondition(database.scenario(name))) return database.erase_scenario(name);
  return problem(
      Problem::Kind::precondition_failed, "scenario_changed",
      fmt::format("the scenario \"{:.64}\" is not as If-Match or If-None-Match expects; read it again", name));
}

}  // namespace

std::expected<std::unique_ptr<Store>, std::string> Store::open(const std::filesystem::path& folder,
                                                               std::uint64_t max_bytes) {
  try {
    return std::make_unique<Store>(folder, max_bytes);
  } catch (const std::runtime_error& error) {
    return std::unexpected(fmt::format("cannot use the data folder {}: {}", folder.string(), error.what()));
  }
}

Store::Store(const std::filesystem::path& folder, std::uint64_t max_bytes)
    : folder_(folder),
      writer_(std::make_unique<Database>(folder_.database(), max_bytes)),
      reader_(std::make_unique<Database>(folder_.database(), max_bytes)),
      size_bytes_(writer_->size_bytes()),
      garbage_batch_(largest_garbage_batch) {
  folder_.hold_reserve();
  thread_ = std::jthread([this] { write_until_closed(); });
}

Store::~Store() {
  const std::scoped_lock lock(queue_mutex_);
  closing_ = true;
  queue_changed_.notify_one();
}

void Store::update_world(std::shared_ptr<UpdateChain> chain, WorldUpdate update, Urgency urgency,
                         Written<void> written) {
  auto apply = [chain, update = std::move(update)](Database& database) {
    database.update_world(chain->world, update);
    return true;
  };
  enqueue({.apply = std::move(apply), .written = ignoring_value(std::move(written)), .chain = std::move(chain)},
          urgency);
}

void Store::rename_world(std::string id, std::string name, Written<void> written) {
  auto apply = [id = std::move(id), name = std::move(name)](Database& database) {
    database.rename_world(id, name);
    return true;
  };
  enqueue({.apply = std::move(apply), .written = ignoring_value(std::move(written))}, Urgency::awaited);
}

void Store::erase_world(std::string id, Written<void> written) {
  auto apply = [id = std::move(id)](Database& database) {
    database.erase_world(id);
    return true;
  };
  enqueue({.apply = std::move(apply), .written = ignoring_value(std::move(written)), .frees_space = true},
          Urgency::awaited);
}

void Store::save_scenario(ScenarioEntry entry, std::string document, Precondition precondition, Written<bool> is_new) {
  auto apply = [entry = std::move(entry), document = std::move(document),
                precondition = std::move(precondition)](Database& database) {
    OrProblem<bool> replaced = erase_scenario_if(precondition, database, entry.name);
    if (!replaced) return replaced;
    database.save_scenario(entry, document);
    return OrProblem<bool>(!*replaced);
  };
  enqueue({.apply = std::move(apply), .written = std::move(is_new)}, Urgency::awaited);
}

void Store::erase_scenario(std::string name, Precondition precondition, Written<bool> existed) {
  auto apply = [name = std::move(name), precondition = std::move(precondition)](Database& database) {
    return erase_scenario_if(precondition, database, name);
  };
  enqueue({.apply = std::move(apply), .written = std::move(existed), .frees_space = true}, Urgency::awaited);
}

void Store::flush() {
  std::promise<void> reached;
  const std::future<void> flushed = reached.get_future();
  enqueue({.apply = [](Database&) { return true; },
           .written = [reached = std::move(reached)](const OrProblem<bool>&) mutable { reached.set_value(); },
           .frees_space = true},
          Urgency::awaited);
  flushed.wait();
}

std::vector<WorldRecord> Store::worlds() {
  const std::scoped_lock lock(reader_mutex_);
  return reader_->worlds();
}

StoredWorld Store::world(const std::string& id) {
  const std::scoped_lock lock(reader_mutex_);
  return reader_->world(id);
}

std::string Store::keyframe(const std::string& id, std::int64_t tick) {
  const std::scoped_lock lock(reader_mutex_);
  return reader_->keyframe(id, tick);
}

std::vector<ScenarioEntry> Store::scenarios() {
  const std::scoped_lock lock(reader_mutex_);
  return reader_->scenarios();
}

std::optional<std::string> Store::scenario(const std::string& name) {
  const std::scoped_lock lock(reader_mutex_);
  return reader_->scenario(name);
}

void Store::enqueue(Write write, Urgency urgency) {
  bool news = false;
  {
    const std::scoped_lock lock(queue_mutex_);
    news = queue_.empty() || (urgency == Urgency::awaited && !awaited_);
    awaited_ = awaited_ || urgency == Urgency::awaited;
    queue_.push_back(std::move(write));
  }
  if (news) {
    queue_changed_.notify_one();
  }
}

// Empty only if there is garbage to collect, or the store is closing.
std::vector<Store::Write> Store::next_group() {
  std::unique_lock lock(queue_mutex_);
  if (garbage_batch_ == 0) {
    queue_changed_.wait(lock, [this] { return !queue_.empty() || closing_; });
    queue_changed_.wait_for(lock, lazy_wait, [this] { return awaited_ || closing_; });
  }
  if (closing_) garbage_batch_ = 0;  // The next start goes on with it.
  awaited_ = false;
  return std::exchange(queue_, {});
}

void Store::write_until_closed() {
  // Whoever frees space hears of it once the space is free. Other writes go on meanwhile, between the batches.
  std::vector<Write> deletions;
  for (bool is_open = true; is_open;) {
    std::vector<Write> group = next_group();
    is_open = !group.empty() || garbage_batch_ > 0;
    // One write that does not fit must not take the others down with it.
    if (!group.empty() && commit(group)) {
      for (Write& write : group) commit_alone(write);
    }
    for (Write& write : group) {
      if (write.frees_space) {
        garbage_batch_ = largest_garbage_batch;
        deletions.push_back(std::move(write));
      } else {
        write.written(std::move(write.result));
      }
    }
    if (garbage_batch_ > 0) collect_garbage();
    if (garbage_batch_ > 0) continue;
    for (Write& write : std::exchange(deletions, {})) write.written(std::move(write.result));
  }
}

// One batch. On a full disk the batches shrink until they fit. If none does, the rest waits for the next deletion.
void Store::collect_garbage() {
  try {
    if (!writer_->has_garbage()) {
      garbage_batch_ = 0;
      return;
    }
  } catch (const SQLite::Exception&) {
    garbage_batch_ = 0;  // The database is damaged, as the next request that needs it will say.
    return;
  }
  Write batch{.apply =
                  [this](Database& database) {
                    database.collect_garbage(garbage_batch_);
                    return true;
                  },
              .frees_space = true};
  if (commit({&batch, 1})) commit_alone(batch);
  if (!batch.result) garbage_batch_ /= 4;
}

std::optional<Problem> Store::commit(std::span<Write> group) {
  try {
    std::uint64_t size = 0;
    writer_->write([&] {
      for (Write& write : group) {
        if (write.chain && write.chain->failure) {
          write.result = std::unexpected(*write.chain->failure);
        } else {
          write.result = write.apply(*writer_);
        }
      }
      size = writer_->size_bytes();
    });
    size_bytes_ = size;
    ++commits_;
    return std::nullopt;
  } catch (const SQLite::Exception& error) {
    return write_failure(error, writer_->connection());
  } catch (const std::exception& error) {
    return Problem{.code = "storage_failed", .detail = error.what()};
  }
}

void Store::commit_alone(Write& write) {
  if (write.frees_space) {
    folder_.release_reserve();
  }
  // A checkpoint lets the log start again in the space that it already has.
  writer_->connection().tryExec("PRAGMA wal_checkpoint(PASSIVE)");
  if (std::optional<Problem> failure = commit({&write, 1})) {
    if (write.chain) {
      write.chain->failure = failure;
    }
    write.result = std::unexpected(std::move(*failure));
  }
  if (write.frees_space) {
    writer_->connection().tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
    folder_.hold_reserve();
  }
}

}  // namespace undercroft
