#include <algorithm>
#include <cstdio>
#include <filesystem>

#include <fmt/format.h>

#include "proto/json/source.hpp"
#include "proto/scenario/expectations.hpp"
#include "server/batch/junit.hpp"
#include "server/batch/output_file.hpp"
#include "server/batch/pins.hpp"
#include "server/cli/output.hpp"
#include "server/cli/subcommands.hpp"
#include "server/cli/test_runs.hpp"

namespace undercroft {
namespace {

struct TestOptions {
  std::vector<std::string> paths;
  ScenarioOptions changes;
  std::string filter;
  i64 jobs = 1;
  std::string junit;
  bool update = false;
};

std::string command_showing(const Failure& failure, const Expectation& expectation, const std::string& path,
                            const ScenarioOptions& changes) {
  std::string command =
      fmt::format("undercroft run {}{} --seed {}", shell_word(path), changes.arguments(), failure.seed);
  if (changes.ticks || window_of(expectation).second <= failure.tick || expectation.is_at(Moment::always)) {
    command += fmt::format(" --ticks {}", failure.tick);
  }
  if (expectation.event) return fmt::format("{} --types {}", command, name_of(expectation.event->type));
  if (expectation.id) return fmt::format("{} --inspect {}", command, *expectation.id);
  if (expectation.x || expectation.species) return command + " --map";
  return expectation.seeds ? command + " --json" : command;
}

void update_pins(const TestFile& file, TestResult& result) {
  std::string text = file.input.text;
  const std::size_t count = repin_hashes(text, result.expect, result.seeds.front().findings);
  if (count == 0) return;
  if (file.is_recording || !std::filesystem::is_regular_file(file.path)) {
    throw BadInput(fmt::format("{}: it is not a scenario file, so its hashes cannot be pinned", file.input.name));
  }
  OutputFile(file.path, FileKind::scenario).finish(text);
  fmt::print("pin   {}: {} new {}\n", printable(file.input.name), count, count == 1 ? "hash" : "hashes");
}

class TestReporter {
 public:
  explicit TestReporter(const TestOptions& options) : options_(&options) {}

  void report(const TestFile& file, TestResult& result) {
    JunitSuite& suite = suites_.emplace_back(JunitSuite{.file = file.input.name, .seconds = result.seconds});
    print_warnings(result.warnings, file.input.name);
    try {
      if (options_->update && result.error.empty()) update_pins(file, result);
    } catch (const BadInput& error) {
      result = {.error = error.what(), .status = ExitStatus::bad_input};
    }
    result.error.empty() ? tell(file, result, suite) : tell_error(result, suite);
    std::fflush(stdout);
  }

  [[nodiscard]] std::span<const JunitSuite> suites() const { return suites_; }

  [[nodiscard]] ExitStatus conclude() const {
    if (passed_ + failed_ == 0) {
      throw BadInput(suites_.empty() && !options_->filter.empty()
                         ? "no tests found: --filter leaves none"
                         : "no tests found: no scenario has an \"expect\" list");
    }
    fmt::print("\n{} passed, {} failed{}\n", passed_, failed_,
               skipped_ == 0 ? "" : fmt::format(", {} skipped", skipped_));
    return status_;
  }

 private:
  void tell(const TestFile& file, const TestResult& result, JunitSuite& suite) {
    const std::vector<Failure> failures = find_failures(result.expect, result.seeds);
    const std::string name = printable(file.input.name);
    for (const Expectation& expectation : result.expect) {
      suite.cases.push_back({expectation.note.empty() ? in_words(expectation) : expectation.note});
    }
    if (result.expect.empty()) {
      ++skipped_;
      suite.cases.push_back({"the scenario has expectations", JunitCase::Verdict::skipped, "it has none"});
      fmt::print("skip  {}: it has no expectations\n", name);
    } else if (failures.empty()) {
      ++passed_;
      fmt::print("ok    {}\n", name);
    } else {
      fail(ExitStatus::failed);
    }
    const std::vector<FailureText> texts = failure_texts(result.expect, failures, result.clues, file.input.name);
    for (std::size_t i = 0; i < failures.size(); ++i) {
      const std::size_t index = failures[i].index;
      JunitCase& test_case = suite.cases[index];
      test_case.verdict = JunitCase::Verdict::failure;
      test_case.detail =
          fmt::format("{}  see:      {}\n", texts[i].lines,
                      printable(command_showing(failures[i], result.expect[index], file.path, options_->changes)));
      if (!texts[i].follows_from_another) fmt::print("FAIL  {}", test_case.detail);
    }
  }

  void tell_error(const TestResult& result, JunitSuite& suite) {
    fail(result.status);
    suite.cases.push_back({"the scenario runs", JunitCase::Verdict::error, result.error});
    fmt::print("ERROR {}\n", printable(suite.file));
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", result.error);
  }

  void fail(ExitStatus status) {
    ++failed_;
    status_ = std::max(status_, status);
  }

  const TestOptions* options_;
  std::vector<JunitSuite> suites_;
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
  std::size_t skipped_ = 0;
  ExitStatus status_ = ExitStatus::fine;
};

ExitStatus test(TestOptions& options) {
  if (options.update && options.changes.has_settings()) {
    throw BadInput(
        "--update pins the hashes of scenarios as they are written, so it takes no --set, --seed or --ticks");
  }
  options.changes.read_rules();
  const std::vector<TestFile> files = find_test_files(options.paths, options.changes, options.filter);
  std::optional<OutputFile> junit;
  if (!options.junit.empty()) junit.emplace(options.junit, FileKind::junit);

  TestReporter reporter(options);
  run_test_files(files, options.changes, options.jobs, std::bind_front(&TestReporter::report, &reporter));
  if (junit) junit->finish(junit_xml(reporter.suites()));
  return reporter.conclude();
}

}  // namespace

Subcommand test_subcommand() {
  const auto options = std::make_shared<TestOptions>();
  return {
      "test", "Check the expectations of scenarios",
      options->changes.among(
          {{.name = "PATH", .variable = &options->paths, .help = "Files, folders or built-in names", .required = true},
           options->changes.seed_option(),
           {"--filter", &options->filter, "Only the scenarios with this in their path or name", "TEXT"},
           jobs_option(options->jobs),
           {"--junit", &options->junit, "Also write the results as JUnit XML", "FILE"},
           {"--update", &options->update, "Rewrite the pinned hashes that differ"}}),
      [options] { return test(*options); }};
}

}  // namespace undercroft
