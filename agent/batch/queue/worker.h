// Takes jobs from a queue and runs them with this machine's model, options and secrets.
#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <stop_token>
#include <string>

#include "agent/batch/job_runner.h"
#include "agent/batch/queue/queue.h"
#include "base/cleanup.h"
#include "vision/models/budget.h"

namespace browser_agent {

struct WorkerSettings {
    QueueAddress queue;
    int concurrency = 1;
    bool ends_when_empty = false;
    std::function<void(const std::string& id, const JobReport& report)> listener;  // For each job that has a result.
};

class Worker {
public:
    // `budget` is this worker's own, beside that of each batch.
    Worker(WorkerSettings settings, JobRunner& runner, Budget& budget, Log log);

    // Jobs that are under way at a stop request go back into the queue. Throws what keeps this worker from doing
    // further jobs, which then stay in the queue for others.
    void serve(const std::stop_token& stop);

private:
    // False if the worker is to end.
    bool do_one(Queue& queue, const std::stop_token& stop, const std::stop_token& closing);
    [[nodiscard]] JobReport run(const Claim& claim, const JobControls& controls);
    // The claim is renewed for as long as the value lives.
    [[nodiscard]] Cleanup hold(const Claim& claim);
    void renew_claims(Queue& queue, const std::stop_token& stop);

    WorkerSettings settings_;
    JobRunner& runner_;
    Budget& budget_;
    Log log_;
    std::string name_;
    std::mutex mutex_;
    std::multiset<std::string> held_entries_;
};

}  // namespace browser_agent
