// What a results file cannot tell after a kill: which jobs may have acted, and whether a queue has them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "agent/batch/job.h"
#include "base/os/line_file.h"

namespace browser_agent {

// It lies beside the results file, is the lock on it, and is removed once it has nothing to tell.
class PendingFile {
public:
    // Throws BadInput if another batch is writing these results.
    explicit PendingFile(const fs::path& results);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    [[nodiscard]] bool is_empty() const { return started_.empty() && retried_.empty() && queued_as_.empty(); }
    void clear();

    // Jobs that may have acted, and have no result: each one's fingerprint by its id. Older notes have no fingerprint.
    [[nodiscard]] const std::map<std::string, std::string>& started() const { return started_; }
    void add(const std::vector<Job>& jobs);
    void remove(const std::string& id);

    // Jobs that acted and failed for certain, and whose result was taken out to try them again.
    [[nodiscard]] bool is_retried(const std::string& id) const { return retried_.contains(id); }
    void add_retried(const std::vector<std::string>& ids);

    // The job has a result, which tells all there is.
    void settle(const std::string& id);

    // The name of the batch's queue, a colon, and its own name there. Empty if it is in none.
    [[nodiscard]] const std::string& queued_as() const { return queued_as_; }
    void set_queued_as(const std::string& name);

private:
    void load();

    LineFile file_;
    std::map<std::string, std::string> started_;
    std::set<std::string> retried_;
    std::string queued_as_;
};

}  // namespace browser_agent
