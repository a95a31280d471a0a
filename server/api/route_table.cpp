// Every route: its query, body and answer, then its address, its name in generated clients, the least role that may
// call it, its handler and what it does. The OpenAPI document and the manual's tables come from here.
#include "proto/messages/answers.hpp"
#include "proto/scenario/outline.hpp"
#include "server/api/declare_route.hpp"
#include "server/api/handlers.hpp"
#include "server/api/server_info.hpp"
#include "server/batch/verdict.hpp"

namespace undercroft::api {
namespace {

constexpr std::optional<Role> anyone;
constexpr Role watch = Role::watch;
constexpr Role hero = Role::hero;
constexpr Role owner = Role::owner;

void add_world_routes(RouteGroup routes) {
  routes.add<PageQuery, None, ListPage<WorldSummary>>("GET /v1/worlds", "listWorlds", owner, list_worlds,
                                                      "Lists the worlds, without their metrics");
  routes
      .add<NewWorldQuery, Scenario, Created<WorldSummary>>(
          "POST /v1/worlds", "createWorld", owner, create_world,
          "Makes a paused world from the scenario in the body, or from a named one")
      .idempotent();
  routes
      .add<NewWorldQuery, Scenario, Created<WorldSummary>>(
          "PUT /v1/worlds/{id}", "putWorld", owner, create_world,
          "Makes a world under your own id. An id made from something else gets 409")
      .or_status(200, "The same request had already made it");
  routes.add<None, None, WorldSummary>("GET /v1/worlds/{id}", "getWorld", watch, get_world,
                                       "Gives its tick, pace and metrics, and in `stopped` why the server paused it");
  routes.add<None, PacePatch, WorldSummary>("PATCH /v1/worlds/{id}", "patchWorld", owner, patch_world,
                                            "Runs or pauses it, sets its speed, or renames it");
  routes.add<None, None, None>("DELETE /v1/worlds/{id}", "deleteWorld", owner, delete_world,
                               "Deletes it with its history, closes its streams and cancels its work");
  routes
      .add<StepQuery, StepRequest, StepAnswer>(
          "POST /v1/worlds/{id}/step", "stepWorld", owner, step_world,
          "Runs some ticks, and answers when they have run. No body means one tick")
      .idempotent();
  routes
      .add<None, Command, CommandResult>(
          "POST /v1/worlds/{id}/commands", "sendCommand", hero, send_command,
          "Gives a command, which takes effect at once, also while paused. 409 if the "
          "rules refuse it. A play token allows only the keeper's commands, and a hero token only `act`")
      .idempotent();
  routes.add<None, None, AccessView>("GET /v1/worlds/{id}/access", "getAccess", watch, get_access,
                                     "Gives your role, and the tokens that you may share");
}

void add_question_routes(RouteGroup routes) {
  routes.add<StateQuery, None, StateView>("GET /v1/worlds/{id}/state", "getState", watch, get_state,
                                          "Gives `seq`, `tick`, `hash`, `game`, `metrics`, `map` and `creatures`");
  routes.add<TickQuery, None, InspectionView>(
      "GET /v1/worlds/{id}/creatures/{creature}", "inspectCreature", watch, inspect_creature,
      "Says why a creature does what it does. It gives its state and the reason for it, recent transitions, target, "
      "planned path, search window with each cell's costs, and a hero's trail");
  routes.add<PathQuery, None, PathView>("GET /v1/worlds/{id}/path", "findPath", watch, find_path,
                                        "Finds a shortest four-way path. `length` is null when there is none");
  routes.add<StreamQuery, None, WebSocket>("GET /v1/worlds/{id}/stream", "watchWorld", watch, watch_world,
                                           "Upgrades to the stream, which `/v1/asyncapi.json` describes");
  routes.add<TickQuery, None, Ruleset>("GET /v1/worlds/{id}/rules", "getWorldRules", watch, get_world_rules,
                                       "Gives the rules in force, with every field");
}

void add_history_routes(RouteGroup routes) {
  routes.add<EventQuery, None, EventPage>("GET /v1/worlds/{id}/events", "listEvents", watch, list_events,
                                          "Lists past events, oldest first");
  routes.add<SeriesQuery, None, SeriesPage>("GET /v1/worlds/{id}/series", "listSeries", watch, list_series,
                                            "Lists metrics over time");
  routes.add<None, None, Marks>("GET /v1/worlds/{id}/marks", "listMarks", watch, list_marks,
                                "Lists waves, captures, rescues, extinctions and the outcome, for a timeline");
  routes
      .add<None, ForkRequest, Created<WorldSummary>>("POST /v1/worlds/{id}/fork", "forkWorld", owner, fork_world,
                                                     "Makes a new world from the present or a past tick")
      .idempotent();
  routes.add<TickQuery, None, Scenario>("GET /v1/worlds/{id}/scenario", "exportScenario", watch, export_scenario,
                                        "Gives the world so far as a regression scenario for `undercroft test`");
  routes.add<None, None, RecordingFile>("GET /v1/worlds/{id}/recording", "downloadRecording", watch, download_recording,
                                        "Gives the world with its history, as one file");
  routes
      .add<UploadQuery, RecordingFile, Created<WorldSummary>>("POST /v1/recordings", "uploadRecording", owner,
                                                              upload_recording, "Opens such a file as a new world")
      .idempotent();
}

void add_scenario_routes(RouteGroup routes) {
  routes.add<PageQuery, None, ListPage<ScenarioEntryView>>("GET /v1/scenarios", "listScenarios", owner, list_scenarios,
                                                           "Lists the built-in and saved scenarios");
  routes
      .add<SourceQuery, None, Scenario>("GET /v1/scenarios/{name}", "getScenario", owner, get_scenario,
                                        "Gives one, as plain JSON, with an `ETag`")
      .or_content(content_of<PlainText>);
  routes
      .add<None, Scenario, Created<ScenarioEntryView>>("PUT /v1/scenarios/{name}", "saveScenario", owner, save_scenario,
                                                       "Checks and saves one. A built-in name gets 409")
      .conditional()
      .or_status(200, "Replaced");
  routes
      .add<None, None, None>("DELETE /v1/scenarios/{name}", "deleteScenario", owner, delete_scenario,
                             "Deletes a saved one")
      .conditional();
  routes.add<ValidationQuery, Scenario, Validation>(
      "POST /v1/validate", "validateScenario", owner, validate_scenario,
      "Checks a scenario. 200 with `warnings`, or 400 with every mistake");
  routes.add<PreviewQuery, Scenario, Preview>("POST /v1/previews", "previewScenario", owner, preview_scenario,
                                              "Gives the `hello`, `state` and `rules` that a new world would have");
  routes.add<RunQuery, Scenario, RunResult>(
      "POST /v1/runs", "runScenario", owner, run_scenario,
      "Runs a scenario at full speed, and checks its expectations. The answer is what `undercroft run --json` prints");
  routes.add<None, ImportRequest, ImportAnswer>(
      "POST /v1/imports", "importLevel", owner, import_level,
      "Makes a scenario of a level from LDtk, Tiled or Moving AI, as `undercroft import` does. It saves nothing");
  routes.add<None, None, Ruleset>("GET /v1/rules", "getRules", owner, get_rules,
                                  "Gives the default ruleset, with every field");
}

void add_server_routes(RouteGroup routes) {
  routes.add<None, None, Health>("GET /healthz", "getHealth", anyone, get_health, R"(Answers `{"status": "ok"}`)");
  routes.add<None, None, Info>("GET /v1/info", "getInfo", owner, get_info, "Gives versions and limits");
  routes.add<None, None, Json>("GET /v1/openapi.json", "getOpenApi", owner, get_openapi, "Describes REST");
  routes.add<None, None, Json>("GET /v1/asyncapi.json", "getAsyncApi", owner, get_asyncapi, "Describes the stream");
  routes.add<None, None, Json>("GET /v1/scenario.schema.json", "getScenarioSchema", owner, get_scenario_schema,
                               "Describes a scenario file, in JSON Schema");
  routes.add<None, None, PlainText>("GET /metrics", "getMetrics", owner, get_metrics, "Gives Prometheus metrics");
}

}  // namespace

const std::vector<Route>& route_table() {
  static const std::vector<Route> table = [] {
    std::vector<Route> routes;
    add_world_routes({routes, "Worlds"});
    add_question_routes({routes, "Looking"});
    add_history_routes({routes, "History"});
    add_scenario_routes({routes, "Scenarios"});
    add_server_routes({routes, "Server"});
    RouteGroup{routes, {}}.add<None, None, None>("GET /{file}", {}, anyone, get_viewer_file, {});
    return routes;
  }();
  return table;
}

}  // namespace undercroft::api
