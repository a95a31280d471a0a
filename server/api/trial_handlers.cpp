// The routes that try a scenario and leave no world behind.
#include <optional>

#include <fmt/format.h>

#include "proto/json/write.hpp"
#include "proto/messages/answers.hpp"
#include "proto/scenario/load.hpp"
#include "server/api/posted_scenario.hpp"
#include "server/batch/exam.hpp"
#include "server/host/threads/workers.hpp"

namespace undercroft::api {
namespace {

void check_length(const Exam& exam, Tick most_ticks) {
  if (exam.most_ticks() <= most_ticks) return;
  throw ProblemError(problem(Problem::Kind::bad_input, "too_many_ticks",
                             fmt::format("over all its seeds this could run {} ticks, past the limit of {} a "
                                         "request (--max-ticks)",
                                         exam.most_ticks(), most_ticks)));
}

}  // namespace

Task<net::Response> validate_scenario(Request& request, ValidationQuery query) {
  const std::string document = co_await fetch_posted_scenario(request, query.scenario);
  hosting::Work work = request.host().work_for(request.call);
  auto validate = [&] { return or_invalid_scenario(try_scenario(or_invalid_scenario(load_scenario(document)))); };
  const Mistakes warnings = co_await work.run(validate);
  co_return json_response(to_json(Validation{.warnings = warnings}));
}

Task<net::Response> preview_scenario(Request& request, PreviewQuery query) {
  const std::string document = co_await fetch_posted_scenario(request, query.scenario);
  hosting::Work work = request.host().work_for(request.call);
  auto preview = [&] {
    const auto blueprint = or_invalid_scenario(load_scenario(document));
    const Scenario& scenario = blueprint->scenario;
    const Simulation simulation = or_invalid_scenario(Simulation::start(blueprint, query.seed.value_or(scenario.seed)));
    return to_json(Preview{hello_of(simulation),
                           {state_json(simulation, 0, query.region)},
                           {rules_json(scenario.rules)},
                           find_warnings(simulation)});
  };
  co_return json_response(co_await work.run(preview));
}

Task<net::Response> run_scenario(Request& request, RunQuery query) {
  const std::string document = co_await fetch_posted_scenario(request, query.scenario);
  hosting::Work work = request.host().work_for(request.call);
  std::string result;
  auto slice = [&, exam = std::optional<Exam>()]() mutable {
    if (!exam) {
      exam.emplace(or_invalid_scenario(load_scenario(document)), query.seed, query.ticks);
      check_length(*exam, request.services.host_options.max_ticks_per_request);
    }
    if (exam->advance(hosting::Clock::now() + hosting::slice_time)) return true;
    result = or_invalid_scenario(exam->result());
    return false;
  };
  co_await work.run_in_slices(std::move(slice));
  co_return json_response(std::move(result));
}

}  // namespace undercroft::api
