#include "cdp/network_guard.h"

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using Schemes = DomainPattern::Schemes;

// It never resolves, so whatever is sent through it fails.
constexpr std::string_view dead_proxy = "blocked.invalid";

bool is_prefetch(const Json& paused) {
    for (const auto& [name, value] : member(member(paused, "request"), "headers").items()) {
        if (ascii_lower(name).ends_with("purpose") && contains(to_text(value), "prefetch")) return true;
    }
    return text_at(paused, "resourceType") == "Prefetch";
}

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
std::string open_websockets(const DomainRules& rules, const std::vector<DomainPattern>& allowed) {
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

void refuse_proxies(const Options& options, const Environment& environment) {
    std::string culprit;
    for (const auto& [name, value] : environment.variables) {
        const std::string lower = ascii_lower(name);
        if (!value.empty() && (lower == "http_proxy" || lower == "https_proxy" || lower == "all_proxy")) culprit = name;
    }
    for (const std::string& argument : options.browser_args) {
        if (argument.starts_with("--proxy-") || argument.starts_with("--host-r"))
            culprit = argument.substr(0, argument.find('='));
    }
    if (culprit.empty()) return;
    throw Error(
        Code::BadInput,
        "With {} set, prohibitedDomains and restrictRequests could not stop WebSockets. Leave out one or the other.",
        culprit);
}

}  // namespace

bool is_refused(const DomainRules& rules, const Json& paused) {
    const std::string url = text_at(member(paused, "request"), "url");
    const bool is_document = text_at(paused, "resourceType") == "Document" || is_prefetch(paused);
    return !(is_document ? rules.allows_document(url) : rules.allows_request(url));
}

void judge_request(Connection& connection, const DomainRules& rules, const BrowserEvent& paused) {
    Json verdict{{"requestId", member(paused.params, "requestId")}};
    if (!is_refused(rules, paused.params)) {
        connection.send(paused.session, "Fetch.continueRequest", verdict);
    } else if (text_at(paused.params, "resourceType") == "Document") {
        // "No content" leaves the frame on the page that it has, where a failure would put an error page.
        verdict["responseCode"] = 204;
        connection.send(paused.session, "Fetch.fulfillRequest", verdict);
    } else {
        verdict["errorReason"] = "BlockedByClient";
        connection.send(paused.session, "Fetch.failRequest", verdict);
    }
}

Connection::Subscription guard_requests(Connection& connection, const DomainRules& rules, const Progress& progress) {
    if (rules.empty()) return nullptr;
    auto subscription = connection.listen([&connection, rules](const BrowserEvent& event) {
        if (event.method == "Fetch.requestPaused" && event.session == browser_session) {
            judge_request(connection, rules, event);
        }
    });
    connection.call(browser_session, "Fetch.enable", Json::object(), progress);
    return subscription;
}

std::vector<std::string> websocket_switches(const Options& options, const Environment& environment) {
    const DomainRules& rules = options.domain_rules;
    const bool is_restricted = rules.restrict_requests && !rules.allowed.empty();
    if (rules.prohibited.empty() && !is_restricted) return {};
    refuse_proxies(options, environment);
    std::vector<std::string> switches{"--host-resolver-rules=" + resolver_rules(rules)};
    if (!is_restricted && std::ranges::none_of(rules.prohibited, names_one_scheme)) {
        switches.emplace_back("--no-proxy-server");  // A proxy of the desktop's would resolve names for itself.
        return switches;
    }
    // WebSockets, and nothing else that a page can ask for, fall to the "socks" entry.
    switches.push_back(fmt::format("--proxy-server=http=direct://;https=direct://;socks={}:9", dead_proxy));
    switches.push_back("--proxy-bypass-list=" +
                       open_websockets(rules, is_restricted ? rules.allowed : std::vector{DomainPattern::parse("*")}));
    return switches;
}

}  // namespace browser_agent
