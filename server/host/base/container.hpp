// The default limit on memory, which follows what a container is given.
#pragma once

#include <cstdint>
#include <filesystem>

namespace undercroft {

// `root` is where /proc and /sys are found.
[[nodiscard]] std::uint64_t default_max_memory_bytes(const std::filesystem::path& root = "/");

}  // namespace undercroft
