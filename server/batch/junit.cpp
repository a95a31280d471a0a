#include "server/batch/junit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/batch/markup.hpp"

namespace undercroft {
namespace {

std::string case_xml(std::string_view file, std::string_view name, std::string_view tag, std::string_view detail) {
  const std::string start =
      fmt::format(R"(    <testcase classname="{0}" file="{0}" name="{1}")", escaped(file), escaped(name));
  if (detail.empty()) return start + "/>\n";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{2}</{1}>\n    </testcase>\n", start, tag, escaped(detail));
}

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  double seconds = 0;

  void add(const JunitSuite& suite) {
    const std::size_t in_error = suite.error.empty() ? 0 : 1;
    tests += suite.cases.size() + in_error;
    failures += std::ranges::count_if(suite.cases, [](const JunitSuite::Case& each) { return !each.failure.empty(); });
    errors += in_error;
    seconds += suite.seconds;
  }

  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", tests, failures, errors, seconds);
  }
};

}  // namespace

std::string junit_xml(std::span<const JunitSuite> suites) {
  Counts total;
  std::string body;
  for (const JunitSuite& suite : suites) {
    Counts counts;
    counts.add(suite);
    total.add(suite);
    body += fmt::format("  <testsuite name=\"{}\" {}>\n", escaped(suite.file), counts.attributes());
    if (!suite.error.empty()) body += case_xml(suite.file, "the scenario runs", "error", suite.error);
    for (const JunitSuite::Case& each : suite.cases) body += case_xml(suite.file, each.name, "failure", each.failure);
    body += "  </testsuite>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"undercroft\" {}>\n{}</testsuites>\n",
      total.attributes(), body);
}

}  // namespace undercroft
