// A queue of jobs in a Redis stream, as one thread of a submitter or a worker sees it. queue.lua has the layout.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agent/batch/job.h"
#include "agent/batch/queue/redis.h"
#include "base/log.h"

namespace browser_agent {

// A claim that has not been renewed for this long is a dead worker's.
inline constexpr Duration claim_lease = 15s;
inline constexpr int most_tries_of_a_job = 3;
// For waits that only a stop request ends.
inline constexpr Duration queue_timeout = 24h * 365;

struct QueueAddress {
    RedisAddress server;
    std::string name = "jobs";

    [[nodiscard]] std::string stream() const { return "browser-agent:" + name; }
};

struct BudgetLimits {
    std::optional<std::int64_t> max_tokens;
    std::optional<double> max_cost;
};

struct Claim {
    std::string entry;
    std::string batch;
    std::string id;
    std::string message;
    bool may_have_acted = false;
    int tries = 1;  // This one included.
};

struct Delivery {
    std::string entry;
    std::string id;
    JobReport report;
};

// Every call waits out an outage of the server, for as long as its Progress allows.
class Queue {
public:
    // Throws QueueUnavailable or BadInput at once: a server that never answered is more likely a wrong address.
    Queue(QueueAddress address, Log log, const Progress& progress);

    [[nodiscard]] const std::string& name() const { return address_.name; }
    // When the server was last found again. It may have restarted then, and lost some of its data.
    [[nodiscard]] std::optional<Clock::time_point> reconnected_at() const { return reconnected_at_; }

    // For the submitter. `spent` counts only if the server does not know the batch yet.
    void open(const std::string& batch, const BudgetLimits& limits, const Usage& spent, const Progress& progress);
    [[nodiscard]] bool is_open(const std::string& batch, const Progress& progress);
    [[nodiscard]] bool has_jobs_of(const std::string& batch, const Progress& progress);
    void submit(const std::string& batch, const std::vector<Job>& jobs, const Progress& progress);
    // Those that no live worker holds come back as reports without a result.
    void withdraw(const std::string& batch, const Progress& progress);
    // Waits a second at most. A delivery comes again until it is marked as collected.
    [[nodiscard]] std::vector<Delivery> deliveries(const std::string& batch, const Progress& progress);
    void mark_collected(const std::string& batch, const Delivery& delivery, const Progress& progress);
    void close(const std::string& batch, const Progress& progress);
    [[nodiscard]] bool has_worker(const Progress& progress);

    // For workers. Dead workers' jobs come before new ones.
    [[nodiscard]] std::optional<Claim> take(const std::string& worker, const Progress& progress);
    // Waits a second at most.
    void wait_for_job(const Progress& progress);
    [[nodiscard]] bool is_empty(const Progress& progress);
    void renew(const std::string& worker, const std::vector<std::string>& entries, const Progress& progress);
    [[nodiscard]] bool holds(const std::string& worker, const Claim& claim, const Progress& progress);
    // Notes that the job may change the site from now on. False if the claim is lost: then it must not.
    [[nodiscard]] bool begin_acting(const std::string& worker, const Claim& claim, const Progress& progress);
    void finish(const Claim& claim, const JobReport& report, const Progress& progress);
    void give_back(const std::string& worker, const Claim& claim, bool may_have_acted, const Progress& progress);

    // Why the batch may spend no more. Nothing if it may.
    [[nodiscard]] std::optional<Error> budget_objection(const std::string& batch, const Progress& progress);
    void charge(const std::string& batch, const Usage& usage, const Progress& progress);

private:
    [[nodiscard]] std::string key(const std::string& batch, std::string_view part) const;
    Json operate(std::vector<std::string> words, const Progress& progress);
    Json call(const std::vector<std::string>& words, const Progress& progress);

    QueueAddress address_;
    Log log_;
    std::optional<Redis> redis_;
    std::optional<Clock::time_point> reconnected_at_;
};

}  // namespace browser_agent
