// The options that ask for a video and say what it shows.
#pragma once

#include "config/option_table.h"

namespace browser_agent {

[[nodiscard]] OptionGroup video_options();

}  // namespace browser_agent
