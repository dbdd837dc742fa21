// Which origins the person lets an agent use in their own browser. All connections share one of these.
#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>

#include "config/domain_pattern.h"

namespace browser_agent {

// "https://example.com", with the port unless it is the scheme's own. Empty for an address that is not on the web,
// such as about:blank.
[[nodiscard]] std::string origin_of(const std::string& url);

// Every member may be called from any thread.
class Approvals {
public:
    enum class Standing : std::uint8_t { Unknown, Granted, Blocked };

    // An allow-list is the person's approval of all that it covers.
    explicit Approvals(const DomainRules& rules) : rules_(rules) {}

    // A block beats a grant, whichever came first.
    [[nodiscard]] Standing standing_of(const std::string& origin) const;
    void grant(const std::string& origin);
    void block(const std::string& origin);

private:
    const DomainRules& rules_;
    mutable std::mutex mutex_;
    std::set<std::string> granted_;
    std::set<std::string> blocked_;
};

}  // namespace browser_agent
