// The routes about the server itself, and the viewer's files.
#include <string>
#include <utility>

#include "proto/json/layout.hpp"
#include "proto/messages/answers.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/schema.hpp"
#include "server/api/handlers.hpp"
#include "server/api/meters.hpp"
#include "server/api/routes.hpp"
#include "server/api/server_info.hpp"
#include "server/viewer/files.hpp"

namespace undercroft::api {
namespace {

constexpr std::string_view content_policy =
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'";

// A document that never changes is made at its first request, which takes too long for a network thread. It is kept
// for good, so it is made outside any request's account.
template <std::string (*Make)()>
Task<net::Response> fixed_document(Request& request) {
  hosting::Workers& workers = request.host().work_for({}).services.request_workers;
  auto fetch = [&workers](Completion<std::string> done) {
    workers.post([done = std::move(done)]() mutable {
      static const std::string document = Make();
      done(document);
    });
  };
  std::string document = co_await completion_of<std::string>(fetch);
  co_return json_response(std::move(document));
}

std::string classic_rules_document() { return rules_json(classic_rules()); }

std::string scenario_schema_document() { return lay_out(scenario_schema()); }

}  // namespace

Task<net::Response> get_rules(Request& request) { return fixed_document<classic_rules_document>(request); }

Task<net::Response> get_info(Request& request) {
  const Services& services = request.services;
  co_return json_response(to_json(Info{.token_required = services.access.requires_token(),
                                       .limits = {&services.host_options, &services.server.limits()}}));
}

Task<net::Response> get_openapi(Request& request) { return fixed_document<rest_contract>(request); }

Task<net::Response> get_asyncapi(Request& request) { return fixed_document<asyncapi_document>(request); }

Task<net::Response> get_scenario_schema(Request& request) { return fixed_document<scenario_schema_document>(request); }

Task<net::Response> get_health(Request& /*request*/) { co_return json_response(to_json(Health{})); }

Task<net::Response> get_metrics(Request& request) {
  const Services& services = request.services;
  co_return net::Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                          .body = services.meters.write(services.host.stats(), services.server.stats())};
}

Task<net::Response> get_viewer_file(Request& request) {
  const StaticFile file = viewer_file("/" + request.arguments.front()).value();
  const std::string tag = entity_tag(file.body);
  const bool unchanged = request.head.header("If-None-Match").value_or("").contains(tag);
  co_return net::Response{
      .status = unchanged ? net::Status::not_modified : net::Status::ok,
      .content_type = file.content_type,
      .body = std::string(unchanged ? "" : file.body),
      .headers = {
          {"ETag", tag}, {"Content-Security-Policy", std::string(content_policy)}, {"Referrer-Policy", "no-referrer"}}};
}

}  // namespace undercroft::api
