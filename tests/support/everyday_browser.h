// A Chromium that the program did not start, with the extension installed in it.
#pragma once

#include <optional>

#include "tests/support/program.h"

namespace browser_agent::testing {

class EverydayBrowser {
public:
    // Installs the extension in the HOME of `environment`, and returns once it is connected. The browser has windows
    // if that has a DISPLAY.
    explicit EverydayBrowser(Environment environment, const Words& further_arguments = {"about:blank"});

    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] fs::path profile() const;
    // Of the native host. Empty if none listens.
    [[nodiscard]] fs::path socket() const;
    void kill() { process_.reset(); }

private:
    Environment environment_;
    std::optional<Subprocess> process_;
};

// Whether the variable TEST_BACKEND sends the tests through the extension.
[[nodiscard]] bool tests_extension();
// The one that they then share.
[[nodiscard]] const EverydayBrowser& shared_everyday_browser();

}  // namespace browser_agent::testing
