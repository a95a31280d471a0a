#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "server/cli/input.hpp"
#include "server/cli/serving.hpp"
#include "server/cli/subcommands.hpp"

namespace undercroft {
namespace {

struct TemporaryFolder {
  std::string path = std::filesystem::temp_directory_path() / "undercroft-XXXXXX";

  TemporaryFolder() {
    if (mkdtemp(path.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot make " + path);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

std::string open_recording(Host& host, Input& input) {
  try {
    const MadeWorld world = wait_for(host.import_recording({}, {.document = std::move(input.text), .ephemeral = true}));
    return fmt::format("world={}&tick=0", world.id);
  } catch (const ProblemError& refusal) {
    throw BadInput(printable(fmt::format("{}: {}", input.name, refusal.what())));
  }
}

ExitStatus view(const std::string& path) {
  Input input = read_input(path);
  const TemporaryFolder folder;
  return serve({.address = {.port = 0}, .data = folder.path}, [&](Host& host) { return open_recording(host, input); });
}

}  // namespace

Subcommand view_subcommand() {
  const auto path = std::make_shared<std::string>();
  return {
      .name = "view",
      .summary = "Serve one recording for the viewer, on a free port",
      .options = {{.name = "RECORDING", .variable = path.get(), .help = "A file, or - for stdin", .required = true}},
      .run = [path] { return view(*path); }};
}

}  // namespace undercroft
