// Gathers the options from their sources: a flag beats the environment, which beats a file, which beats the default.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "base/os/environment.h"
#include "config/options.h"

namespace browser_agent {

struct OptionSources {
    std::optional<std::filesystem::path> file;  // Read on top of the user's own config.json.
    std::map<std::string, Json> flags;          // By option name.
};

// The value that won, as it was written, and how to name its source in an error.
struct Setting {
    Json value;
    std::string origin;
};

// By option name; only those that were given.
using Settings = std::map<std::string, Setting>;

// Both throw BadInput, naming the source, the option and what it takes.
[[nodiscard]] Settings gather_settings(const OptionSources& sources, const Environment& environment);
[[nodiscard]] Options load_options(const Settings& settings);

}  // namespace browser_agent
