// The real server as a child process, and a loopback client so thin that what is measured is the server.
#pragma once

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netinet/tcp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/net/deflate.hpp"

namespace undercroft::bench {

inline void require(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error(std::string(what));
}

inline double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

inline void allow_many_sockets() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

inline sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(static_cast<std::uint16_t>(port)),
          .sin_addr = {.s_addr = htonl(INADDR_LOOPBACK)}};
}

class ServerProcess {
 public:
  ServerProcess() {
    const char* const named = std::getenv("UNDERCROFT_BIN");
    const char* const program = named != nullptr ? named : "build/release/undercroft";
    std::array<int, 2> pipe_ends{};
    require(mkdtemp(data_.data()) != nullptr && pipe(pipe_ends.data()) == 0, "cannot set up the server");
    pid_ = fork();
    require(pid_ >= 0, "cannot fork");
    if (pid_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(pipe_ends[1], STDOUT_FILENO);
      std::freopen("/dev/null", "w", stderr);
      execl(program, program, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data_.c_str(), nullptr);
      _exit(1);
    }
    close(pipe_ends[1]);
    FILE* const output = fdopen(pipe_ends[0], "r");
    require(std::fscanf(output, "http://127.0.0.1:%d", &port_) == 1, "the server did not start; set UNDERCROFT_BIN");
    std::fclose(output);
    clock_getcpuclockid(pid_, &clock_);
  }
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  ~ServerProcess() {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
    std::filesystem::remove_all(data_);
  }

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] double cpu_seconds() const { return seconds_on(clock_); }

  [[nodiscard]] double resident_bytes() const {
    double pages = 0;
    std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
  }

 private:
  std::string data_ = std::filesystem::temp_directory_path() / "undercroft-XXXXXX";
  pid_t pid_ = 0;
  int port_ = 0;
  clockid_t clock_{};
};

// One blocking connection. What it returns lasts until its next read.
class Peer {
 public:
  struct Accepted {
    int descriptor;
  };

  explicit Peer(Accepted accepted) : socket_(accepted.descriptor) {
    const int yes = 1;
    const timeval patience{.tv_sec = 60};
    require(setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes) == 0, "no socket");
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  }
  explicit Peer(int port) : Peer(Accepted{socket(AF_INET, SOCK_STREAM, 0)}) {
    const sockaddr_in address = loopback(port);
    require(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0, "cannot connect");
  }
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer() { close(socket_); }

  [[nodiscard]] int descriptor() const { return socket_; }

  void write(std::string_view bytes) const {
    require(send(socket_, bytes.data(), bytes.size(), 0) == std::ssize(bytes), "cannot send");
  }

  std::string_view read(std::size_t bytes) {
    while (end_ - start_ < bytes) fill();
    return {input_.data() + std::exchange(start_, start_ + bytes), bytes};
  }

  std::string_view request(std::string_view method, std::string_view path, std::string_view body = "") {
    write(fmt::format("{} {} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{}", method, path, body.size(),
                      body));
    constexpr std::string_view length = "Content-Length: ";
    const std::string_view head = read_head();
    require(head.starts_with("HTTP/1.1 2"), head);
    return head.contains(length) ? read(std::strtoul(&head[head.find(length) + length.size()], nullptr, 10)) : "";
  }

  void open_stream(std::string_view path, bool offers_deflate = false) {
    write(
        fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n{}\r\n",
                    path, offers_deflate ? "Sec-WebSocket-Extensions: permessage-deflate\r\n" : ""));
    const std::string_view head = read_head();
    require(head.starts_with("HTTP/1.1 101"), head);
    read_whole("snapshot");
  }

  // Of under 126 bytes, with a mask of zeros.
  void write_message(std::string_view text) const {
    write(std::string{'\x81', static_cast<char>(0x80 | text.size()), 0, 0, 0, 0}.append(text));
  }

  // Reads to the end of the next message of this type, in however many parts it comes, and gives the bytes that
  // came over the wire.
  std::size_t read_whole(std::string_view type) {
    std::size_t bytes = 0;
    while (true) {
      const std::string_view message = read_message(bytes);
      const std::string_view end = message.substr(message.size() - std::min<std::size_t>(message.size(), 16));
      if (message.substr(0, 24).contains(type) && !end.contains(R"("more":true)")) return bytes;
    }
  }

 private:
  void fill() {
    if (start_ == end_) start_ = end_ = 0;
    if (end_ == input_.size()) input_.resize(2 * end_);
    const ssize_t bytes = recv(socket_, input_.data() + end_, input_.size() - end_, 0);
    require(bytes > 0, "the connection closed");
    end_ += static_cast<std::size_t>(bytes);
  }

  std::string_view read_head() {
    constexpr std::string_view blank_line = "\r\n\r\n";
    const auto unread = [this] { return std::string_view(input_.data() + start_, end_ - start_); };
    while (!unread().contains(blank_line)) fill();
    return read(unread().find(blank_line) + blank_line.size());
  }

  // No message of the server's needs the eight-byte length.
  std::string_view read_message(std::size_t& wire_bytes) {
    const std::string_view header = read(2);
    const bool is_compressed = (header[0] & 0x40) != 0;
    std::size_t bytes = static_cast<unsigned char>(header[1]);
    if (bytes == 126) {
      const std::string_view wide = read(2);
      bytes = (static_cast<unsigned char>(wide[0]) * 256U) + static_cast<unsigned char>(wide[1]);
      wire_bytes += 2;
    }
    wire_bytes += 2 + bytes;
    const std::string_view payload = read(bytes);
    if (!is_compressed) return payload;
    // Viewers are mostly sent the same bytes, which need inflating only once.
    static std::string last_payload;
    static std::string last_text;
    if (payload != last_payload) last_text = net::Inflater().inflate_message(last_payload = payload, 60'000).value();
    return last_text;
  }

  int socket_;
  std::string input_ = std::string(64 * 1024UZ, '\0');
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

}  // namespace undercroft::bench
