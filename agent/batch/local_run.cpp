#include "agent/batch/local_run.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "agent/batch/parallel.h"

namespace browser_agent {

void run_locally(Batch& batch, JobRunner& runner, Budget& budget, int concurrency, const std::stop_token& stop) {
    budget.spend(batch.tally().usage);
    const SharedBudget shared_budget{.check = [&](const Progress&) { budget.check(); },
                                     .charge = [&](const Usage& usage, const Progress&) { budget.spend(usage); }};
    const auto& due = batch.due();
    std::atomic<std::size_t> next = 0;
    // The others wait until the first job is under way, so that it is the one that a flow is learnt from.
    std::promise<void> first_under_way;
    std::once_flag once;
    const auto let_others_start = [&] { std::call_once(once, [&] { first_under_way.set_value(); }); };
    const std::shared_future gate = first_under_way.get_future().share();

    const auto threads = static_cast<int>(std::min<std::size_t>(concurrency, due.size()));
    repeat_in_parallel(threads, stop, [&](int, const std::stop_token& closing) {
        const std::size_t position = next++;
        if (position >= due.size()) return false;
        const Job job = batch.job(due[position]);
        const std::stop_callback on_closing(closing, let_others_start);
        if (position > 0) gate.wait();
        const auto before_acting = [&](const Progress&) { batch.mark_started({job}); };
        const JobReport report = runner.run(job, {shared_budget, let_others_start, before_acting, stop, closing});
        let_others_start();
        batch.record(job, report);
        if (report.obstacle) throw Error(*report.obstacle);
        return true;
    });
}

}  // namespace browser_agent
