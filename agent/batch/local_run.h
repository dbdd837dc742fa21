// A batch on this machine.
#pragma once

#include <stop_token>

#include "agent/batch/batch.h"
#include "agent/batch/job_runner.h"
#include "vision/models/budget.h"

namespace browser_agent {

// Runs the jobs that are due. The budget also covers what earlier starts of the batch have spent.
// Throws what kept further jobs from starting, once those under way have ended.
void run_locally(Batch& batch, JobRunner& runner, Budget& budget, int concurrency, const std::stop_token& stop);

}  // namespace browser_agent
