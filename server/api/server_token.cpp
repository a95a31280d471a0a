#include "server/api/server_token.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "server/host/base/tokens.hpp"
#include "server/store/data_folder.hpp"

namespace undercroft::api {
namespace {

// The file appears whole or not at all, and only its owner may ever read it.
void write_privately(const std::filesystem::path& file, const std::string& text) {
  const std::string draft = file.string() + ".new";
  const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const bool written =
      descriptor >= 0 && ::write(descriptor, text.data(), text.size()) == std::ssize(text) && ::fsync(descriptor) == 0;
  const int cause = errno;
  if (descriptor >= 0) ::close(descriptor);
  if (!written) throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
  std::filesystem::rename(draft, file);
}

}  // namespace

bool is_usable_token(std::string_view token) {
  return !token.empty() && std::ranges::all_of(token, [](char letter) { return letter > ' ' && letter <= '~'; });
}

std::string kept_token(const std::filesystem::path& data_folder) {
  const std::filesystem::path file = data_folder / token_file;
  if (!std::filesystem::exists(file)) write_privately(file, new_token() + "\n");
  std::string token;
  std::ifstream(file) >> token;
  if (!is_usable_token(token)) {
    throw std::runtime_error(
        fmt::format("cannot read a token from {}; delete it to have a new one made, or give --token", file.string()));
  }
  return token;
}

}  // namespace undercroft::api
