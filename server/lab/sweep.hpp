// Fills a sweep's folder: by running it, or by merging the shards that others ran.
#pragma once

#include <span>

#include "server/batch/in_order.hpp"
#include "server/lab/sweep_writer.hpp"

namespace undercroft::lab {

// Does the runs that the writer lacks.
void run_sweep(const Subject& subject, const Plan& plan, SweepWriter& writer, i64 jobs, const Progress& progress);

// Writes nothing unless the folders hold each shard of one sweep, once and whole.
void merge_shards(std::span<const std::string> folders, const Path& out, bool overwrites);

}  // namespace undercroft::lab
