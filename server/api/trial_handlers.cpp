// The routes that try a scenario and leave no world behind.
#include <chrono>
#include <memory>

#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "proto/messages/state.hpp"
#include "proto/messages/stream.hpp"
#include "proto/scenario/load.hpp"
#include "server/api/background.hpp"
#include "server/api/posted_scenario.hpp"
#include "server/batch/exam.hpp"
#include "server/host/threads/workers.hpp"

namespace undercroft::api {
namespace {

void answer_validation(const Answer& answer, const LoadedScenario& scenario) {
  const std::expected<Mistakes, Mistakes> warnings = try_scenario(scenario.blueprint);
  if (!warnings) return answer.fail(invalid_scenario(warnings.error()));
  answer.json(fmt::format(R"({{"valid":true,"warnings":{}}})", to_json(*warnings)));
}

struct RunQuery {
  std::optional<i64> seed;
  std::optional<Tick> ticks;
  Tick most_ticks = 0;
};

void start_run(Host& host, const Answer& answer, LoadedScenario scenario, const RunQuery& query) {
  auto exam = std::make_unique<Exam>(scenario.blueprint, query.seed, query.ticks);
  if (exam->most_ticks() > query.most_ticks) {
    return answer.fail({.kind = Problem::Kind::bad_input,
                        .code = "too_many_ticks",
                        .detail = fmt::format("over all its seeds this could run {} ticks, past the limit of {} a "
                                              "request (--max-ticks)",
                                              exam->most_ticks(), query.most_ticks)});
  }
  work_in_slices(host, answer, [held = std::move(scenario), run = std::move(exam)](const Answer& to) {
    if (run->advance(hosting::Clock::now() + hosting::slice_time)) return true;
    std::expected<std::string, Mistakes> result = run->result();
    result ? to.json(std::move(*result)) : to.fail(invalid_scenario(result.error()));
    return false;
  });
}

}  // namespace

void validate_scenario(Request& request) { load_posted_scenario(request, answer_validation); }

void preview_scenario(Request& request) {
  const auto show = [seed = request.query.number("seed"), region = request.query.get<Rect>("region")](
                        const Answer& answer, const LoadedScenario& loaded) {
    const Scenario& scenario = loaded.blueprint->scenario;
    const auto simulation = Simulation::start(loaded.blueprint, seed.value_or(scenario.seed));
    if (!simulation) return answer.fail(invalid_scenario(simulation.error()));
    answer.json(fmt::format(R"({{"hello":{},"state":{},"rules":{}}})", hello_json(*simulation),
                            state_json(*simulation, 0, region), rules_json(scenario.rules)));
  };
  load_posted_scenario(request, show);
}

void run_scenario(Request& request) {
  const RunQuery query{.seed = request.query.number("seed"),
                       .ticks = request.query.number("ticks"),
                       .most_ticks = request.services.host_options.max_ticks_per_request};
  load_posted_scenario(request, [&host = request.host(), query](const Answer& answer, LoadedScenario scenario) {
    start_run(host, answer, std::move(scenario), query);
  });
}

}  // namespace undercroft::api
