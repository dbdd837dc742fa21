#include "agent/batch/flow_cache.h"

#include "agent/flow/flow_file.h"
#include "base/error.h"
#include "base/progress.h"

namespace browser_agent {
namespace {

// In a file whose every row has a task of its own, there is nothing to gain from keeping them all.
constexpr std::size_t most_flows = 100;
// A task that gives no flow must not make the whole batch run one job at a time.
constexpr int most_tries_alone = 3;

}  // namespace

FlowCache::FlowCache(FlowSettings settings, Log log) : settings_(std::move(settings)), log_(std::move(log)) {
    if (!settings_.given) return;
    task_in_file_ = settings_.given->task;
    entries_[*task_in_file_].flow = std::make_shared<const Flow>(*settings_.given);
}

FlowCache::Lease FlowCache::acquire(const std::string& task, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!entries_.contains(task) && (!settings_.learns || entries_.size() >= most_flows))
        return {.offline = !settings_.needs_model()};
    Entry& entry = entries_[task];
    changed_.wait(lock, stop, [&] { return !entry.is_learning; });
    Progress(0ms, stop).check_stop();
    if (entry.flow)
        return {
            .flow = entry.flow, .teaches = !settings_.offline && !settings_.is_frozen, .offline = settings_.offline};
    if (++entry.tries > most_tries_alone) return {.teaches = true};
    entry.is_learning = true;
    const auto end_learning = [this, &entry] {
        const std::scoped_lock relock(mutex_);
        entry.is_learning = false;
        changed_.notify_all();
    };
    return {.teaches = true, .ending = on_release(end_learning)};
}

void FlowCache::learn_from(const std::string& job_id, const std::string& task, const Lesson& lesson) {
    const std::scoped_lock lock(mutex_);
    auto& kept = entries_[task].flow;
    Flow flow = kept ? *kept : Flow();
    const Change change = learn(flow, lesson);
    if (!change.sentence.empty()) log_.info("Job {}: {}", job_id, change.sentence);
    if (change.kind == Change::Kind::None) return;
    if (!kept) settings_.on_learnt(flow);
    kept = std::make_shared<const Flow>(std::move(flow));
    if (!task_in_file_) task_in_file_ = task;
    if (settings_.file.empty() || task_in_file_ != task) return;
    try {
        save_flow(*kept, settings_.file);
    } catch (const Error& error) {
        log_.warn("{} The jobs go on with the flow in memory.", error.what());
    }
}

}  // namespace browser_agent
