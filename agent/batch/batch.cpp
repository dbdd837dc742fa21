#include "agent/batch/batch.h"

#include <charconv>
#include <unordered_map>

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

std::optional<std::size_t> whole_number(std::string_view text) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

Shard Shard::parse(std::string_view text) {
    const auto slash = text.find('/');
    const auto index = whole_number(text.substr(0, slash));
    const auto count = slash == std::string_view::npos ? std::nullopt : whole_number(text.substr(slash + 1));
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
    if (settings_.start != BatchStart::Fresh) resume(log);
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

void Batch::resume(const Log& log) {
    std::unordered_map<std::string, std::size_t> without_result;
    for (const std::size_t index : due_) without_result.emplace(jobs_.at(index).id, index);
    const auto is_retried = [&](const Json& result) {
        return settings_.start == BatchStart::RetryFailed && !flag_at(result, "success") &&
               !(settings_.at_most_once && flag_at(result, "possiblyActed")) && without_result.contains(id_of(result));
    };

    std::vector<std::string> retried_after_acting;
    std::size_t changed = 0;
    bool retries = false;
    results_.for_each([&](const Json& result) {
        const std::string id = id_of(result);
        const auto found = without_result.find(id);
        if (found == without_result.end()) return;
        tally_.usage += member(result, "usage").get<Usage>();
        const std::string words = jobs_.at(found->second).task.words();
        if (const std::string told = text_at(result, "task", words); told != words && !contains(told, "{{")) ++changed;
        if (flag_at(result, "possiblyActed") && is_retried(result)) {
            retried_after_acting.push_back(id);
        } else {
            pending_.remove(id);
        }
        retries = retries || is_retried(result);
        if (is_retried(result)) return;
        count(result);
        without_result.erase(found);
    });
    pending_.add(retried_after_acting);
    if (retries) results_.remove_if(is_retried);

    due_.clear();
    for (const auto& [id, index] : without_result) due_.push_back(index);
    std::ranges::sort(due_);
    log.info("Resuming: {} of {} jobs have a result.", tally_.finished(), tally_.jobs);
    if (changed > 0) {
        log.warn("{} of the results are for another task than the job with that id now has. Results are matched by id.",
                 changed);
    }
}

Job Batch::job(std::size_t index) const {
    Job job = jobs_.at(index);
    const std::scoped_lock lock(mutex_);
    job.may_have_acted = pending_.has(job.id);
    job.at_most_once = settings_.at_most_once;
    return job;
}

Tally Batch::tally() const {
    const std::scoped_lock lock(mutex_);
    return tally_;
}

void Batch::mark_started(const std::vector<std::string>& ids) {
    const std::scoped_lock lock(mutex_);
    pending_.add(ids);
}

void Batch::record(const std::string& id, const JobReport& report) {
    const std::scoped_lock lock(mutex_);
    tally_.usage += report.usage;
    if (report.result.is_null()) {
        if (!report.may_have_acted) pending_.remove(id);
        return;
    }
    Json line{{"id", id}, {"success", false}, {"result", nullptr}, {"possiblyActed", report.may_have_acted}};
    for (const auto& item : report.result.items()) {
        if (item.key() != "id" && item.key() != "possiblyActed") line[item.key()] = item.value();
    }
    results_.append(line);
    pending_.remove(id);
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
}

}  // namespace browser_agent
