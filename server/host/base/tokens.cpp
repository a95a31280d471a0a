#include "server/host/base/tokens.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

namespace undercroft {

std::string new_token() {
  std::array<std::uint64_t, 2> bits{};
  if (::getentropy(bits.data(), sizeof bits) != 0) {
    throw std::system_error(errno, std::generic_category(), "getentropy");
  }
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

bool same_token(std::string_view given, std::string_view wanted) {
  if (given.size() != wanted.size()) {
    return false;
  }
  volatile int difference = 0;
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference = difference | (given[i] ^ wanted[i]);
  }
  return difference == 0;
}

}  // namespace undercroft
