#include "agent/batch/queue/worker.h"

#include <unistd.h>

#include <array>
#include <condition_variable>
#include <deque>
#include <thread>

#include "agent/batch/parallel.h"
#include "agent/batch/queue/messages.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr Duration renewal_interval = 2s;
// For the last words to the server, after a stop request.
constexpr Duration last_words_timeout = 3s;

std::string new_worker_name() {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    return fmt::format("{}-{}-{}", host.data(), getpid(), random_hex(4));
}

// Waits for the server until a stop request, and then only briefly. A claim that stays behind runs out by itself.
void insist(const std::function<void(const Progress&)>& tell, const std::stop_token& stop) {
    try {
        tell(Progress(queue_timeout, stop));
    } catch (const Error& error) {
        if (error.code() != Code::Interrupted) throw;
        tell(Progress(last_words_timeout));
    }
}

}  // namespace

Worker::Worker(WorkerSettings settings, JobRunner& runner, Budget& budget, Log log)
    : settings_(std::move(settings)),
      runner_(runner),
      budget_(budget),
      log_(std::move(log)),
      name_(new_worker_name()) {}

void Worker::serve(const std::stop_token& stop) {
    const Progress progress(queue_timeout, stop);
    Queue own(settings_.queue, log_, progress);
    // A connection for each thread. Only the one that renews tells of outages.
    std::deque<Queue> queues;
    for (int count = 0; count < settings_.concurrency; ++count) queues.emplace_back(settings_.queue, Log(), progress);
    log_.info("Worker {} takes up to {} jobs at a time from {} at {}.", name_, settings_.concurrency,
              settings_.queue.stream(), settings_.queue.server.shown());

    const std::jthread renewer([&](const std::stop_token& leaving) { renew_claims(own, leaving); });
    repeat_in_parallel(settings_.concurrency, stop, [&](int thread, const std::stop_token& closing) {
        return do_one(queues[thread], stop, closing);
    });
}

bool Worker::do_one(Queue& queue, const std::stop_token& stop, const std::stop_token& closing) {
    budget_.check();
    const Progress waiting(queue_timeout, closing);
    const auto claim = queue.take(name_, waiting);
    if (!claim) {
        if (settings_.ends_when_empty && queue.is_empty(waiting)) return false;
        queue.wait_for_job(waiting);
        return true;
    }

    const auto held = hold(*claim);
    bool is_batch_spent = false;
    const auto check = [&](const Progress& progress) {
        const auto objection = queue.budget_objection(claim->batch, progress);
        is_batch_spent = objection.has_value();
        if (objection) throw Error(*objection);
        budget_.check();
    };
    const auto charge = [&](const Usage& usage, const Progress& progress) {
        budget_.spend(usage);
        queue.charge(claim->batch, usage, progress);
    };
    bool is_claim_lost = false;
    const auto before_acting = [&](const Progress& progress) {
        is_claim_lost = !queue.begin_acting(name_, *claim, progress);
        if (is_claim_lost) throw Error(Code::Interrupted, "The job is no longer this worker's.");
    };
    JobReport report = run(
        *claim, {.shared_budget = {check, charge}, .before_acting = before_acting, .stop = stop, .closing = closing});
    if (is_claim_lost) {
        log_.warn("Job {} is dropped before it acted, as the queue no longer has it down as this worker's.", claim->id);
        return true;
    }
    if (report.result.is_object()) report.result["worker"] = name_;

    if (report.result.is_object() || is_batch_spent) {
        const auto finish = [&](const Progress& progress) {
            // Another worker may be doing the job too, and only the first report counts.
            if (!queue.holds(name_, *claim, progress)) report.may_have_acted = true;
            queue.finish(*claim, report, progress);
        };
        insist(finish, stop);
    } else {
        insist([&](const Progress& progress) { queue.give_back(name_, *claim, report.may_have_acted, progress); },
               stop);
    }
    if (report.result.is_object() && settings_.listener) settings_.listener(claim->id, report);
    // A timeout here is the wait for the queue, and no fault of this worker's.
    if (report.obstacle && !is_batch_spent && report.obstacle->code() != Code::Timeout) throw Error(*report.obstacle);
    return true;
}

JobReport Worker::run(const Claim& claim, const JobControls& controls) {
    Job job{.id = claim.id, .may_have_acted = claim.may_have_acted};
    try {
        read_job_message(claim.message, job);
    } catch (const Error& error) {
        return runner_.give_up(job, error);
    }
    if (claim.tries <= most_tries_of_a_job) return runner_.run(job, controls);
    return runner_.give_up(job, Error(Code::OutcomeUnknown, "The job is set aside: {} workers died while they had it.",
                                      most_tries_of_a_job));
}

Cleanup Worker::hold(const Claim& claim) {
    const std::scoped_lock lock(mutex_);
    return on_release([this, entry = held_entries_.insert(claim.entry)] {
        const std::scoped_lock relock(mutex_);
        held_entries_.erase(entry);
    });
}

void Worker::renew_claims(Queue& queue, const std::stop_token& stop) {
    std::condition_variable_any stopped;
    for (std::unique_lock lock(mutex_); !stop.stop_requested();) {
        const std::vector entries(held_entries_.begin(), held_entries_.end());
        lock.unlock();
        try {
            queue.renew(name_, entries, Progress(queue_timeout, stop));
        } catch (const Error& error) {
            if (!stop.stop_requested()) log_.warn("{}", error.what());
        }
        lock.lock();
        stopped.wait_for(lock, stop, renewal_interval, [] { return false; });
    }
}

}  // namespace browser_agent
