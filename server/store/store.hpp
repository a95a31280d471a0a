// Durable storage. Writes queue for one thread, which commits all that are waiting in one synced transaction. Reads
// run on the caller's thread, see only what is committed, and throw std::runtime_error on damage.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <expected>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "proto/messages/problem.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/records.hpp"

namespace undercroft {

class Database;

// A run of updates to one world, each building on the last. Once one has failed, so do all after it.
struct UpdateChain {
  std::string world;
  std::optional<Problem> failure;  // only the writing thread touches it
};

class Store {
 public:
  // Called on the writing thread, after the sync.
  template <class T>
  using Written = std::move_only_function<void(OrProblem<T>)>;

  // Whether a change may go ahead, given the scenario that is saved under its name, if any. It is asked within the
  // transaction that makes the change. An empty one always agrees.
  using Precondition = std::function<bool(const std::optional<std::string>& saved)>;

  // Nobody waits for a lazy write, so it may wait a second for company.
  enum class Urgency : std::uint8_t { awaited, lazy };

  static std::expected<std::unique_ptr<Store>, std::string> open(const std::filesystem::path& folder,
                                                                 std::uint64_t max_bytes);
  Store(const std::filesystem::path& folder, std::uint64_t max_bytes);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();  // commits what is queued

  void update_world(std::shared_ptr<UpdateChain> chain, WorldUpdate update, Urgency urgency, Written<void> written);
  void rename_world(std::string id, std::string name, Written<void> written);
  void erase_world(std::string id, Written<void> written);
  void save_scenario(ScenarioEntry entry, std::string document, Precondition precondition, Written<bool> is_new);
  void erase_scenario(std::string name, Precondition precondition, Written<bool> existed);
  void flush();  // blocks until all that is queued has been answered

  [[nodiscard]] std::vector<WorldRecord> worlds();
  [[nodiscard]] StoredWorld world(const std::string& id);
  [[nodiscard]] std::string keyframe(const std::string& id, std::int64_t tick);
  [[nodiscard]] std::vector<ScenarioEntry> scenarios();
  [[nodiscard]] std::optional<std::string> scenario(const std::string& name);

  [[nodiscard]] std::uint64_t size_bytes() const { return size_bytes_; }
  [[nodiscard]] std::uint64_t commits() const { return commits_; }

 private:
  struct Write {
    std::function<OrProblem<bool>(Database&)> apply;  // runs again if its group fails
    Written<bool> written;
    std::shared_ptr<UpdateChain> chain;
    bool frees_space = false;
    OrProblem<bool> result;
  };

  void enqueue(Write write, Urgency urgency);
  std::vector<Write> next_group();
  void write_until_closed();
  void collect_garbage();
  std::optional<Problem> commit(std::span<Write> group);
  void commit_alone(Write& write);

  DataFolder folder_;
  std::unique_ptr<Database> writer_;
  std::mutex reader_mutex_;
  std::unique_ptr<Database> reader_;
  std::atomic<std::uint64_t> size_bytes_ = 0;
  std::atomic<std::uint64_t> commits_ = 0;
  int garbage_batch_;  // The next batch's size, or 0 when there is none to try. It belongs to the writing thread.

  std::mutex queue_mutex_;
  std::condition_variable queue_changed_;
  std::vector<Write> queue_;
  bool awaited_ = false;
  bool closing_ = false;
  std::jthread thread_;
};

}  // namespace undercroft
