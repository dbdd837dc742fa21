// The options for saved logins and for a browser that is already running.
#pragma once

#include "config/option_table.h"

namespace browser_agent {

[[nodiscard]] OptionGroup login_options();

}  // namespace browser_agent
