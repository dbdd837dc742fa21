#include "agent/batch/queue/submitter.h"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace browser_agent {
namespace {

constexpr std::size_t jobs_per_command = 100;
constexpr Duration patience_for_workers = 3s;

class Submitter {
public:
    Submitter(Batch& batch, Queue& queue, const Submission& submission, Log log, const std::stop_token& stop)
        : batch_(batch),
          queue_(queue),
          submission_(submission),
          log_(std::move(log)),
          progress_(queue_timeout, stop),
          name_(batch.name_in_queue(queue.name())) {
        for (const std::size_t index : batch.due()) awaited_.emplace(batch.job(index).id, index);
    }

    void run() {
        if (submission_.withdraws) {
            withdraw();
        } else {
            see_through();
        }
        queue_.close(name_, progress_);
        batch_.leave_queue();
        if (objection_) throw Error(*objection_);
    }

private:
    void see_through() {
        hand_in_awaited();
        log_.info("{} jobs are in the queue.", awaited_.size());
        while (!awaited_.empty()) {
            if (!collect_some()) mention_missing_workers();
            const bool may_have_lost_jobs =
                queue_.reconnected_at() != handed_in_after_ || !queue_.is_open(name_, progress_);
            if (may_have_lost_jobs) hand_in_awaited();
        }
    }

    // Again and again, since a worker that ends gives its jobs back.
    void withdraw() {
        while (queue_.has_jobs_of(name_, progress_)) {
            queue_.withdraw(name_, progress_);
            while (collect_some()) continue;
        }
    }

    bool collect_some() {
        const auto deliveries = queue_.deliveries(name_, progress_);
        for (const Delivery& delivery : deliveries) collect(delivery);
        return !deliveries.empty();
    }

    void hand_in_awaited() {
        handed_in_after_ = queue_.reconnected_at();
        queue_.open(name_, submission_.limits, batch_.tally().usage, progress_);
        std::vector<std::size_t> indices;
        for (const auto& [id, index] : awaited_) indices.push_back(index);
        std::ranges::sort(indices);
        for (std::span rest(indices); !rest.empty();) {
            const std::size_t count = std::min(rest.size(), jobs_per_command);
            hand_in(rest.first(count));
            rest = rest.subspan(count);
        }
    }

    void hand_in(std::span<const std::size_t> indices) {
        std::vector<Job> jobs;
        for (const std::size_t index : indices) {
            Job& job = jobs.emplace_back(batch_.job(index));
            if (job.task.start_url.empty())
                job.task.start_url = expand_address(submission_.start_url, job.task.variables);
        }
        // From here on only the queue knows whether they ran. If it forgets them, they may have.
        batch_.mark_started(jobs);
        queue_.submit(name_, jobs, progress_);
    }

    void collect(const Delivery& delivery) {
        const auto job = awaited_.find(delivery.id);
        if (job != awaited_.end()) batch_.record(batch_.job(job->second), delivery.report);
        queue_.mark_collected(name_, delivery, progress_);
        if (job == awaited_.end()) return;
        if (delivery.report.result.is_null() && !submission_.withdraws) {
            if (!objection_) objection_ = queue_.budget_objection(name_, progress_);
            // It was turned away under an earlier, smaller budget.
            if (!objection_) return hand_in({&job->second, 1});
        }
        awaited_.erase(job);
    }

    void mention_missing_workers() {
        if (has_mentioned_workers_ || elapsed_since(started_) < patience_for_workers || queue_.has_worker(progress_))
            return;
        log_.warn("No worker serves the queue. The jobs wait until one is started: browser-agent worker --queue URL");
        has_mentioned_workers_ = true;
    }

    Batch& batch_;
    Queue& queue_;
    const Submission& submission_;
    Log log_;
    Progress progress_;
    std::string name_;
    std::unordered_map<std::string, std::size_t> awaited_;  // Each job's index, by its id.
    std::optional<Clock::time_point> handed_in_after_;
    std::optional<Error> objection_;
    Clock::time_point started_ = Clock::now();
    bool has_mentioned_workers_ = false;
};

}  // namespace

void run_on_queue(Batch& batch, Queue& queue, const Submission& submission, const Log& log,
                  const std::stop_token& stop) {
    Submitter(batch, queue, submission, log, stop).run();
}

}  // namespace browser_agent
