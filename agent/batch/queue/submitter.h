// A batch on a queue: its jobs are handed in, and their results collected.
#pragma once

#include <stop_token>
#include <string>

#include "agent/batch/batch.h"
#include "agent/batch/queue/queue.h"

namespace browser_agent {

struct Submission {
    BudgetLimits limits;
    std::string start_url;   // A template, for the jobs that have none of their own.
    bool withdraws = false;  // Takes back the jobs that still wait, and collects only the others.
};

// Returns when the queue has none of the batch's jobs left. Throws BudgetSpent if some were not run for that reason,
// and Interrupted, after which the workers go on and a later call collects what they did.
void run_on_queue(Batch& batch, Queue& queue, const Submission& submission, const Log& log,
                  const std::stop_token& stop);

}  // namespace browser_agent
