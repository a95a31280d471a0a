#include "server/batch/junit.hpp"

#include <map>

#include <fmt/format.h>

#include "server/batch/markup.hpp"

namespace undercroft {
namespace {

using Verdict = JunitCase::Verdict;

std::string totals_of(std::span<const JunitSuite> suites) {
  std::size_t tests = 0;
  std::map<Verdict, std::size_t> counts;
  double seconds = 0;
  for (const JunitSuite& suite : suites) {
    tests += suite.cases.size();
    for (const JunitCase& each : suite.cases) ++counts[each.verdict];
    seconds += suite.seconds;
  }
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")", tests,
                     counts[Verdict::failure], counts[Verdict::error], counts[Verdict::skipped], seconds);
}

// A suite's cases are judged in the same runs, so they share its time.
std::string case_xml(const JunitSuite& suite, const JunitCase& test, std::string_view name) {
  const std::string start =
      fmt::format(R"(    <testcase classname="{0}" file="{0}" time="{1:.6f}" name="{2}")", escaped(suite.file),
                  suite.seconds / static_cast<double>(suite.cases.size()), escaped(name));
  if (test.verdict == Verdict::passed) return start + "/>\n";
  const char* const tag = test.verdict == Verdict::failure ? "failure"
                          : test.verdict == Verdict::error ? "error"
                                                           : "skipped";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{2}</{1}>\n    </testcase>\n", start, tag, escaped(test.detail));
}

// CI services tell cases apart by name, and drop those that repeat one.
std::string cases_xml(const JunitSuite& suite) {
  std::string xml;
  std::map<std::string, int> uses;
  for (const JunitCase& each : suite.cases) {
    std::string name = each.name;
    while (const int earlier = uses[name]++) name = fmt::format("{} ({})", name, earlier + 1);
    xml += case_xml(suite, each, name);
  }
  return xml;
}

}  // namespace

std::string junit_xml(std::span<const JunitSuite> suites) {
  std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"undercroft\" {}>\n",
                                totals_of(suites));
  for (const JunitSuite& suite : suites) {
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", escaped(suite.file), totals_of({&suite, 1}),
                       cases_xml(suite));
  }
  return xml + "</testsuites>\n";
}

}  // namespace undercroft
