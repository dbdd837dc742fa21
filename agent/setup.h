// From options to what a run needs. Bad input is refused here, before anything is started or paid for.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "agent/actions/resources.h"
#include "agent/resume/kept_options.h"
#include "credentials/load_secrets.h"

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
    std::optional<GivenOptions> given;     // What the options were read from. Without it, no run can be resumed.
    std::function<bool()> wants_takeover;  // Whether the person has asked for the browser. Never waits. May be empty.
};

// What the resources were made from, and can be made from again.
struct RunOrigin {
    GivenOptions given;
    Destination destination;
};

// Checks the options, and fetches the secrets and the saved login. `task` is the template of the operator's own task,
// if there is one. Throws BadInput or BrowserUnavailable.
[[nodiscard]] Resources prepare_resources(const Options& options, const Host& host, const std::string& task = "");
// For a run that is resumed, whose secrets stay where they were.
[[nodiscard]] Resources prepare_resources(const Options& options, const Host& host, const Destination& destination);

// Throws BadInput for options that cannot work.
void check_options(const Resources& resources);

}  // namespace browser_agent
