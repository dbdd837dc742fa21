// The options of a run, as its folder keeps them for `resume`, and as they then meet those of that call.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "config/load_options.h"
#include "credentials/redaction/redactor.h"

namespace browser_agent {

struct GivenOptions {
    Settings settings;
    std::filesystem::path config_file;  // Of --config, or empty.
};

// Of a value that may hold a secret, only the place that it came from is kept.
[[nodiscard]] Json options_to_keep(const GivenOptions& given, const Redactor& redactor);

// So that they mean the same in another working directory.
[[nodiscard]] GivenOptions with_absolute_paths(GivenOptions given);

// Flags, and a configuration file other than the run's own, win over what is kept. That wins over the rest.
// Throws BadInput if a value that was not kept is no longer to be had.
[[nodiscard]] GivenOptions with_kept_options(GivenOptions now, const Json& kept, const Environment& environment);

// For options that anyone may have written. Only those that can do nothing but hold a run back are taken, and only
// where `now` has none. Returns the names of the others.
std::vector<std::string> add_kept_limits(GivenOptions& now, const Json& kept);

}  // namespace browser_agent
