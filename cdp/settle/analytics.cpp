#include "cdp/settle/analytics.h"

#include <algorithm>
#include <array>

#include "base/json.h"
#include "base/net/url.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::array reporting_words{"analytics", "beacon", "collect",   "collector", "heartbeat", "metrics",
                                     "pixel",     "rum",    "telemetry", "track",     "tracking"};

std::string site_in(std::string_view address) {
    const auto url = Url::parse(address);
    if (!url || is_ip_address(url->host)) return url ? url->host : "";
    const auto labels = split(url->host, ".");
    return labels.size() > 2 ? labels[labels.size() - 2] + '.' + labels.back() : url->host;
}

bool is_named_for_reports(const std::string& url) {
    return std::ranges::any_of(split(ascii_lower(url.substr(0, url.find('?'))), "/.-_:"),
                               [](const std::string& word) { return std::ranges::count(reporting_words, word) > 0; });
}

bool is_by_scripts_of_other_sites(const Json& initiator, std::string_view page_url) {
    const Json& calls = member(member(initiator, "stack"), "callFrames");
    return !calls.empty() &&
           std::ranges::all_of(calls, [&](const Json& call) { return is_other_site(text_at(call, "url"), page_url); });
}

}  // namespace

bool is_other_site(std::string_view url, std::string_view page_url) {
    const std::string site = site_in(url);
    const std::string own = site_in(page_url);
    return !site.empty() && !own.empty() && site != own;
}

bool looks_like_analytics(const Json& announcement, std::string_view page_url) {
    const Json& request = member(announcement, "request");
    const std::string type = text_at(announcement, "type");
    if (type == "Script") return is_named_for_reports(text_at(request, "url"));
    const Json& headers = member(request, "headers");
    if (type == "Document" || text_at(request, "method") != "POST" || !header_in(headers, "authorization").empty())
        return false;
    // Reports go as plain text, which saves them a preflight.
    return is_named_for_reports(text_at(request, "url")) ||
           (!contains(header_in(headers, "content-type"), "application/") &&
            !contains(header_in(headers, "content-type"), "multipart/") &&
            is_by_scripts_of_other_sites(member(announcement, "initiator"), page_url));
}

bool is_opaque(const Json& headers) {
    // Only secure sites are told the mode. Others can tell it from the Origin, which each readable request has.
    const std::string mode = header_in(headers, "sec-fetch-mode");
    return mode.empty() ? !header_in(headers, "host").empty() && header_in(headers, "origin").empty()
                        : mode == "no-cors";
}

std::string header_in(const Json& headers, std::string_view name) {
    for (const auto& [key, value] : headers.items()) {
        if (value.is_string() && ascii_lower(key) == name) return value.get<std::string>();
    }
    return "";
}

}  // namespace browser_agent
