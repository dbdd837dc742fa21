// What a results file cannot tell after a kill: which jobs were under way, and whether a queue has them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/line_file.h"

namespace browser_agent {

// It lies beside the results file, is the lock on it, and is removed once it has nothing to tell.
class PendingFile {
public:
    // Throws BadInput if another batch is writing these results.
    explicit PendingFile(const fs::path& results);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    [[nodiscard]] bool is_empty() const { return ids_.empty() && queued_as_.empty(); }
    void clear();

    // Jobs that may have acted, and have no result.
    [[nodiscard]] bool has(const std::string& id) const { return ids_.contains(id); }
    void add(const std::vector<std::string>& ids);
    void remove(const std::string& id);

    // The name of the batch's queue, a colon, and its own name there. Empty if it is in none.
    [[nodiscard]] const std::string& queued_as() const { return queued_as_; }
    void set_queued_as(const std::string& name);

private:
    void load();

    LineFile file_;
    std::set<std::string> ids_;
    std::string queued_as_;
};

}  // namespace browser_agent
