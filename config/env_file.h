// Files of NAME=value lines, as people write them for dotenv libraries and for the shell.
#pragma once

#include <string_view>

#include "base/os/environment.h"
#include "config/options.h"

namespace browser_agent {

[[nodiscard]] bool is_variable_name(std::string_view text);

// Nothing is expanded: a password may well hold a $. Throws BadInput, naming `source` and the line but not its text.
[[nodiscard]] Environment parse_env_file(std::string_view text, std::string_view source);

// The environment with the variables of the `envFile` option added. Those already set win.
[[nodiscard]] Environment with_env_file(Environment environment, const Options& options);

}  // namespace browser_agent
