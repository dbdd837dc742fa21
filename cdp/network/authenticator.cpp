#include "cdp/network/authenticator.h"

#include <utility>

#include "base/net/url.h"

namespace browser_agent {
namespace {

// No event says when a request is over, so old entries are dropped in bulk.
constexpr std::size_t most_challenges = 4096;

bool is_from_proxy(const Json& challenge) {
    return text_at(challenge, "source") == "Proxy";
}

// It names no site, since page text reaches a message only through its tab's filter.
Error refusal_of(const Json& challenge, bool was_answered) {
    if (is_from_proxy(challenge)) {
        return {Code::BrowserUnavailable, "The proxy {} {}", text_at(challenge, "origin"),
                was_answered ? "refused the user name and password. Correct them in the proxy option."
                             : "asks for a user name and password. Give them in the proxy option."};
    }
    return {Code::NavigationFailed, "{}",
            was_answered
                ? "The site refused the user name and password of httpCredentials."
                : "The site asks for HTTP authentication, and httpCredentials has no login that may go to it."};
}

}  // namespace

bool expects_challenges(const Options& options) {
    return options.identity.proxy || !options.http_credentials.empty();
}

Authenticator::Authenticator(Connection& connection, std::optional<Proxy> proxy)
    : connection_(connection),
      proxy_(std::move(proxy)),
      subscription_(connection.listen([this](const BrowserEvent& event) {
          if (event.method == "Fetch.authRequired") answer(event);
      })) {}

void Authenticator::offer(SiteLogins logins) {
    connection_.locked([&] { site_logins_ = std::move(logins); });
}

std::optional<Error> Authenticator::take_refusal(const std::string& frame_id) {
    auto entry = connection_.locked([&] { return refusals_.extract(frame_id); });
    return entry ? std::optional(entry.mapped()) : std::nullopt;
}

void Authenticator::answer(const BrowserEvent& event) {
    if (answered_.size() > most_challenges) answered_.clear();
    if (refusals_.size() > most_challenges) refusals_.clear();
    const Json& challenge = member(event.params, "authChallenge");
    const std::string request = text_at(event.params, "requestId");
    const auto login = login_for(challenge);
    // A login is given once for a request. To be asked again means that it is wrong.
    const std::string asker = fmt::format("{} {} {}", request, is_from_proxy(challenge), text_at(challenge, "origin"));

    Json response{{"response", "CancelAuth"}};
    if (is_from_proxy(challenge) && !proxy_) {
        response = {{"response", "Default"}};  // The browser has a proxy of its own.
    } else if (login && answered_.insert(asker).second) {
        response = {{"response", "ProvideCredentials"}, {"username", login->username}, {"password", login->password}};
    } else if (text_at(event.params, "resourceType") == "Document") {
        refusals_.insert_or_assign(text_at(event.params, "frameId"), refusal_of(challenge, login.has_value()));
    }
    connection_.send(event.session, "Fetch.continueWithAuth",
                     {{"requestId", request}, {"authChallengeResponse", response}});
}

std::optional<HttpLogin> Authenticator::login_for(const Json& challenge) const {
    const std::string origin = text_at(challenge, "origin");
    if (!is_from_proxy(challenge)) return site_logins_ ? site_logins_(origin) : std::nullopt;
    if (!proxy_ || proxy_->username.empty() || Url::parse(origin) != Url::parse(proxy_->server)) return std::nullopt;
    return HttpLogin{proxy_->username, proxy_->password};
}

}  // namespace browser_agent
