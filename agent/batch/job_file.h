// The jobs in a file of CSV or JSON Lines, all checked before any is run.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agent/batch/job.h"
#include "agent/batch/job_table.h"
#include "base/log.h"

namespace browser_agent {

inline constexpr std::size_t most_jobs = 1'000'000;

// What the operator says for every row.
struct JobTemplate {
    std::string task;                                             // For the rows that have none of their own.
    std::string start_url;                                        // The same. Only the variables in it matter here.
    std::vector<std::string> variables;                           // Further ones that `task` needs, such as its flow's.
    Variables values;                                             // For the variables that a row has no value for.
    std::function<void(const Task&)> check = [](const Task&) {};  // Throws for a job that cannot work.
};

// It keeps the text and where each row starts, and makes a job only when asked for it.
class JobFile {
public:
    // Throws BadInput, with `name:line`.
    JobFile(std::string bytes, const std::string& name, JobTemplate common, const Log& log,
            const std::string& encoding = "UTF-8");

    [[nodiscard]] std::size_t size() const { return starts_.size(); }
    [[nodiscard]] Job at(std::size_t index) const { return job_of(row_at(starts_.at(index)), index); }
    // All that the job's row says, also what its task does not use.
    [[nodiscard]] JobRow row(std::size_t index) const { return row_at(starts_.at(index)); }

private:
    [[nodiscard]] std::size_t line_at(std::size_t offset) const;
    [[nodiscard]] JobRow row_at(std::size_t offset) const;
    [[nodiscard]] std::vector<std::string> variables_needed_by(const Task& task) const;
    [[nodiscard]] Job job_of(const JobRow& row, std::size_t index) const;
    void check_job(const Job& job, const JobRow& row) const;

    JobTemplate common_;
    std::string text_;
    std::optional<JobTable> table_;  // Nothing for JSON Lines.
    std::vector<std::size_t> starts_;
};

}  // namespace browser_agent
