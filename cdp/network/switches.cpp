#include "cdp/network/switches.h"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using Patterns = std::vector<DomainPattern>;
using Schemes = DomainPattern::Schemes;

// It never resolves, so whatever is sent through it fails.
constexpr std::string_view dead_proxy = "blocked.invalid";

// Every way that the browser's switches could spell the pattern's hosts.
std::vector<std::string> spellings_of(const DomainPattern& pattern) {
    const std::string& host = pattern.host();
    if (pattern.matches_every_host()) return {"*"};
    if (host.starts_with('[')) return {host};
    std::vector<std::string> spellings{host, host + "."};
    if (pattern.includes_subdomains()) spellings.insert(spellings.end(), {"*." + host, "*." + host + "."});
    if (is_ip_address(host)) {
        std::vector<int> bytes;
        for (const std::string& part : split(host, ".")) bytes.push_back(std::stoi(part));
        spellings.back() =
            fmt::format("[::ffff:{:x}:{:x}]", bytes.at(0) * 256 + bytes.at(1), bytes.at(2) * 256 + bytes.at(3));
    }
    return spellings;
}

bool covers(const DomainPattern& pattern, Schemes scheme) {
    return pattern.schemes() == scheme || pattern.schemes() == Schemes::Unstated || pattern.schemes() == Schemes::Both;
}

bool names_one_scheme(const DomainPattern& pattern) {
    return covers(pattern, Schemes::Http) != covers(pattern, Schemes::Https);
}

std::string resolver_rules(const DomainRules& rules) {
    std::vector<std::string> hosts{std::string(dead_proxy)};
    for (const DomainPattern& pattern : rules.prohibited) {
        if (names_one_scheme(pattern)) continue;
        for (const std::string& host : spellings_of(pattern)) hosts.push_back(join(split(host, "[]"), ""));
    }
    return fmt::format("MAP {} ~NOTFOUND", join(hosts, " ~NOTFOUND,MAP "));
}

// The WebSockets that need not go through the dead proxy. The resolver cannot tell schemes apart, so a prohibition
// of one scheme stops all its WebSockets.
std::string open_websockets(const DomainRules& rules, const Patterns& allowed) {
    std::vector<std::string> open{"<-loopback>"};
    for (const auto& [scheme, prefix] : {std::pair(Schemes::Http, "ws://"), std::pair(Schemes::Https, "wss://")}) {
        if (std::ranges::count(rules.prohibited, scheme, &DomainPattern::schemes) > 0) continue;
        for (const DomainPattern& pattern : allowed) {
            if (!covers(pattern, scheme)) continue;
            for (const std::string& host : spellings_of(pattern)) open.push_back(prefix + host);
        }
    }
    return join(open, ";");
}

Patterns parsed(const std::vector<std::string>& texts) {
    Patterns patterns;
    std::ranges::transform(texts, std::back_inserter(patterns), DomainPattern::parse);
    return patterns;
}

std::vector<std::string> bypass_rules(std::string_view prefix, const Patterns& patterns) {
    std::vector<std::string> rules;
    for (const DomainPattern& pattern : patterns) {
        for (const std::string& host : spellings_of(pattern)) rules.push_back(fmt::format("{}{}", prefix, host));
    }
    return rules;
}

bool lies_within(const DomainPattern& inner, const DomainPattern& outer) {
    if (names_one_scheme(outer)) return false;
    if (outer.matches_every_host() || inner.matches_every_host()) return outer.matches_every_host();
    return outer.matches({"https", inner.host()}) && (outer.includes_subdomains() || !inner.includes_subdomains());
}

Patterns common_to(const Patterns& these, const Patterns& those) {
    Patterns common;
    for (const DomainPattern& one : these) {
        for (const DomainPattern& other : those) {
            if (lies_within(one, other)) common.push_back(one);
            if (lies_within(other, one)) common.push_back(other);
        }
    }
    return common;
}

struct Routes {
    std::string servers;  // Empty if everything goes directly.
    std::string bypass;
};

// For when the resolver alone can stop what is ruled out.
Routes plain_routes(const DomainRules& rules, const std::optional<Proxy>& proxy) {
    if (!proxy) return {};
    // The proxy would look a prohibited name up for itself.
    Patterns direct = parsed(proxy->bypass);
    direct.insert(direct.end(), rules.prohibited.begin(), rules.prohibited.end());
    return {proxy->server, join(bypass_rules("", direct), ";")};
}

// WebSockets, and nothing else that a page can ask for, fall to the "socks" entry.
Routes routes_for_some_websockets(const DomainRules& rules, const Patterns& allowed,
                                  const std::optional<Proxy>& proxy) {
    const std::string servers =
        fmt::format("http={0};https={0};socks={1}:9", proxy ? proxy->server : "direct://", dead_proxy);
    if (!proxy) return {servers, open_websockets(rules, allowed)};
    // An open WebSocket goes directly, which would give the machine's address away to a site behind the proxy.
    Patterns direct = parsed({"*.localhost", "127.0.0.1", "[::1]"});
    std::ranges::move(parsed(proxy->bypass), std::back_inserter(direct));
    return {servers, join({open_websockets(rules, common_to(allowed, direct)),
                           join(bypass_rules("http://", direct), ";"), join(bypass_rules("https://", direct), ";")},
                          ";")};
}

// The variable or switch by which the user routes the browser's traffic. Empty if there is none.
std::string other_route(const Options& options, const Environment& environment, bool guards_websockets) {
    for (const std::string& argument : options.browser_args) {
        const bool is_proxy = argument.starts_with("--proxy-") || argument == "--no-proxy-server";
        if ((is_proxy && options.identity.proxy) ||
            (guards_websockets && (argument.starts_with("--proxy-") || argument.starts_with("--host-r")))) {
            return argument.substr(0, argument.find('='));
        }
    }
    if (options.identity.proxy) return "";  // Its switch beats the variables.
    for (const auto& [name, value] : environment.variables) {
        const std::string lower = ascii_lower(name);
        if (!value.empty() && (lower == "http_proxy" || lower == "https_proxy" || lower == "all_proxy")) return name;
    }
    return "";
}

void refuse_other_routes(const Options& options, const Environment& environment, bool guards_websockets) {
    const std::string culprit = other_route(options, environment, guards_websockets);
    if (culprit.empty()) return;
    if (!guards_websockets) {
        throw Error(Code::BadInput, "browserArgs has {}, which contradicts the proxy option. Leave one out.", culprit);
    }
    throw Error(Code::BadInput,
                "With {} set, prohibitedDomains and restrictRequests could not stop WebSockets. Leave it out; for a "
                "proxy, use the proxy option.",
                culprit);
}

}  // namespace

std::vector<std::string> network_switches(const Options& options, const Environment& environment) {
    const DomainRules& rules = options.domain_rules;
    const auto& proxy = options.identity.proxy;
    const bool is_restricted = rules.restrict_requests && !rules.allowed.empty();
    const bool guards_websockets = is_restricted || !rules.prohibited.empty();
    if (!guards_websockets && !proxy) return {};
    refuse_other_routes(options, environment, guards_websockets);

    const Routes routes = is_restricted || std::ranges::any_of(rules.prohibited, names_one_scheme)
                              ? routes_for_some_websockets(rules, is_restricted ? rules.allowed : parsed({"*"}), proxy)
                              : plain_routes(rules, proxy);
    // A proxy of the desktop's would resolve names for itself.
    std::vector<std::string> switches{routes.servers.empty() ? "--no-proxy-server"
                                                             : "--proxy-server=" + routes.servers};
    if (!routes.bypass.empty()) switches.push_back("--proxy-bypass-list=" + routes.bypass);
    if (guards_websockets) switches.push_back("--host-resolver-rules=" + resolver_rules(rules));
    if (proxy) {
        // WebRTC would go around the proxy. The whole browser reads the first switch, and the shell the second.
        switches.insert(switches.end(), {"--webrtc-ip-handling-policy=disable_non_proxied_udp",
                                         "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"});
    }
    return switches;
}

}  // namespace browser_agent
