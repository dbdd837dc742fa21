// The options that say who the browser is: stealth, emulation, the proxy and HTTP authentication.
#pragma once

#include "config/option_table.h"

namespace browser_agent {

// To be read after browserArgs, which stealth adds to.
[[nodiscard]] OptionGroup identity_options();

// Throws as an OptionReader does if this value of a flag holds the proxy's password.
void refuse_password_in_flag(const OptionSpec& option, const Json& value);

}  // namespace browser_agent
