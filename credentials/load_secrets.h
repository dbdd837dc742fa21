// Fetches the secrets that the options name, and settles where each may be typed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/os/environment.h"
#include "base/person.h"
#include "config/options.h"
#include "credentials/secrets.h"

namespace browser_agent {

// Both must be the operator's own, never those of a job, a page or a calling model.
struct Destination {
    using Bindings = std::map<std::string, std::vector<std::string>>;

    std::string start_url;
    std::string task;
    // For a run that is resumed: the domains that its secrets had, by name. The allowed domains then have no say.
    std::optional<Bindings> bindings;
};

// A secret without domains of its own gets the start URL's site. Without a start URL it gets the one site that the
// allowed domains, or else the task, name.
// Throws BadInput if a source gives nothing, or if it cannot be told which site a secret is for.
[[nodiscard]] Secrets load_secrets(const Options& options, const Destination& destination,
                                   const Environment& environment, const AskPerson& ask_hidden,
                                   const Progress& progress);

// The variables that hold secrets, the vault's passphrase, the proxy's password or a model's API key.
[[nodiscard]] std::vector<std::string> private_variables(const Options& options);

// What a child process may inherit.
[[nodiscard]] Environment without_private_variables(Environment environment, const Options& options);

}  // namespace browser_agent
