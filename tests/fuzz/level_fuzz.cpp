// Any text is refused as a level from LDtk or Tiled, or gives a scenario that loads.
#include "proto/scenario/load.hpp"
#include "server/levels/import.hpp"
#include "tests/fuzz/small_worlds.hpp"

using namespace undercroft;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto no_file = [](const std::string& path) -> std::string { throw levels::BadLevel(path + " is missing"); };
  const auto imported = levels::import_level(text_of(data, size), {.read_file = no_file});
  if (imported) ensure(load_scenario(imported->scenario).has_value(), "an imported level does not load");
  return 0;
}
