#include "agent/dispatch/approvals.h"

#include <fmt/format.h>

#include "base/net/url.h"

namespace browser_agent {

std::string origin_of(const std::string& url) {
    const auto place = Url::parse(url);
    // One that the browser can read and we cannot stands for itself.
    if (!place) return is_web_scheme(scheme_of(url)) ? url : "";
    return is_web_scheme(place->scheme) ? place->origin() : "";
}

Approvals::Standing Approvals::standing_of(const std::string& origin) const {
    const std::scoped_lock lock(mutex_);
    if (blocked_.contains(origin) || !rules_.allows_document(origin)) return Standing::Blocked;
    return granted_.contains(origin) || !rules_.allowed.empty() ? Standing::Granted : Standing::Unknown;
}

void Approvals::grant(const std::string& origin) {
    const std::scoped_lock lock(mutex_);
    granted_.insert(origin);
}

void Approvals::block(const std::string& origin) {
    const std::scoped_lock lock(mutex_);
    blocked_.insert(origin);
}

}  // namespace browser_agent
