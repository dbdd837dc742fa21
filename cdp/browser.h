// A running Chromium and the connection to it: one that we start, or with `cdpUrl` one that we attach to.
#pragma once

#include <optional>

#include "base/environment.h"
#include "base/scratch_directory.h"
#include "base/subprocess.h"
#include "cdp/connection.h"
#include "cdp/network/authenticator.h"
#include "cdp/network/guard.h"
#include "cdp/page_broker.h"
#include "config/options.h"

namespace browser_agent {

// Many runs can share one, each in a Context of its own. Destroying it leaves an attached browser running. Of any
// other it leaves no process, and no profile but that of `userDataDir`.
class Browser {
public:
    // A browser that is started inherits `environment`. Throws BrowserUnavailable, with the remedy.
    Browser(const Options& options, Environment environment, const Progress& progress);
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    [[nodiscard]] Connection& connection() { return *connection_; }
    [[nodiscard]] PageBroker& pages() { return *pages_; }
    [[nodiscard]] Authenticator& authenticator() { return *authenticator_; }
    // They bind every context.
    [[nodiscard]] const DomainRules& rules() const { return rules_; }
    // Null for an attached browser, where each context guards its own tabs.
    [[nodiscard]] BrowserGuard* guard() { return guard_ ? &*guard_ : nullptr; }
    [[nodiscard]] const std::string& version() const { return version_; }

    [[nodiscard]] bool is_attached() const { return !process_; }
    // Nothing for an attached browser.
    [[nodiscard]] std::optional<pid_t> process_id() const;
    // False once it has exited or the connection has dropped.
    [[nodiscard]] bool is_alive() const;

private:
    void launch(const Options& options, Environment environment, const Progress& progress);
    void greet(const Progress& progress);

    DomainRules rules_;
    std::optional<ScratchDirectory> scratch_;
    Descriptor profile_lock_;
    std::optional<Subprocess> process_;
    std::optional<Connection> connection_;
    std::optional<PageBroker> pages_;
    std::optional<Authenticator> authenticator_;
    std::optional<BrowserGuard> guard_;
    Connection::Subscription worker_emulation_;
    std::string version_;
};

}  // namespace browser_agent
