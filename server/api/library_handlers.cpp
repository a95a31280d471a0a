// The routes of the built-in and saved scenarios.
#include <map>

#include <fmt/format.h>

#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "proto/messages/answers.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/load.hpp"
#include "server/api/posted_scenario.hpp"

namespace undercroft::api {
namespace {

// Each scenario's item in the list, by name.
using Entries = std::map<std::string, std::string>;

std::string text_at(const Json& document, std::string_view key) {
  const Json* const found = document.find(key);
  return found != nullptr ? std::get<std::string>(found->value) : "";
}

const Entries& built_in_entries() {
  static const Entries entries = [] {
    Entries made;
    for (const auto& [name, text] : built_in_scenarios()) {
      const Json document = parse_json(text).value();
      made.emplace(name,
                   to_json(ScenarioEntryView{name, text_at(document, "name"), text_at(document, "description"), true}));
    }
    return made;
  }();
  return entries;
}

// The cursor is the first name of the next page.
std::string write_page(const Entries& entries, const PageQuery& page) {
  JsonWriter items;
  auto next = entries.lower_bound(page.cursor);
  for (std::size_t count = 0; count < page.limit && next != entries.end(); ++count, ++next) items.raw(next->second);
  return to_json(
      ListPage<ScenarioEntryView>{{items.text()}, next == entries.end() ? std::nullopt : std::optional(next->first)});
}

Problem read_only(std::string_view name) {
  return {.kind = Problem::Kind::conflict,
          .code = "built_in",
          .detail = fmt::format("\"{}\" is built in, and cannot be changed; save a copy under another name", name)};
}

// RFC 9110, 13.1. A tag also matches in its weak form, which is how a proxy that compresses passes it on.
Store::Precondition precondition_of(const net::RequestHead& head) {
  const std::optional<std::string> wanted(head.header("If-Match"));
  const std::optional<std::string> unwanted(head.header("If-None-Match"));
  if (!wanted && !unwanted) return {};
  return [wanted, unwanted](const std::optional<std::string>& saved) {
    const auto matches = [&](const std::string& tags) {
      return saved && (tags == "*" || tags.contains(entity_tag(*saved)));
    };
    return (!wanted || matches(*wanted)) && !(unwanted && matches(*unwanted));
  };
}

}  // namespace

Task<net::Response> list_scenarios(Request& request, PageQuery query) {
  std::vector<ScenarioEntry> saved = co_await request.host().saved_scenarios();
  Entries entries = built_in_entries();
  for (ScenarioEntry& each : saved) entries[each.name] = std::move(each.blurb);
  co_return json_response(write_page(entries, query));
}

Task<net::Response> get_scenario(Request& request, SourceQuery query) {
  std::string document = co_await fetch_named_scenario(request.host(), request.arguments.front());
  hosting::Work work = request.host().work_for(request.call);
  auto respond = [&] {
    std::string tag = entity_tag(document);
    net::Response response =
        query.source ? net::Response{.content_type = "text/plain; charset=utf-8", .body = std::move(document)}
                     : json_response(lay_out(parse_json(document).value()));
    response.headers.push_back({"ETag", std::move(tag)});
    return response;
  };
  co_return co_await work.run(respond);
}

Task<net::Response> save_scenario(Request& request) {
  const std::string& name = request.arguments.front();
  or_throw(check_id(name));
  if (find_built_in(name)) throw ProblemError(read_only(name));
  std::string document = co_await fetch_posted_scenario(request, std::nullopt);
  hosting::Work work = request.host().work_for(request.call);
  ScenarioEntry entry{name};
  auto check = [&] {
    const auto blueprint = or_invalid_scenario(load_scenario(document));
    ScenarioEntryView view{name, blueprint->scenario.name, blueprint->scenario.description};
    entry.blurb = to_json(view);
    view.warnings = or_invalid_scenario(try_scenario(blueprint));
    net::Response answer = json_response(to_json(view));
    answer.headers.push_back({"ETag", entity_tag(document)});
    return answer;
  };
  net::Response response = co_await work.run(check);
  Store::Precondition precondition = precondition_of(request.head);
  const bool is_new =
      co_await request.host().save_scenario(std::move(entry), std::move(document), std::move(precondition));
  if (is_new) response.status = net::Status::created;
  co_return response;
}

Task<net::Response> delete_scenario(Request& request) {
  const std::string& name = request.arguments.front();
  Store::Precondition precondition = precondition_of(request.head);
  const bool existed = co_await request.host().erase_scenario(name, std::move(precondition));
  if (existed) co_return net::Response{.status = net::Status::no_content};
  if (find_built_in(name)) throw ProblemError(read_only(name));
  throw ProblemError(
      problem(Problem::Kind::not_found, "no_such_scenario", fmt::format("there is no scenario \"{:.64}\"", name)));
}

}  // namespace undercroft::api
