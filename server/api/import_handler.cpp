// The route that makes a scenario of a level. A level can refer only to files that came with it.
#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "proto/messages/imports.hpp"
#include "proto/messages/read_request.hpp"
#include "server/api/handlers.hpp"
#include "server/levels/import.hpp"

namespace undercroft::api {
namespace {

std::string_view last_part_of(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

// A browser does not say which folder a file came from, so a path's last part will do where none has the whole.
levels::FileReader reader_of(const std::vector<LevelFile>& files) {
  std::map<std::string_view, const std::string*> texts;
  for (const LevelFile& file : files) texts.emplace(file.name, &file.text);
  // A level may name one file by any number of paths, and each would be parsed.
  return [texts = std::move(texts), bytes_read = std::size_t{0}](const std::string& path) mutable {
    const auto found = texts.find(texts.contains(path) ? std::string_view(path) : last_part_of(path));
    if (found == texts.end()) throw levels::BadLevel(fmt::format("{} is not among the files that were sent", path));
    bytes_read += found->second->size();
    if (bytes_read > limits::document_bytes) {
      throw levels::BadLevel(fmt::format("the files that it refers to are over {} bytes", limits::document_bytes));
    }
    return *found->second;
  };
}

// The importer names its options as the command line does.
std::string with_options_as_keys(const std::string& message) {
  std::string text = ' ' + message;
  for (const std::string_view key : {"level", "walls", "mapping"}) {
    boost::replace_all(text, fmt::format(" --{}", key), fmt::format(" \"{}\"", key));
  }
  return text.substr(1);
}

ImportAnswer import_files(const ImportRequest& asked) {
  if (asked.files.empty()) throw ProblemError(bad_input("invalid_request", {{"/files", "give the level's file"}}));
  const std::string_view name = last_part_of(asked.files.front().name);
  auto imported = levels::import_level(asked.files.front().text, {.name = std::string(name.substr(0, name.rfind('.'))),
                                                                  .level = asked.level,
                                                                  .walls = asked.walls,
                                                                  .mapping = asked.mapping,
                                                                  .read_file = reader_of(asked.files)});
  if (!imported)
    throw ProblemError(problem(Problem::Kind::bad_input, "invalid_level", with_options_as_keys(imported.error())));
  for (std::string& note : imported->notes) note = with_options_as_keys(note);
  return {std::move(imported->scenario), std::move(imported->notes)};
}

}  // namespace

Task<net::Response> import_level(Request& request) {
  hosting::Work work = request.host().work_for(request.call);
  auto convert = [&] { return to_json(import_files(or_throw(read_request<ImportRequest>(request.body)))); };
  co_return json_response(co_await work.run(convert));
}

}  // namespace undercroft::api
