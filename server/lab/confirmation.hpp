// Whether counts on fresh seeds show that a goal holds on the wanted share of all seeds.
#pragma once

#include "core/base/units.hpp"

namespace undercroft::lab {

struct WantedShare {
  i64 min_percent = 0;
  i64 max_percent = 100;

  // The share that is safest from both bounds.
  [[nodiscard]] double ideal() const;
  // Whether these seeds are within the bounds, which by chance they can be while all seeds are not.
  [[nodiscard]] bool is_met(i64 held, i64 seeds) const;
  // Whether they show it, for the nth candidate that is put to the test, from 1. However many candidates are tested,
  // and however often each is looked at as its seeds come in, the chance is at most 5% that this is ever true of one
  // whose share is out of bounds. No sample can show "all" or "none", which stand for 99% and 1% with no exception
  // seen.
  [[nodiscard]] bool is_proven(i64 held, i64 seeds, i64 attempt) const;
};

}  // namespace undercroft::lab
