// Writes a sweep's folder. Wherever the writing is cut off, the same sweep can go on from there.
#pragma once

#include <chrono>
#include <cstdio>
#include <memory>

#include "server/lab/results.hpp"

namespace undercroft::lab {

class SweepWriter {
 public:
  // Makes the folder, or keeps the runs that it holds of this plan. Other results are refused, unless overwritten.
  SweepWriter(const Path& folder, const Plan& plan, std::string_view scenario, bool overwrites);

  [[nodiscard]] i64 count() const { return count_; }
  void add(const Rows& rows);
  void flush();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  static File open(const Path& path, const char* mode);
  [[nodiscard]] bool can_resume(const Plan& plan) const;
  void append(std::FILE* file, std::string& lines) const;

  Path folder_;
  File lock_{nullptr, std::fclose};
  File runs_{nullptr, std::fclose};
  File populations_{nullptr, std::fclose};
  Rows unwritten_;
  std::chrono::steady_clock::time_point next_flush_;
  i64 count_ = 0;
};

}  // namespace undercroft::lab
