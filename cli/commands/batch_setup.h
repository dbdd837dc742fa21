// What `batch` and `worker` have in common: their arguments, and getting ready to run jobs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/batch/job_runner.h"
#include "agent/batch/queue/queue.h"
#include "cli/invocation/command.h"

namespace browser_agent {

// Those that say how jobs are run, and so belong to whoever runs them.
[[nodiscard]] std::vector<Argument> running_arguments();
[[nodiscard]] Argument queue_name_argument();

// These throw BadInput.
[[nodiscard]] std::optional<int> whole_number_of(const Invocation& invocation, const std::string& argument, int least,
                                                 int most);
[[nodiscard]] int concurrency_of(const Invocation& invocation);
[[nodiscard]] FlowSettings flow_settings_of(const Invocation& invocation);
// The given flow's start URL serves where the options have none.
[[nodiscard]] Invocation with_flow_defaults(Invocation invocation, const FlowSettings& flows);
[[nodiscard]] QueueAddress queue_address_of(const Invocation& invocation);

// `task` is the operator's own template, and may be empty. No job has a say in where secrets may go.
[[nodiscard]] JobRunner job_runner_for(const Invocation& invocation, const std::string& task, FlowSettings flows);

}  // namespace browser_agent
