// Test results as JUnit XML, which CI services show.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace undercroft {

struct JunitCase {
  enum class Verdict : std::uint8_t { passed, failure, error, skipped };

  std::string name;
  Verdict verdict = Verdict::passed;
  std::string detail;
};

// One scenario file. Each of its expectations is a case; a file that was not tested is one case that says why.
struct JunitSuite {
  std::string file;
  std::vector<JunitCase> cases;
  double seconds = 0;
};

std::string junit_xml(std::span<const JunitSuite> suites);

}  // namespace undercroft
