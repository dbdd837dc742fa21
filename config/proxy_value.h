// The reader for the proxy option. Its errors never repeat the value, which may hold a password.
#pragma once

#include "base/json_fwd.h"
#include "config/browser_settings.h"

namespace browser_agent::option_values {

// [SCHEME://][USER:PASSWORD@]HOST[:PORT], or {server, username, password, bypass}. Throws as an OptionReader does.
// The server comes back as SCHEME://HOST:PORT, and the bypass list as the texts of domain patterns.
[[nodiscard]] Proxy read_proxy(const Json& value);

}  // namespace browser_agent::option_values
