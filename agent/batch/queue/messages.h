// Jobs and reports as they travel through a queue. Whoever can write to it can send anything, so only known fields are
// read.
#pragma once

#include <string>
#include <string_view>

#include "agent/batch/job.h"

namespace browser_agent {

[[nodiscard]] std::string job_message(const Job& job);
// All but the id and `may_have_acted`, which the queue keeps itself. Throws BadInput.
void read_job_message(std::string_view message, Job& job);

[[nodiscard]] std::string report_message(const JobReport& report);
[[nodiscard]] JobReport read_report_message(std::string_view message);

}  // namespace browser_agent
