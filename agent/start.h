// Where a run begins, and what follows from the addresses that it is given.
#pragma once

#include <string>
#include <vector>

#include "agent/flow/flow.h"
#include "agent/task/task.h"
#include "config/options.h"
#include "credentials/secrets.h"

namespace browser_agent {

// The option startUrl. Empty if there is none, or if a variable decides its site. Throws BadInput.
[[nodiscard]] std::string fixed_start_url(const Options& options);

// The task's own start URL comes first, then the option, the flow's, and one in the task's words. Throws BadInput.
[[nodiscard]] std::string url_to_open(const Task& task, const Options& options, const Flow* flow);

// Opening that, and then the `initialActions`.
[[nodiscard]] std::vector<Action> opening_actions(const Task& task, const Options& options, const Flow* flow = nullptr);

// The secrets, and with them the password of each address that the run is given.
[[nodiscard]] Secrets with_address_passwords(Secrets secrets, const Task& task, const Options& options,
                                             const Flow* flow);

// Whether the run is sent to this machine or its network. A variable's value has a say only if all of it is the
// address that the run starts on.
[[nodiscard]] bool names_local_address(const Task& task, const Options& options, const Flow* flow);

}  // namespace browser_agent
