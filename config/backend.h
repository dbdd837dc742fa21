// The ways to come by a browser.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace browser_agent {

struct Options;

enum class BackendKind : std::uint8_t { Auto, Headless, Window, Attached, Extension };

// In the order of BackendKind.
[[nodiscard]] const std::vector<std::string>& backend_names();
[[nodiscard]] const std::string& name_of(BackendKind kind);

// Never Auto, which leaves the choice to `cdpUrl` and `headless`.
[[nodiscard]] BackendKind backend_of(const Options& options);

// The options, with `cdpUrl` and `headless` made to agree with that backend.
[[nodiscard]] Options with_backend(Options options, BackendKind kind);

}  // namespace browser_agent
