#include "agent/batch/batch.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "agent/batch/failure_cause.h"
#include "base/text.h"

namespace browser_agent {
namespace {

fs::path made_ready(const fs::path& results) {
    std::error_code absent;
    if (const auto status = fs::status(results, absent); fs::exists(status) && !fs::is_regular_file(status))
        throw Error(Code::BadInput, "--results must name a plain file, which {} is not.", results.string());
    make_directories(results.parent_path());
    return results;
}

}  // namespace

Shard Shard::parse(std::string_view text) {
    const auto slash = text.find('/');
    const auto index = parse_count(text.substr(0, slash));
    const auto count = slash == std::string_view::npos ? std::nullopt : parse_count(text.substr(slash + 1));
    if (index && count && *index < *count) return {*index, *count};
    throw Error(Code::BadInput, "--shard must be I/N, counting from 0: three shards are 0/3, 1/3 and 2/3.");
}

Batch::Batch(const JobFile& jobs, BatchSettings settings, Listener listener, const Log& log)
    : jobs_(jobs),
      settings_(std::move(settings)),
      listener_(std::move(listener)),
      pending_(made_ready(settings_.results)),
      results_(open_results(log)) {
    for (std::size_t index = 0; index < jobs_.size(); ++index) {
        if (settings_.shard.has(index)) due_.push_back(index);
    }
    tally_.jobs = due_.size();
    if (settings_.start == BatchStart::Fresh) {
        apply_limit();
    } else {
        resume(log);
    }
}

ResultsFile Batch::open_results(const Log& log) {
    const fs::path& path = settings_.results;
    if (settings_.start == BatchStart::Fresh) {
        if (fs::exists(path) && (fs::file_size(path) > 0 || !pending_.is_empty())) {
            throw Error(Code::BadInput,
                        "{} exists already. Add --resume to go on with it, or choose another --results.",
                        path.string());
        }
        pending_.clear();
    }
    if (!pending_.queued_as().empty() && !settings_.uses_queue) {
        throw Error(Code::BadInput,
                    "The jobs of {} are in a queue, where workers may still run them. Give its --queue to collect "
                    "them, with --withdraw to take back those that still wait.",
                    path.string());
    }
    return {path, log};
}

bool Batch::is_run_again(const Json& result) const {
    if (flag_at(result, "success") || (settings_.at_most_once && is_in_doubt(result))) return false;
    return settings_.start == BatchStart::RetryFailed || flag_at(result, "heldBack");
}

// After a row is inserted, its number would pass it off as done, and the last row would be done twice.
void Batch::require_same_jobs(const IndexById& indices, const Log& log) const {
    const auto refusal = [&](const std::string& id, std::string_view what) {
        return Error(Code::BadInput,
                     "The job file has changed since {} was written: job {} {}. Put its rows back as they were, with "
                     "new ones at the end, or run the rows that are still to do with another --results.",
                     settings_.results.string(), in_quotes(id), what);
    };
    std::unordered_map<std::string, std::string> id_by_missing_fingerprint;
    IndexById due = indices;
    const auto check = [&](const std::string& id, const std::string& fingerprint) {
        due.erase(id);
        if (fingerprint.empty()) return;
        const auto found = indices.find(id);
        if (found == indices.end()) {
            id_by_missing_fingerprint.emplace(fingerprint, id);
        } else if (jobs_.at(found->second).fingerprint != fingerprint) {
            throw refusal(id, "has other values now");
        }
    };
    for (const auto& [id, fingerprint] : pending_.started()) check(id, fingerprint);
    std::size_t reworded = 0;
    results_.for_each([&](const Json& result) {
        const std::string id = id_of(result);
        // A row that failed may be put right before it is tried again.
        if (is_run_again(result) && !is_in_doubt(result)) return;
        check(id, text_at(result, "fingerprint"));
        if (!indices.contains(id)) return;
        const std::string words = jobs_.at(indices.at(id)).task.words();
        if (const std::string told = text_at(result, "task", words); told != words && !contains(told, "{{")) ++reworded;
    });
    for (const auto& [id, index] : due) {
        if (id_by_missing_fingerprint.empty() || id != std::to_string(index + 1)) continue;
        const auto earlier = id_by_missing_fingerprint.find(jobs_.at(index).fingerprint);
        if (earlier != id_by_missing_fingerprint.end()) throw refusal(earlier->second, "has become job " + id);
    }
    if (reworded > 0) log.warn("{} of the results are for a task in other words than their job now has.", reworded);
}

void Batch::resume(const Log& log) {
    IndexById indices;
    for (const std::size_t index : due_) indices.emplace(jobs_.at(index).id, index);
    require_same_jobs(indices, log);

    std::set<std::size_t> open(due_.begin(), due_.end());
    bool retries = false;
    results_.for_each([&](const Json& result) {
        const auto found = indices.find(id_of(result));
        if (found == indices.end()) return;
        pending_.settle(found->first);
        if (is_run_again(result)) {
            retries = true;
        } else {
            open.erase(found->second);
        }
    });
    due_.assign(open.begin(), open.end());
    apply_limit();

    const auto is_due = [&](const std::string& id) {
        return indices.contains(id) && std::ranges::binary_search(due_, indices.at(id));
    };
    std::vector<Job> in_doubt;
    std::vector<std::string> failed_after_acting;
    std::unordered_set<std::string> counted_ids;
    results_.for_each([&](const Json& result) {
        const std::string id = id_of(result);
        if (!indices.contains(id) || counted_ids.contains(id)) return;
        tally_.usage += member(result, "usage").get<Usage>();
        if (is_due(id)) {
            if (is_in_doubt(result)) {
                in_doubt.push_back(jobs_.at(indices.at(id)));
            } else if (flag_at(result, "possiblyActed")) {
                failed_after_acting.push_back(id);
            }
        } else if (open.contains(indices.at(id)) || !is_run_again(result)) {
            count(result);
            counted_ids.insert(id);
        }
    });
    pending_.add(in_doubt);
    pending_.add_retried(failed_after_acting);
    if (retries) results_.remove_if([&](const Json& result) { return is_due(id_of(result)); });
    log.info("Resuming: {} of {} jobs have a result.", tally_.finished(), tally_.jobs);
}

void Batch::apply_limit() {
    if (!settings_.limit) return;
    // Jobs that are in a queue are run whatever the limit, so their results must be collected.
    const auto is_queued = [&](std::size_t index) {
        return !pending_.queued_as().empty() && pending_.started().contains(jobs_.at(index).id);
    };
    std::size_t taken = std::ranges::count_if(due_, is_queued);
    std::vector<std::size_t> kept;
    for (const std::size_t index : due_) {
        if (is_queued(index) || taken++ < *settings_.limit) kept.push_back(index);
    }
    tally_.beyond_limit = due_.size() - kept.size();
    due_ = std::move(kept);
}

Job Batch::job(std::size_t index) const {
    Job job = jobs_.at(index);
    const std::scoped_lock lock(mutex_);
    job.may_have_acted = pending_.started().contains(job.id);
    job.at_most_once = settings_.at_most_once;
    return job;
}

Tally Batch::tally() const {
    const std::scoped_lock lock(mutex_);
    return tally_;
}

void Batch::mark_started(const std::vector<Job>& jobs) {
    const std::scoped_lock lock(mutex_);
    pending_.add(jobs);
}

void Batch::record(const Job& job, const JobReport& report) {
    const std::scoped_lock lock(mutex_);
    tally_.usage += report.usage;
    if (report.result.is_null()) {
        if (!report.may_have_acted) pending_.remove(job.id);
        return;
    }
    Json line{{"id", job.id},
              {"success", false},
              {"result", nullptr},
              {"possiblyActed", report.may_have_acted || pending_.is_retried(job.id)}};
    for (const auto& item : report.result.items()) {
        if (item.key() != "id" && item.key() != "possiblyActed") line[item.key()] = item.value();
    }
    line["fingerprint"] = job.fingerprint;
    results_.append(line);
    pending_.settle(job.id);
    count(line);
    if (listener_) listener_(line);
}

std::string Batch::name_in_queue(const std::string& queue) {
    const std::scoped_lock lock(mutex_);
    if (pending_.queued_as().empty()) pending_.set_queued_as(queue + ':' + random_hex(16));
    const std::string& name = pending_.queued_as();
    const auto colon = name.find(':');
    if (name.substr(0, colon) == queue) return name.substr(colon + 1);
    throw Error(Code::BadInput, "The jobs of {} are in another queue. Give --queue-name {}.",
                settings_.results.string(), name.substr(0, colon));
}

void Batch::leave_queue() {
    const std::scoped_lock lock(mutex_);
    pending_.set_queued_as("");
}

void Batch::count(const Json& result) {
    ++(flag_at(result, "success") ? tally_.succeeded : tally_.failed);
    if (flag_at(result, "possiblyActed")) ++tally_.possibly_acted;
    if (is_in_doubt(result)) ++tally_.in_doubt;
    if (!member(result, "warnings").empty()) ++tally_.warned;
    if (const std::string way = text_at(result, "doneBy"); !way.empty() && flag_at(result, "success"))
        ++tally_.done_by[way];
}

}  // namespace browser_agent
