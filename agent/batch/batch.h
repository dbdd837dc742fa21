// Which jobs of a file have a result and which are due, kept on disk so that a kill loses nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "agent/batch/job_file.h"
#include "agent/batch/pending_file.h"
#include "agent/batch/results_file.h"

namespace browser_agent {

struct Shard {
    // From "I/N". Throws BadInput.
    [[nodiscard]] static Shard parse(std::string_view text);

    [[nodiscard]] bool has(std::size_t job_index) const { return job_index % count == index; }

    std::size_t index = 0;
    std::size_t count = 1;
};

enum class BatchStart : std::uint8_t { Fresh, Resume, RetryFailed };

struct BatchSettings {
    fs::path results;
    Shard shard;
    BatchStart start = BatchStart::Fresh;
    bool at_most_once = true;
    bool uses_queue = false;
    std::optional<std::size_t> limit;  // Of the jobs that this start runs.
};

// Earlier starts of the batch included.
struct Tally {
    [[nodiscard]] std::size_t finished() const { return succeeded + failed; }
    [[nodiscard]] std::size_t left() const { return jobs - finished(); }

    std::size_t jobs = 0;
    std::size_t succeeded = 0;
    std::size_t failed = 0;
    std::size_t possibly_acted = 0;
    std::size_t in_doubt = 0;                    // Those of the failed that may have done their task all the same.
    std::size_t beyond_limit = 0;                // Those that were due, and that this start leaves alone.
    std::map<std::string, std::size_t> done_by;  // Of the succeeded, as far as their results tell.
    std::size_t warned = 0;
    Usage usage;
};

// Any thread may call it.
class Batch {
public:
    // Called with each line that is added to the results.
    using Listener = std::function<void(const Json& result)>;

    // Throws BadInput or FileSystem.
    Batch(const JobFile& jobs, BatchSettings settings, Listener listener, const Log& log);

    // The indices of the jobs that this start is to run.
    [[nodiscard]] const std::vector<std::size_t>& due() const { return due_; }
    [[nodiscard]] Job job(std::size_t index) const;
    [[nodiscard]] Tally tally() const;
    [[nodiscard]] const ResultsFile& results() const { return results_; }

    // Both have reached the disk when they return.
    void mark_started(const std::vector<Job>& jobs);
    void record(const Job& job, const JobReport& report);

    // The same at every start, until the batch has left the queue. Throws BadInput if it is in another.
    [[nodiscard]] std::string name_in_queue(const std::string& queue);
    void leave_queue();

private:
    using IndexById = std::unordered_map<std::string, std::size_t>;

    [[nodiscard]] ResultsFile open_results(const Log& log);
    // Whether the result gives way to a new try of its job.
    [[nodiscard]] bool is_run_again(const Json& result) const;
    void require_same_jobs(const IndexById& indices, const Log& log) const;
    void resume(const Log& log);
    void apply_limit();
    void count(const Json& result);

    const JobFile& jobs_;
    BatchSettings settings_;
    Listener listener_;
    mutable std::mutex mutex_;
    PendingFile pending_;
    ResultsFile results_;
    std::vector<std::size_t> due_;
    Tally tally_;
};

}  // namespace browser_agent
