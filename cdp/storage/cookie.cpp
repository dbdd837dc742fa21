#include "cdp/storage/cookie.h"

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/json.h"
#include "base/net/url.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr double latest_expiry = 253'402'300'799;  // The end of the year 9999.
constexpr std::string_view http_only_mark = "#HttpOnly_";

std::optional<double> expiry_from(double written) {
    if (written <= 0) return std::nullopt;
    // Some exports count milliseconds.
    return std::min(written > 2 * latest_expiry ? written / 1000 : written, latest_expiry);
}

// Where the file does not say whether subdomains are meant, a leading dot does.
std::string domain_from(std::string_view written, std::optional<bool> has_subdomains) {
    const bool has_dot = written.starts_with('.');
    const std::string bare(written.substr(has_dot ? 1 : 0));
    const auto url =
        Url::parse(std::ranges::count(bare, ':') > 1 && !has_dot && !bare.starts_with('[') ? "http://[" + bare + "]"
                                                                                           : "http://" + bare);
    if (!url || contains(bare, "/")) throw Error(Code::BadInput, "has no valid domain.");
    return has_subdomains.value_or(has_dot) && !is_ip_address(url->host) ? "." + url->host : url->host;
}

std::string same_site_from(const Json& written) {
    const std::string word = ascii_lower(text_at(written, "sameSite"));
    if (word == "strict") return "Strict";
    if (word == "lax") return "Lax";
    return word == "none" || word == "no_restriction" ? "None" : "";
}

std::optional<CookiePartition> partition_from(const Json& written) {
    const Json& key = member(written, "partitionKey");
    CookiePartition partition{text_at(written, "partitionKey"), flag_at(written, "_crHasCrossSiteAncestor", true)};
    if (key.is_object()) partition = {text_at(key, "topLevelSite"), flag_at(key, "hasCrossSiteAncestor", true)};
    return partition.top_level_site.empty() ? std::nullopt : std::optional(partition);
}

std::optional<double> expiry_in(const Json& written) {
    if (flag_at(written, "session")) return std::nullopt;
    for (const char* key : {"expires", "expirationDate", "expiry"}) {
        const Json& time = member(written, key);
        if (time.is_null()) continue;
        const auto seconds = time.is_number() ? time.get<double>() : parse_number(text_at(written, key));
        if (!seconds) throw Error(Code::BadInput, "has an {} that is no number of seconds.", in_quotes(key));
        return expiry_from(*seconds);
    }
    return std::nullopt;
}

// Six fields, and the rest of the line. An editor may have made spaces of the tabs, or cut off the last.
std::vector<std::string> netscape_fields(std::string_view line) {
    const bool has_tabs = std::ranges::count(line, '\t') >= 5;
    std::vector<std::string> fields;
    while (fields.size() < 6 && !line.empty()) {
        const auto end = std::min(line.find_first_of(has_tabs ? "\t" : " \t"), line.size());
        fields.emplace_back(trim(line.substr(0, end)));
        line.remove_prefix(std::min(end + 1, line.size()));
        if (!has_tabs) line = trim(line);
    }
    fields.emplace_back(trim(line));
    return fields;
}

std::optional<bool> truth_of(const std::string& word) {
    const std::string lower = ascii_lower(word);
    return lower == "true" || lower == "false" ? std::optional(lower == "true") : std::nullopt;
}

}  // namespace

Cookie Cookie::from_json(const Json& written) {
    if (!member(written, "name").is_string() || !member(written, "value").is_string()) {
        throw Error(Code::BadInput, R"(needs a "name" and a "value", both as text.)");
    }
    const auto url = Url::parse(text_at(written, "url"));
    const Json& host_only = member(written, "hostOnly");
    const auto has_subdomains = host_only.is_boolean() ? std::optional(host_only == false) : std::nullopt;
    return {.name = text_at(written, "name"),
            .value = text_at(written, "value"),
            .domain = domain_from(text_at(written, "domain", url ? url->host : ""), has_subdomains),
            .path = text_at(written, "path", "/"),
            .expires = expiry_in(written),
            .http_only = flag_at(written, "httpOnly"),
            .secure = flag_at(written, "secure", url && url->scheme == "https"),
            .same_site = same_site_from(written),
            .partition = partition_from(written)};
}

std::optional<Cookie> Cookie::from_netscape(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
    const bool is_http_only = line.starts_with(http_only_mark);
    if (is_http_only) line.remove_prefix(http_only_mark.size());
    if (line.empty() || line.starts_with('#')) return std::nullopt;
    const auto fields = netscape_fields(line);
    const auto fault = [] {
        return Error(Code::BadInput,
                     "needs seven fields with tabs between: domain, TRUE or FALSE, path, TRUE or FALSE, expiry, name "
                     "and value.");
    };
    if (fields.size() < 7) throw fault();
    const auto has_subdomains = truth_of(fields[1]);
    const auto is_secure = truth_of(fields[3]);
    const auto expiry = parse_number(fields[4].empty() ? "0" : fields[4]);
    if (!has_subdomains || !is_secure || !expiry) throw fault();
    return Cookie{.name = fields[5],
                  .value = fields[6],
                  .domain = domain_from(fields[0], has_subdomains),
                  .path = fields[2],
                  .expires = expiry_from(*expiry),
                  .http_only = is_http_only,
                  .secure = *is_secure};
}

Json Cookie::for_playwright() const {
    Json written{{"name", name},
                 {"value", value},
                 {"domain", domain},
                 {"path", path},
                 {"expires", expires ? Json(*expires) : Json(-1)},
                 {"httpOnly", http_only},
                 {"secure", secure},
                 {"sameSite", same_site.empty() ? "Lax" : same_site}};
    if (partition) {
        written["partitionKey"] = partition->top_level_site;
        written["_crHasCrossSiteAncestor"] = partition->has_cross_site_ancestor;
    }
    return written;
}

Json Cookie::for_protocol() const {
    Json written{{"name", name}, {"value", value},        {"domain", domain},
                 {"path", path}, {"httpOnly", http_only}, {"secure", secure}};
    if (expires) written["expires"] = *expires;
    // Other browsers export "None" for a cookie that says nothing, and Chromium drops that unless it is secure.
    if (!same_site.empty() && (secure || same_site != "None")) written["sameSite"] = same_site;
    if (partition) {
        written["partitionKey"] = {{"topLevelSite", partition->top_level_site},
                                   {"hasCrossSiteAncestor", partition->has_cross_site_ancestor}};
    }
    return written;
}

}  // namespace browser_agent
