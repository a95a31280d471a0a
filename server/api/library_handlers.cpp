// The routes of the built-in and saved scenarios.
#include <map>

#include <fmt/format.h>

#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/writer.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/load.hpp"
#include "server/api/background.hpp"
#include "server/api/posted_scenario.hpp"

namespace undercroft::api {
namespace {

// Each scenario's item in the list, by name.
using Entries = std::map<std::string, std::string>;

std::string write_entry(std::string_view name, std::string_view title, std::string_view description, bool built_in) {
  JsonWriter out;
  out.begin_object();
  out.key("name").string(name);
  out.key("title").string(title);
  out.key("description").string(description);
  out.key("built_in").boolean(built_in);
  out.end_object();
  return out.take();
}

std::string text_at(const Json& document, std::string_view key) {
  const Json* const found = document.find(key);
  return found != nullptr ? std::get<std::string>(found->value) : "";
}

const Entries& built_in_entries() {
  static const Entries entries = [] {
    Entries made;
    for (const auto& [name, text] : built_in_scenarios()) {
      const Json document = parse_json(text).value();
      made.emplace(name, write_entry(name, text_at(document, "name"), text_at(document, "description"), true));
    }
    return made;
  }();
  return entries;
}

// The cursor is the first name of the next page.
std::string write_page(const Entries& entries, const PageQuery& page) {
  JsonWriter out;
  out.begin_object();
  out.key("items").begin_array();
  auto next = entries.lower_bound(page.cursor);
  for (std::size_t count = 0; count < page.limit && next != entries.end(); ++count, ++next) out.raw(next->second);
  out.end_array();
  next == entries.end() ? out.key("next_cursor").null() : out.key("next_cursor").string(next->first);
  out.end_object();
  return out.take();
}

Problem read_only(std::string_view name) {
  return {.kind = Problem::Kind::conflict,
          .code = "built_in",
          .detail = fmt::format("\"{}\" is built in, and cannot be changed; save a copy under another name", name)};
}

void send_as_json(const Answer& answer, std::string_view document) {
  answer.json(lay_out(parse_json(document).value()));
}

void store(Host& host, const Answer& answer, const std::string& name, LoadedScenario loaded) {
  if (const auto tried = try_scenario(loaded.blueprint); !tried) return answer.fail(invalid_scenario(tried.error()));
  const Scenario& scenario = loaded.blueprint->scenario;
  const std::string entry = write_entry(name, scenario.name, scenario.description, false);
  host.save_scenario({.name = name, .blurb = entry}, std::move(loaded.document),
                     answer.then<bool>([entry](const Answer& to, bool is_new) {
                       to.send(json_response(entry, is_new ? net::Status::created : net::Status::ok));
                     }));
}

}  // namespace

void list_scenarios(Request& request) {
  const auto list = [page = request.page()](const Answer& answer, std::vector<Host::SavedScenario> saved) {
    Entries entries = built_in_entries();
    for (Host::SavedScenario& each : saved) entries[each.name] = std::move(each.blurb);
    answer.json(write_page(entries, page));
  };
  request.host().saved_scenarios(request.answer.then<std::vector<Host::SavedScenario>>(list));
}

void get_scenario(Request& request) {
  const auto send = [&host = request.host(), as_saved = request.query.flag("source")](const Answer& answer,
                                                                                      std::string document) {
    if (as_saved) return answer.send({.content_type = "text/plain; charset=utf-8", .body = std::move(document)});
    work_once(host, answer, [text = std::move(document)](const Answer& to) { send_as_json(to, text); });
  };
  fetch_named_scenario(request, request.arguments.front(), send);
}

void save_scenario(Request& request) {
  const std::string& name = request.arguments.front();
  if (const OrProblem<void> checked = check_id(name); !checked) return request.answer.fail(checked.error());
  if (find_built_in(name)) return request.answer.fail(read_only(name));
  load_posted_scenario(request, [&host = request.host(), name](const Answer& answer, LoadedScenario loaded) {
    store(host, answer, name, std::move(loaded));
  });
}

void delete_scenario(Request& request) {
  const std::string& name = request.arguments.front();
  request.host().erase_scenario(name, [name, done = request.answer.with_no_content()](OrProblem<void> erased) mutable {
    if (!erased && erased.error().kind == Problem::Kind::not_found && find_built_in(name)) {
      erased.error() = read_only(name);
    }
    done(std::move(erased));
  });
}

}  // namespace undercroft::api
