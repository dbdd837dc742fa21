// The options for input that moves and waits as a person's does.
#pragma once

#include "config/option_table.h"

namespace browser_agent {

[[nodiscard]] OptionGroup humanize_options();

}  // namespace browser_agent
