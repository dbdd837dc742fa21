// Fetches the secrets that the options name, and settles where each may be typed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/environment.h"
#include "base/person.h"
#include "base/url.h"
#include "config/options.h"
#include "credentials/secrets.h"

namespace browser_agent {

// A secret without domains of its own gets the allowed domains, else the site of `start_url`. That must be the
// operator's own choice, never that of a job, a page or a calling model.
// Throws BadInput if a source gives nothing or a secret is left without domains.
[[nodiscard]] Secrets load_secrets(const Options& options, const std::optional<Url>& start_url,
                                   const Environment& environment, const AskPerson& ask_hidden,
                                   const Progress& progress);

// The variables that hold secrets, the vault's passphrase, the proxy's password or a model's API key.
[[nodiscard]] std::vector<std::string> private_variables(const Options& options);

// What a child process may inherit.
[[nodiscard]] Environment without_private_variables(Environment environment, const Options& options);

}  // namespace browser_agent
