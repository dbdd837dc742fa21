#include "config/domain_pattern.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// In the order of DomainPattern::Schemes.
constexpr std::array<std::string_view, 4> scheme_prefixes{"", "http*://", "https://", "http://"};

Error unusable(std::string_view pattern, std::string_view reason) {
    // What comes before an @ may be a password.
    const std::string shown = shorten(pattern.substr(pattern.rfind('@') + 1), 80);
    return {Code::BadInput, "The domain pattern {} cannot be used: {}.", in_quotes(shown), reason};
}

bool is_host_name(std::string_view host) {
    const auto last_label = host.substr(host.rfind('.') + 1);
    return host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == std::string_view::npos &&
           !host.starts_with('.') && !contains(host, "..") &&
           last_label.find_first_not_of("0123456789") != std::string_view::npos;
}

std::string read_host(std::string host, std::string_view pattern) {
    if (contains(host, "@")) throw unusable(pattern, "leave out the user name and the @");
    if (contains(host, "*")) throw unusable(pattern, "a * stands alone or first, as in *.example.com");
    if (host.find_first_of("/\\?#") != std::string::npos) {
        throw unusable(pattern, "rules hold for whole hosts, not for paths or ranges of addresses");
    }
    if (!host.starts_with('[') && std::ranges::count(host, ':') > 1) host = "[" + host + "]";
    if (contains(host, ":") && !host.ends_with(']')) {
        throw unusable(pattern, "rules hold for every port of a host, so leave the port out");
    }
    const auto url = Url::parse("http://" + host);
    if (url && (is_ip_address(url->host) || is_host_name(url->host))) return url->host;
    throw unusable(pattern, "it is no host name or address. Write example.com or *.example.com");
}

bool loads_nothing(std::string_view scheme) {
    return scheme == "about" || scheme == "data" || scheme == "blob" || scheme == "chrome-error";
}

bool passes(std::string_view text, const std::vector<DomainPattern>& allowed,
            const std::vector<DomainPattern>& prohibited) {
    const auto url = Url::parse(text);
    if (!url || !is_web_scheme(url->scheme)) return loads_nothing(scheme_of(text));
    const auto matches = [&](const DomainPattern& pattern) { return pattern.matches(*url); };
    return std::ranges::none_of(prohibited, matches) && (allowed.empty() || std::ranges::any_of(allowed, matches));
}

}  // namespace

DomainPattern DomainPattern::parse(std::string_view text) {
    DomainPattern pattern;
    std::string rest = ascii_lower(trim(text));
    if (const auto separator = rest.find("://"); separator != std::string::npos) {
        const auto* prefix = std::ranges::find(scheme_prefixes, rest.substr(0, separator + 3));
        if (prefix == scheme_prefixes.end()) throw unusable(text, "the scheme must be https, http or http*");
        pattern.schemes_ = static_cast<Schemes>(prefix - scheme_prefixes.begin());
        rest.erase(0, prefix->size());
    }
    if (rest.ends_with('/')) rest.pop_back();
    if (rest == "*") return pattern;
    pattern.includes_subdomains_ = rest.starts_with("*.");
    pattern.host_ = read_host(rest.substr(pattern.includes_subdomains_ ? 2 : 0), text);
    if (pattern.includes_subdomains_ && is_ip_address(pattern.host_)) {
        throw unusable(text, "an address has no subdomains");
    }
    return pattern;
}

DomainPattern DomainPattern::for_host_of(const Url& url) {
    DomainPattern pattern;
    pattern.host_ = url.host;
    pattern.schemes_ = url.is_secure() ? Schemes::Https : Schemes::Both;
    return pattern;
}

bool DomainPattern::matches(const Url& url) const {
    if (!is_web_scheme(url.scheme) || schemes_ == (url.is_secure() ? Schemes::Http : Schemes::Https)) return false;
    return matches_every_host() || url.host == host_ || (includes_subdomains_ && url.host.ends_with("." + host_));
}

std::string DomainPattern::text() const {
    return fmt::format("{}{}{}", scheme_prefixes.at(static_cast<std::size_t>(schemes_)),
                       includes_subdomains_ ? "*." : "", matches_every_host() ? "*" : host_);
}

std::vector<std::string> texts_of(const std::vector<DomainPattern>& patterns) {
    std::vector<std::string> texts(patterns.size());
    std::ranges::transform(patterns, texts.begin(), &DomainPattern::text);
    return texts;
}

bool DomainRules::blocks_as_local(std::string_view url) const {
    if (!blocks_local || !is_web_scheme(scheme_of(url))) return false;
    // The browser accepts some names that do not parse here, such as a!b.localhost.
    const auto parsed = Url::parse(url);
    return !parsed || is_local(parsed->host);
}

bool DomainRules::allows_document(std::string_view url) const {
    return !blocks_as_local(url) && (!has_lists() || passes(url, allowed, prohibited));
}

bool DomainRules::allows_request(std::string_view url) const {
    if (restrict_requests) return allows_document(url);
    return !blocks_as_local(url) && (!has_lists() || passes(url, {}, prohibited));
}

}  // namespace browser_agent
