// Readers for the options about secrets and domains. They throw as an OptionReader does, and never repeat something
// that could be a secret typed in the wrong place.
#pragma once

#include <vector>

#include "base/json_fwd.h"
#include "config/credential.h"

namespace browser_agent::option_values {

// A list of patterns, each item of which may hold several between commas.
[[nodiscard]] std::vector<DomainPattern> read_domains(const Json& value);

// {NAME: entry or [entry, ...]}
[[nodiscard]] std::vector<Credential> read_credentials(const Json& value);

// A list of NAME=env:VARIABLE[@DOMAIN,...] and NAME=vault[@DOMAIN,...].
[[nodiscard]] std::vector<Credential> read_secret_references(const Json& value);

}  // namespace browser_agent::option_values
