// Two scenarios on the same seeds, and what differs between them by more than chance.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/batch/in_order.hpp"
#include "server/lab/subject.hpp"
#include "server/lab/values.hpp"

namespace undercroft::lab {

struct Contrast {
  std::string name;
  bool is_rate = false;
  double a = 0;
  double b = 0;
  double difference = 0;
  double low = 0;
  double high = 0;
  i64 unequal_seeds = 0;
  double p = 1;
  double adjusted_p = 1;
  bool differs = false;

  static constexpr auto fields() {
    using C = Contrast;
    return field_table(field("name", &C::name), field("is_rate", &C::is_rate),
                       field("a", &C::a, "The mean or rate of A"), field("b", &C::b),
                       field("difference", &C::difference, "B less A"),
                       field("low", &C::low, "The ends of its 95% interval"), field("high", &C::high),
                       field("unequal_seeds", &C::unequal_seeds), field("p", &C::p, "For this measure alone"),
                       field("adjusted_p", &C::adjusted_p, "Allowing for the other measures"),
                       field("differs", &C::differs, "At the 5% level"));
  }
};

struct Comparison {
  i64 seeds = 0;
  i64 identical_seeds = 0;  // With the same hash.
  i64 refusing_runs_a = 0;  // Those in which a command was refused.
  i64 refusing_runs_b = 0;
  bool differs = false;
  std::vector<Contrast> measures;

  static constexpr auto fields() {
    using C = Comparison;
    return field_table(field("seeds", &C::seeds), field("identical_seeds", &C::identical_seeds),
                       field("refusing_runs_a", &C::refusing_runs_a), field("refusing_runs_b", &C::refusing_runs_b),
                       field("differs", &C::differs), field("measures", &C::measures));
  }
};

// With no metrics named, it measures what a report does, as far as the two have it in common. Seeds too few to
// show any difference are refused.
Comparison compare(const Variant& a, const Variant& b, const Values& seeds, std::span<const std::string> metrics,
                   i64 jobs, const Progress& progress);

std::string comparison_text(const Comparison& comparison);

}  // namespace undercroft::lab
