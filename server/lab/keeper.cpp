#include "server/lab/keeper.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "proto/json/parse.hpp"
#include "proto/json/source.hpp"
#include "proto/json/write.hpp"
#include "server/batch/bad_input.hpp"

namespace undercroft::lab {

// Its stdin and stdout are a socket, since writing to a pipe that it had closed would end this program with SIGPIPE.
class Keeper::Process {
 public:
  explicit Process(std::string command) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(errno);
    socket_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    std::string shell = "/bin/sh";
    std::string flag = "-c";
    const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
    const int error = posix_spawn(&id_, shell.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error == 0) return;
    close(socket_);
    fail(error);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    close(socket_);
    waitpid(id_, nullptr, 0);
  }

  // Empty if it has ended. A line past the limit of a document is cut short, for the parser to refuse.
  [[nodiscard]] std::string ask(std::string_view line) {
    for (ssize_t sent = 0; !line.empty(); line.remove_prefix(static_cast<std::size_t>(sent))) {
      sent = send(socket_, line.data(), line.size(), MSG_NOSIGNAL);
      if (sent < 0) return "";
    }
    // Libraries greet on stdout as they load, before a keeper can stop them, so what is not JSON is passed on.
    for (std::size_t passed_on = 0;;) {
      std::string answer = read_line();
      passed_on += answer.size();
      if (answer.empty() || answer.starts_with("{\"") || parse_json(answer) || passed_on > limits::document_bytes)
        return answer;
      fmt::print(stderr, "{}", answer);
    }
  }

 private:
  std::string read_line() {
    std::array<char, 1U << 16U> chunk;
    std::size_t end = unread_.find('\n');
    while (end == std::string::npos && unread_.size() <= limits::document_bytes) {
      const ssize_t count = recv(socket_, chunk.data(), chunk.size(), 0);
      if (count <= 0) break;
      unread_.append(chunk.data(), static_cast<std::size_t>(count));
      end = unread_.find('\n', unread_.size() - static_cast<std::size_t>(count));
    }
    std::string line = unread_.substr(0, end == std::string::npos ? end : end + 1);
    unread_.erase(0, line.size());
    return line;
  }

  [[noreturn]] static void fail(int error) {
    throw std::system_error(error, std::generic_category(), "--keeper: cannot start it");
  }

  int socket_ = -1;
  pid_t id_ = 0;
  std::string unread_;
};

Keeper::Keeper(std::string command) : command_(std::move(command)) {}

Keeper::~Keeper() = default;

std::unique_ptr<Keeper::Process> Keeper::take_process() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return std::make_unique<Process>(command_);
  std::unique_ptr<Process> process = std::move(idle_.back());
  idle_.pop_back();
  return process;
}

PlayedGame Keeper::play(Json document, i64 seed) {
  const auto refuse = [&](std::string_view why) {
    return BadInput(printable(fmt::format("--keeper {}: on seed {}, {}", command_, seed, why)));
  };
  document["seed"] = Json{seed};
  std::unique_ptr<Process> process = take_process();
  const std::string line = process->ask(fmt::format("{{\"seed\":{},\"scenario\":{}}}\n", seed, to_json(document)));
  if (line.empty()) throw refuse("it ended without an answer");
  Json answer = parse_json(line).value_or(Json{});
  Json commands = answer.take("commands");
  if (commands.as<Json::Array>() == nullptr) {
    throw refuse(fmt::format(R"(expected one line of {{"commands": [...]}} on its stdout, not: {:.200})", line));
  }
  {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(process));
  }

  Json& script = document["commands"];
  if (script.as<Json::Array>() == nullptr) script.value = Json::Array{};
  std::ranges::move(*commands.as<Json::Array>(), std::back_inserter(*script.as<Json::Array>()));
  PlayedGame game{std::move(document)};
  const auto [tick, hash] = std::pair{answer.take("tick"), answer.take("hash")};
  if (tick.as<i64>() != nullptr && hash.as<std::string>() != nullptr) {
    game.tick = *tick.as<i64>();
    game.hash = *hash.as<std::string>();
  }
  return game;
}

}  // namespace undercroft::lab
