// Answers the HTTP authentication challenges of the proxy and of sites, each with its own login alone.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/error.h"
#include "cdp/connection.h"
#include "config/options.h"

namespace browser_agent {

struct HttpLogin {
    std::string username;
    std::string password;
};

// The login that may go to an origin. Called on the I/O thread.
using SiteLogins = std::function<std::optional<HttpLogin>(const std::string& origin)>;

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
    Connection::Subscription subscription_;
};

}  // namespace browser_agent
