// undercroft._core: the library's calls, with JSON as text. The Python files beside it give them their public shape.
#include <functional>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "core/base/check.hpp"
#include "proto/json/metrics.hpp"
#include "proto/json/read.hpp"
#include "proto/json/write.hpp"
#include "proto/learning/task.hpp"
#include "proto/messages/requests.hpp"
#include "proto/messages/state.hpp"
#include "proto/messages/world.hpp"
#include "proto/recording/recording.hpp"
#include "proto/scenario/built_ins.hpp"
#include "proto/scenario/load.hpp"
#include "proto/scenario/warnings.hpp"

namespace py = pybind11;

namespace undercroft {
namespace {

template <class... Arguments>
[[noreturn]] void raise(const char* name, Arguments&&... arguments) {
  const py::object type = py::module_::import("undercroft.errors").attr(name);
  PyErr_SetObject(type.ptr(), type(std::forward<Arguments>(arguments)...).ptr());
  throw py::error_already_set();
}

py::object parsed(const std::string& json) { return py::module_::import("json").attr("loads")(json); }

[[noreturn]] void raise_invalid(const Mistakes& mistakes, std::string_view source) {
  raise("Invalid", describe(mistakes, source), parsed(to_json(mistakes)));
}

template <class T>
T value_or_raise(std::expected<T, Mistakes> result, std::string_view source) {
  if (!result) raise_invalid(result.error(), source);
  return std::move(*result);
}

template <class Work>
auto without_gil(Work work) {
  const py::gil_scoped_release released;
  return work();
}

// The items of a writable, contiguous buffer, which must be just so many.
template <class T>
class Buffer {
 public:
  Buffer(const py::handle& owner, std::size_t count) {
    if (PyObject_GetBuffer(owner.ptr(), &view_, PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS) != 0)
      throw py::error_already_set();
    items_ = {static_cast<T*>(view_.buf), count};
    if (std::cmp_equal(view_.len, items_.size_bytes())) return;
    PyBuffer_Release(&view_);
    throw py::value_error("the array is of the wrong size or type");
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&view_); }

  [[nodiscard]] std::span<T> items() const { return items_; }

 private:
  Py_buffer view_{};
  std::span<T> items_;
};

struct LoadedScenario {
  std::shared_ptr<const Blueprint> blueprint;
  std::string source;
};

struct Game {
  Playthrough playthrough;
  bool is_busy = false;  // Read and written only with the GIL.
  bool is_broken = false;
};

// Keeps other threads off a game while this one works on it without the GIL.
class Claim {
 public:
  explicit Claim(Game& game) : game_(&game) {
    if (game.is_broken) raise("Error", "this simulation has met a fault, and cannot go on");
    if (game.is_busy) raise("Error", "this simulation is in use by another thread; give each thread a copy()");
    game.is_busy = true;
  }
  Claim(Claim&& other) noexcept : game_(std::exchange(other.game_, nullptr)) {}
  Claim& operator=(Claim&&) = delete;
  ~Claim() {
    if (game_ != nullptr) game_->is_busy = false;
  }

  template <class Work>
  auto run(Work work) const {
    try {
      return work(game_->playthrough);
    } catch (const BrokenInvariant&) {
      game_->is_broken = true;
      throw;
    }
  }

 private:
  Game* game_;
};

template <class Work>
auto work_on(Game& game, Work work) {
  const Claim claim(game);
  return without_gil([&] { return claim.run(work); });
}

// For what is too quick to be worth giving up the GIL.
const Playthrough& peek(Game& game) {
  const Claim claim(game);
  return game.playthrough;
}

std::size_t observed_values(const Playthrough& playthrough, Rect region) {
  return playthrough.plane_names().size() * region.width * region.height;
}

LoadedScenario load(const std::string& text, std::string source,
                    const std::vector<std::pair<std::string, std::string>>& changes) {
  std::vector<Setting> settings;
  for (const auto& [path, value] : changes) settings.push_back({path, value_or_raise(parse_json(value), path)});
  auto blueprint = value_or_raise(without_gil([&] { return load_scenario(text, settings); }), source);
  return {std::move(blueprint), std::move(source)};
}

Game start(const LoadedScenario& scenario, std::optional<i64> seed, std::optional<std::vector<std::string>> planes) {
  if (seed && (*seed < 0 || *seed > limits::safe_integer)) {
    raise_invalid({{"/seed", "must be from 0 to " + std::to_string(limits::safe_integer)}}, scenario.source);
  }
  const i64 chosen = seed.value_or(scenario.blueprint->scenario.seed);
  return {value_or_raise(without_gil([&] { return Playthrough::start(scenario.blueprint, chosen, std::move(planes)); }),
                         scenario.source)};
}

void step(Game& game, Tick ticks) {
  while ((ticks = work_on(game, [&](Playthrough& playthrough) { return playthrough.run_some(ticks); })) > 0) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
}

CommandResult give(Playthrough& playthrough, const Command& command) {
  const Simulation& simulation = playthrough.simulation();
  const std::shared_ptr<const Rules> before = simulation.rules();
  GivenCommand given{playthrough.apply(command), playthrough.seq(), simulation.tick()};
  if (const auto* change = std::get_if<SetRules>(&command); change != nullptr && given.outcome) {
    given.warnings = find_patch_warnings(*before, *simulation.rules(), change->rules);
  }
  return {given.seq, given.tick, status_of(given)};
}

py::object apply(Game& game, std::string_view json) {
  const Command command = value_or_raise(read_json<Command>(json), "command");
  const CommandResult result = work_on(game, [&](Playthrough& playthrough) { return give(playthrough, command); });
  if (!result.status.errors.empty()) raise_invalid(result.status.errors, "command");
  if (!result.status.ok) raise("Refused", result.status.detail, result.status.code);
  return parsed(to_json(result));
}

// If one is malformed, none is given.
py::object apply_all(Game& game, std::string_view json) {
  const auto commands = value_or_raise(read_json<std::vector<Command>>(json), "commands");
  std::vector<CommandResult> results;
  work_on(game, [&](Playthrough& playthrough) {
    for (const Command& command : commands) results.push_back(give(playthrough, command));
  });
  return parsed(to_json(results));
}

std::variant<i64, std::string> metric(Game& game, std::string_view name) {
  const Simulation& simulation = peek(game).simulation();
  Mistakes mistakes;
  const Metric* found = simulation.rules()->find_metric(name, JsonPath(mistakes));
  if (found == nullptr) raise_invalid(mistakes, "metric");
  if (!found->is_text()) return simulation.read(*found);
  return found->measure == Measure::hash ? simulation.hash() : std::string(name_of(simulation.outcome()));
}

std::string events(Game& game, std::optional<std::vector<std::string>> names, std::optional<Tick> from_tick) {
  const auto types = names ? read_event_types(*names, "types") : all_events;
  if (!types) raise_invalid(types.error().errors, "events");
  return work_on(game, [&](Playthrough& playthrough) { return playthrough.take_events(*types, from_tick); });
}

void observe(Game& game, const py::handle& out, std::optional<std::array<i32, 4>> asked) {
  const Rect region =
      asked ? Rect{(*asked)[0], (*asked)[1], (*asked)[2], (*asked)[3]} : peek(game).simulation().grid().bounds();
  const Buffer<i32> values(out, observed_values(peek(game), region));
  work_on(game, [&](Playthrough& playthrough) { playthrough.observe(region, values.items()); });
}

// Steps each game by its action, or not at all for a negative one, and observes it.
py::list step_all(const LearningTask& task, const std::vector<std::reference_wrapper<Game>>& games,
                  const std::vector<i64>& actions, const py::handle& out) {
  if (games.empty() || actions.size() != games.size()) throw py::value_error("give one action for each simulation");
  const Rect map = peek(games.front()).simulation().grid().bounds();
  const std::size_t each = observed_values(peek(games.front()), map);
  const Buffer<i32> values(out, each * games.size());
  std::vector<Claim> claims;
  for (Game& game : games) {
    if (observed_values(peek(game), map) != each) throw py::value_error("the simulations have different planes");
    claims.emplace_back(game);
  }
  std::vector<TaskStep> steps(games.size());
  without_gil([&] {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      claims[i].run([&](Playthrough& playthrough) {
        if (actions[i] >= 0) steps[i] = task.step(playthrough, actions[i]);
        playthrough.observe(map, values.items().subspan(i * each, each));
      });
    }
  });
  py::list results;
  for (const auto& [reward, is_terminated, is_truncated, refusal] : steps) {
    results.append(py::make_tuple(reward, is_terminated, is_truncated, refusal ? name_of(*refusal) : ""));
  }
  return results;
}

// Binds a question whose answer is JSON, and may take a while.
auto as_json(std::string (*answer)(const Playthrough&)) {
  return [answer](Game& game) { return parsed(work_on(game, answer)); };
}

void bind_game(py::module_& module) {
  py::class_<Game>(module, "Game")
      .def(py::init(&start))
      .def("step", &step)
      .def("apply", &apply)
      .def("apply_all", &apply_all)
      .def("commands", as_json([](const Playthrough& each) { return each.commands_json(); }))
      .def("metric", &metric)
      .def("observe", &observe)
      .def("events", &events)
      .def("copy", [](Game& game) { return Game{work_on(game, std::mem_fn(&Playthrough::copy))}; })
      .def("tick", [](Game& game) { return peek(game).simulation().tick(); })
      .def("seed", [](Game& game) { return peek(game).seed(); })
      .def("outcome", [](Game& game) { return name_of(peek(game).simulation().outcome()); })
      .def("planes", [](Game& game) { return peek(game).plane_names(); })
      .def("size",
           [](Game& game) {
             return std::pair(peek(game).simulation().grid().height, peek(game).simulation().grid().width);
           })
      .def("hash",
           [](Game& game) { return work_on(game, [](const Playthrough& each) { return each.simulation().hash(); }); })
      .def("record",
           [](Game& game) {
             return py::bytes(value_or_raise(work_on(game, std::mem_fn(&Playthrough::record)), "recording"));
           })
      .def("state",
           as_json([](const Playthrough& each) { return state_json(each.simulation(), each.seq(), std::nullopt); }))
      .def("rules", as_json([](const Playthrough& each) { return rules_json(each.simulation().rules()->source); }))
      .def("metrics", as_json([](const Playthrough& each) {
             JsonWriter out;
             write_metrics(out, each.simulation());
             return out.take();
           }));
}

void bind_task(py::module_& module) {
  using Reward = decltype(TaskSettings::reward);
  py::class_<LearningTask>(module, "Task")
      .def_static(
          "keeper",
          [](Game& example, Tick max_ticks, Reward reward, const std::vector<std::string>& ops, Ticks step_ticks) {
            return value_or_raise(
                make_keeper_task(peek(example).simulation(), {max_ticks, std::move(reward)}, ops, step_ticks),
                "environment");
          })
      .def_static("hero",
                  [](Game& example, Tick max_ticks, Reward reward) {
                    return value_or_raise(make_hero_task(peek(example).simulation(), {max_ticks, std::move(reward)}),
                                          "environment");
                  })
      .def("actions", &LearningTask::actions)
      .def("begin",
           [](const LearningTask& task, Game& game) { work_on(game, [&](Playthrough& each) { task.begin(each); }); })
      .def("step_all", &step_all)
      .def("command",
           [](const LearningTask& task, Game& game, i64 action) {
             return parsed(to_json<Defaults::omitted>(task.command_of(peek(game).simulation(), action)));
           })
      .def("write_mask", [](const LearningTask& task, Game& game, const py::handle& out) {
        const Buffer<u8> legal(out, static_cast<std::size_t>(task.actions()));
        work_on(game, [&](const Playthrough& each) { task.write_mask(each.simulation(), legal.items()); });
      });
}

}  // namespace
}  // namespace undercroft

PYBIND11_MODULE(_core, module) {
  using namespace undercroft;
  module.attr("version") = UNDERCROFT_VERSION;
  module.def("is_recording", &is_recording);
  module.def("built_in", [](std::string_view name) -> py::bytes {
    if (const auto text = find_built_in(name)) return {text->data(), text->size()};
    raise_invalid({{"", unknown_built_in(name)}}, name);
  });
  py::class_<LoadedScenario>(module, "Scenario").def(py::init(&load)).def("ticks", [](const LoadedScenario& scenario) {
    return scenario.blueprint->scenario.ticks;
  });
  bind_game(module);
  bind_task(module);
}
