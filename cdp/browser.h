// A running Chromium and the connection to it. Destroying it leaves no process and no profile.
#pragma once

#include <optional>

#include "base/environment.h"
#include "base/scratch_directory.h"
#include "base/subprocess.h"
#include "cdp/connection.h"
#include "config/options.h"

namespace browser_agent {

// Many runs can share one, each in a Context of its own.
class Browser {
public:
    // The browser inherits `environment`. Throws BrowserUnavailable, with the remedy.
    Browser(const Options& options, Environment environment, const Progress& progress);

    [[nodiscard]] Connection& connection() { return *connection_; }
    // They bind every context.
    [[nodiscard]] const DomainRules& rules() const { return rules_; }
    [[nodiscard]] const std::string& version() const { return version_; }

private:
    DomainRules rules_;
    ScratchDirectory profile_;
    std::optional<Subprocess> process_;
    std::optional<Connection> connection_;
    Connection::Subscription guard_;
    std::string version_;
};

// Has the session's new targets of these types attached, and paused until they are set up.
void attach_to_new_targets(Connection& connection, std::string_view session, const std::vector<std::string>& types);

}  // namespace browser_agent
