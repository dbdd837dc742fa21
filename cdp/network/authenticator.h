// Answers the HTTP authentication challenges of the proxy and of sites, each with its own login alone.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/error.h"
#include "cdp/browser.h"
#include "cdp/protocol/connection.h"
#include "config/options.h"

namespace browser_agent {

// Whether request interception has to report challenges.
[[nodiscard]] bool expects_challenges(const Options& options);

class Authenticator {
public:
    Authenticator(Connection& connection, std::optional<Proxy> proxy);
    Authenticator(const Authenticator&) = delete;
    Authenticator& operator=(const Authenticator&) = delete;
    ~Authenticator() = default;

    void offer(SiteLogins logins);

    // Why the frame was turned away from a document, if it was since the last call.
    [[nodiscard]] std::optional<Error> take_refusal(const std::string& frame_id);

private:
    void answer(const BrowserEvent& event);
    [[nodiscard]] std::optional<HttpLogin> login_for(const Json& challenge) const;

    Connection& connection_;
    std::optional<Proxy> proxy_;
    SiteLogins site_logins_;
    std::set<std::string> answered_;
    std::map<std::string, Error> refusals_;  // By frame.
    Cleanup subscription_;
};

}  // namespace browser_agent
