// A cookie, and the forms that files and the protocol give it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/json_fwd.h"

namespace browser_agent {

struct CookiePartition {
    std::string top_level_site;
    bool has_cross_site_ancestor = true;

    friend bool operator==(const CookiePartition&, const CookiePartition&) = default;
};

struct Cookie {
    // The readers throw BadInput with words that can follow "the cookie". They never repeat its value.
    // As Playwright, Puppeteer, Selenium, the cookie editors and the protocol write it.
    [[nodiscard]] static Cookie from_json(const Json& written);
    // A line of cookies.txt. Nothing for a comment or a blank line.
    [[nodiscard]] static std::optional<Cookie> from_netscape(std::string_view line);

    [[nodiscard]] Json for_playwright() const;
    [[nodiscard]] Json for_protocol() const;

    friend bool operator==(const Cookie&, const Cookie&) = default;

    std::string name;
    std::string value;
    std::string domain;  // A leading dot takes in its subdomains.
    std::string path = "/";
    std::optional<double> expires;  // In Unix seconds. Nothing if it lasts until the browser closes.
    bool http_only = false;
    bool secure = false;
    std::string same_site;  // "Strict", "Lax", "None", or empty if the site did not say.
    std::optional<CookiePartition> partition;
};

}  // namespace browser_agent
