#include "server/host/base/container.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include "server/host/base/options.hpp"

namespace undercroft {
namespace {

// With no limit, a file of cgroup v2 says "max", and one of v1 holds a number beyond this.
constexpr std::uint64_t unlimited_bytes = std::uint64_t{1} << 60U;

// The lowest on the group and on those above it.
std::uint64_t limit_of(const std::filesystem::path& mount, std::filesystem::path group, const char* file) {
  std::uint64_t least = unlimited_bytes;
  for (group = group.relative_path();; group = group.parent_path()) {
    if (std::uint64_t bytes = 0; std::ifstream(mount / group / file) >> bytes) least = std::min(least, bytes);
    if (group.empty()) return least;
  }
}

}  // namespace

std::uint64_t default_max_memory_bytes(const std::filesystem::path& root) {
  std::uint64_t bytes = unlimited_bytes;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) bytes = std::min(bytes, limit_of(root / "sys/fs/cgroup", group, "memory.max"));
    if (line.contains(":memory:")) {
      bytes = std::min(bytes, limit_of(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  if (bytes == unlimited_bytes) return HostOptions().max_memory_bytes;
  // The process stays within 1.25 times the limit plus 64 MiB, and this leaves the kernel some room beside that.
  return (std::max(bytes, 96 * mebibyte) - (64 * mebibyte)) / 4 * 3;
}

}  // namespace undercroft
