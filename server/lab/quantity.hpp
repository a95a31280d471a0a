// What reports and comparisons measure of each run: whether something happened, or how many there were.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/lab/meter.hpp"

namespace undercroft::lab {

struct Quantity {
  enum class Kind : u8 {
    number,          // The one metric's value.
    all_above_zero,  // Of the columns that count in the run's setting.
    outcome,
  };

  std::string name;
  Kind kind = Kind::number;
  std::vector<std::size_t> columns;  // Among the manifest's metrics, then its goals.
  Outcome outcome = Outcome::undecided;
  std::string colour = "#ffdc5e";
  std::vector<std::vector<i64>> absent_from;  // For survival, by column: the settings that lack that family.

  [[nodiscard]] bool is_rate() const { return kind != Kind::number; }
  // Nothing for the survival of those who were never there.
  [[nodiscard]] std::optional<double> of(const Measured& run, i64 setting) const;
};

// Where a run's count of refused commands is among its numbers.
std::size_t refusals_column(const Manifest& manifest);

// Outcomes, survival, the expectations and the last populations. The first is the headline.
std::vector<Quantity> main_quantities(const Manifest& manifest);

}  // namespace undercroft::lab
