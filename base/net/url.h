// Where a URL leads, spelled as a browser would, so that two spellings of one place compare equal.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace browser_agent {

struct Url {
    // Nothing for a URL that is damaged or has no host, such as about:blank. A blob: URL gives its origin.
    [[nodiscard]] static std::optional<Url> parse(std::string_view text);

    [[nodiscard]] bool is_secure() const { return scheme == "https" || scheme == "wss"; }
    // The host, and the port unless it is the scheme's own.
    [[nodiscard]] std::string authority() const;
    [[nodiscard]] std::string origin() const { return scheme + "://" + authority(); }

    friend bool operator==(const Url&, const Url&) = default;

    std::string scheme;  // In lower case.
    std::string host;    // In lower case and punycode, without a trailing dot. An IPv6 address keeps its brackets.
    int port = 0;        // The scheme's own if the URL names none, or 0 if that is unknown.
};

// In lower case, also for a URL that does not parse. Empty if there is none.
[[nodiscard]] std::string scheme_of(std::string_view url);

// http, https, ws or wss.
[[nodiscard]] bool is_web_scheme(std::string_view scheme);

// These are for a host as Url spells it.
[[nodiscard]] bool is_ip_address(const std::string& host);
[[nodiscard]] bool is_loopback(const std::string& host);
// On this machine or its own network, to judge by the spelling alone: loopback, private or link-local.
[[nodiscard]] bool is_local(const std::string& host);

// For an address that has no scheme: http for this machine and for IP addresses, and else https.
[[nodiscard]] std::string with_likely_scheme(const std::string& address);

// The parts of a web address, as they are written there. Empty if it has none.
[[nodiscard]] std::string_view user_info_in(std::string_view address);
[[nodiscard]] std::string_view password_in(std::string_view address);
[[nodiscard]] std::string without_password(std::string_view address);

[[nodiscard]] std::string percent_encoded(std::string_view text, std::string_view kept = "");
[[nodiscard]] std::string percent_decoded(const std::string& text);

}  // namespace browser_agent
