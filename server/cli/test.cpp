#include <filesystem>

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "server/batch/junit.hpp"
#include "server/batch/output_file.hpp"
#include "server/batch/pins.hpp"
#include "server/batch/suite.hpp"
#include "server/cli/output.hpp"
#include "server/cli/run_summary.hpp"
#include "server/cli/subcommands.hpp"
#include "server/cli/test_files.hpp"

namespace undercroft {
namespace {

struct TestOptions {
  std::vector<std::string> paths;
  i64 jobs = 1;
  std::string junit;
  bool update = false;
};

std::string command_showing(const Failure& failure, const Expectation& expectation, const std::string& path) {
  std::string command = fmt::format("undercroft run {} --seed {}", shell_word(path), failure.seed);
  if (last_tick_of(expectation) <= failure.tick || expectation.is_at(Moment::always)) {
    command += fmt::format(" --ticks {}", failure.tick);
  }
  if (expectation.event) return command + " --events -";
  return expectation.seeds ? command + " --json" : command;
}

// A test whose command never took effect may pass without testing anything.
Mistakes warnings_about(const Blueprint& blueprint, const Suite::Result& result) {
  Mistakes warnings = find_misspelt_species(blueprint);
  const auto expects_refusal = [](const Expectation& each) {
    return each.event ? each.event->type == EventType::refused : same_name(each.metric, "events.refused");
  };
  if (result.refused > 0 && std::ranges::none_of(blueprint.scenario.expect, expects_refusal)) {
    warnings.push_back({"/commands", fmt::format("{} refused; `undercroft run` says which and why", result.refused)});
  }
  return warnings;
}

class Tester {
 public:
  explicit Tester(bool updates) : updates_(updates) {}

  void judge(TestFile& file, Suite& suite, std::size_t index) {
    JunitSuite& report = reports_.emplace_back(JunitSuite{.file = file.input.name});
    try {
      if (!file.blueprint) throw BadInput(file.error);
      Suite::Result result = suite.take_result(index);
      if (!result.mistakes.empty()) reject(file.input, result.mistakes);
      report.seconds = result.seconds;
      print_warnings(warnings_about(*file.blueprint, result), file.input.name);
      if (updates_) update(file, result.trials.front().findings);
      tell(file, find_failures(file.blueprint->scenario, result.trials), report);
    } catch (const BadInput& error) {
      tell_error(error.what(), ExitStatus::bad_input, report);
    } catch (const std::exception& error) {
      tell_error(fmt::format("{}: {}", file.input.name, error.what()), ExitStatus::broken, report);
    }
    std::fflush(stdout);
  }

  [[nodiscard]] std::span<const JunitSuite> reports() const { return reports_; }

  [[nodiscard]] ExitStatus conclude() const {
    if (passed_ + failed_ == 0) throw BadInput("no tests found: no scenario has an \"expect\" list");
    fmt::print("\n{} passed, {} failed{}\n", passed_, failed_,
               skipped_ == 0 ? "" : fmt::format(", {} skipped", skipped_));
    return status_;
  }

 private:
  static void update(TestFile& file, std::span<Finding> findings) {
    const std::size_t count = repin_hashes(file.input.text, file.blueprint->scenario, findings);
    if (count == 0) return;
    if (!std::filesystem::is_regular_file(file.path)) {
      throw BadInput(fmt::format("{}: it is not a file, so its hashes cannot be pinned", file.input.name));
    }
    OutputFile(file.path, FileKind::scenario).finish(file.input.text);
    fmt::print("pin   {}: {} new {}\n", printable(file.input.name), count, count == 1 ? "hash" : "hashes");
  }

  void tell(const TestFile& file, std::span<const Failure> failures, JunitSuite& report) {
    const std::vector<Expectation>& expect = file.blueprint->scenario.expect;
    const std::string name = printable(file.input.name);
    for (const Expectation& expectation : expect) {
      report.cases.push_back({expectation.note.empty() ? in_words(expectation) : expectation.note});
    }
    if (expect.empty()) {
      ++skipped_;
      report.cases.push_back({"the scenario has expectations", JunitCase::Verdict::skipped, "it has none"});
      fmt::print("skip  {}: it has no expectations\n", name);
    } else if (failures.empty()) {
      ++passed_;
      fmt::print("ok    {}\n", name);
    } else {
      fail(ExitStatus::failed);
    }
    for (const Failure& failure : failures) {
      report.cases[failure.index].verdict = JunitCase::Verdict::failure;
      std::string& words = report.cases[failure.index].detail;
      words = fmt::format("{}  see:      {}\n", failure_in_words(failure, file.input.name),
                          printable(command_showing(failure, expect[failure.index], file.path)));
      fmt::print("FAIL  {}", words);
    }
  }

  void tell_error(std::string_view message, ExitStatus status, JunitSuite& report) {
    fail(status);
    report.cases.push_back({"the scenario runs", JunitCase::Verdict::error, std::string(message)});
    fmt::print("ERROR {}\n", printable(report.file));
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", message);
  }

  void fail(ExitStatus status) {
    ++failed_;
    status_ = std::max(status_, status);
  }

  bool updates_;
  std::vector<JunitSuite> reports_;
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
  std::size_t skipped_ = 0;
  ExitStatus status_ = ExitStatus::fine;
};

ExitStatus test(const TestOptions& options) {
  std::vector<TestFile> files = load_test_files(options.paths);
  std::vector<std::shared_ptr<const Blueprint>> blueprints;
  for (const TestFile& file : files) {
    require_distinct_files(std::array{file.path, options.junit});
    blueprints.push_back(file.blueprint);
  }
  std::optional<OutputFile> junit;
  if (!options.junit.empty()) junit.emplace(options.junit, FileKind::junit);

  Suite suite(blueprints, options.jobs);
  Tester tester(options.update);
  for (std::size_t i = 0; i < files.size(); ++i) tester.judge(files[i], suite, i);
  if (junit) junit->finish(junit_xml(tester.reports()));
  return tester.conclude();
}

}  // namespace

Subcommand test_subcommand() {
  const auto options = std::make_shared<TestOptions>();
  return {"test",
          "Check the expectations of scenarios",
          {{.name = "PATH", .variable = &options->paths, .help = "Files, folders or built-in names", .required = true},
           jobs_option(options->jobs),
           {"--junit", &options->junit, "Also write the results as JUnit XML", "FILE"},
           {"--update", &options->update, "Rewrite the pinned hashes that differ"}},
          [options] { return test(*options); }};
}

}  // namespace undercroft
