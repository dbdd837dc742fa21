// From options to what a run needs. Bad input is refused here, before anything is started or paid for.
#pragma once

#include <stop_token>
#include <string>

#include "agent/actions/resources.h"

namespace browser_agent {

// Fetching a secret or a local model can wait on a person or a download, which the run's own timeout does not cover.
inline constexpr Duration setup_limit = 24h;

// What the program around the agent lends it.
struct Host {
    Environment environment;
    AskPerson ask;         // Null if nobody is there.
    AskPerson ask_hidden;  // For the vault's passphrase.
    Log log;
    std::stop_token stop;
};

// Checks the options, and fetches the secrets and the saved login. `task` is the template of the operator's own task,
// if there is one. Throws BadInput or BrowserUnavailable.
[[nodiscard]] Resources prepare_resources(const Options& options, const Host& host, const std::string& task = "");

// Throws BadInput for options that cannot work.
void check_options(const Resources& resources);

}  // namespace browser_agent
