// Sets of sites as users write them, and the rules that they make about where the browser may go.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/net/url.h"

namespace browser_agent {

// example.com, *.example.com or *, each on any port, after an optional https://, http:// or http*://.
class DomainPattern {
public:
    // Unstated and Both match the same URLs, but only Both says that plain http is meant. WebSockets count as the
    // scheme that they upgrade from.
    enum class Schemes : std::uint8_t { Unstated, Both, Https, Http };

    // Throws BadInput with the reason if the pattern could not be enforced as written.
    [[nodiscard]] static DomainPattern parse(std::string_view text);
    // That host alone, and over plain http only if the URL uses that.
    [[nodiscard]] static DomainPattern for_host_of(const Url& url);

    [[nodiscard]] bool matches(const Url& url) const;

    [[nodiscard]] bool matches_every_host() const { return host_.empty(); }
    // As Url spells it. Empty for *.
    [[nodiscard]] const std::string& host() const { return host_; }
    [[nodiscard]] bool includes_subdomains() const { return includes_subdomains_; }
    [[nodiscard]] Schemes schemes() const { return schemes_; }
    // The normal spelling, which parses to an equal pattern.
    [[nodiscard]] std::string text() const;

    friend bool operator==(const DomainPattern&, const DomainPattern&) = default;

private:
    DomainPattern() = default;

    std::string host_;
    bool includes_subdomains_ = false;
    Schemes schemes_ = Schemes::Unstated;
};

[[nodiscard]] std::vector<std::string> texts_of(const std::vector<DomainPattern>& patterns);

// Once there is a list, only web URLs that parse can pass, and those that load nothing from elsewhere, such as
// about:blank and data: URLs. A prohibition beats a permission.
struct DomainRules {
    [[nodiscard]] bool has_lists() const { return !allowed.empty() || !prohibited.empty(); }
    // Whether `blocks_local` rules the URL out.
    [[nodiscard]] bool blocks_as_local(std::string_view url) const;
    // For what a tab or frame loads or prefetches.
    [[nodiscard]] bool allows_document(std::string_view url) const;
    // For everything else: subresources, workers and WebSockets.
    [[nodiscard]] bool allows_request(std::string_view url) const;

    std::vector<DomainPattern> allowed;  // Empty allows every site.
    std::vector<DomainPattern> prohibited;
    bool restrict_requests = false;  // Whether `allowed` binds requests too.
    bool blocks_local = false;       // Whether local addresses are closed to documents and requests.
};

}  // namespace browser_agent
