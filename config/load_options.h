// Gathers the options from their sources: a flag beats the environment, which beats a file, which beats the default.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "base/environment.h"
#include "config/options.h"

namespace browser_agent {

struct OptionSources {
    std::optional<std::filesystem::path> file;  // Read on top of the user's own config.json.
    std::map<std::string, Json> flags;          // By option name.
};

// Throws BadInput, naming the source, the option and what it takes.
[[nodiscard]] Options load_options(const OptionSources& sources, const Environment& environment);

}  // namespace browser_agent
