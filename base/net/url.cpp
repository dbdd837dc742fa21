#include "base/net/url.h"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <memory>

#include "base/os/utf8_locale.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using UrlHandle = std::unique_ptr<CURLU, decltype(&curl_url_cleanup)>;

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

// Browsers skip control characters and spaces around a URL, and tabs and line breaks inside it.
std::string without_ignored_characters(std::string_view text) {
    while (!text.empty() && static_cast<unsigned char>(text.front()) <= ' ') text.remove_prefix(1);
    while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ') text.remove_suffix(1);
    std::string kept(text);
    std::erase_if(kept, [](char c) { return c == '\t' || c == '\r' || c == '\n'; });
    return kept;
}

// libcurl gets the host and port alone. It rejects paths that browsers accept, and disagrees with them on where the
// host of "http://a\@b" is.
std::string_view authority_in(std::string_view url) {
    std::string_view rest = url.substr(url.find(':') + 1);
    if (!is_web_scheme(scheme_of(url)) && (!rest.starts_with("//") || rest.starts_with("///"))) return {};
    rest.remove_prefix(std::min(rest.find_first_not_of("/\\"), rest.size()));
    return rest.substr(0, rest.find_first_of("/\\?#"));
}

UrlHandle parse_authority(std::string_view authority) {
    UrlHandle handle(curl_url(), curl_url_cleanup);
    const std::string url = "http://" + std::string(authority);
    if (url.find('\0') != std::string::npos || curl_url_set(handle.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) {
        handle.reset();
    }
    return handle;
}

// Empty if the part is missing.
std::string part_of(const UrlHandle& handle, CURLUPart part, unsigned flags = 0) {
    char* text = nullptr;
    // libcurl hands over a host that has no punycode, though it reports a failure.
    const bool is_found = handle && curl_url_get(handle.get(), part, &text, flags) == CURLUE_OK;
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    return is_found ? text : "";
}

// An IPv4 address in IPv6 dress reaches the same machine, so it is spelled as IPv4.
std::string canonical_ipv6(const std::string& bracketed) {
    in6_addr address{};
    if (inet_pton(AF_INET6, bracketed.substr(1, bracketed.size() - 2).c_str(), &address) != 1) return {};
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (IN6_IS_ADDR_V4MAPPED(&address)) return inet_ntop(AF_INET, &address.s6_addr[12], text.data(), text.size());
    return "[" + std::string(inet_ntop(AF_INET6, &address, text.data(), text.size())) + "]";
}

std::string canonical_host(const UrlHandle& handle) {
    std::string host = part_of(handle, CURLUPART_HOST);
    if (host.starts_with('[')) return canonical_ipv6(host);
    if (!is_ascii(host)) {
        const Utf8Locale locale;
        host = part_of(handle, CURLUPART_HOST, CURLU_PUNYCODE);
    }
    host.erase(host.find_last_not_of('.') + 1);
    if (host.find_first_of("%/:?#@[\\]^|<> ") != std::string::npos) return {};
    // Only now does "127.1." or a number in full-width digits look like the address that it is.
    return ascii_lower(part_of(parse_authority(host), CURLUPART_HOST));
}

struct Ipv4Range {
    std::uint32_t first;
    int prefix_length;
};

// 0.0.0.0 reaches this machine, and 100.64.0.0/10 is where providers and VPNs put their own hosts.
constexpr std::array<Ipv4Range, 7> local_ranges{{{0x00000000, 8},
                                                 {0x0A000000, 8},
                                                 {0x64400000, 10},
                                                 {0x7F000000, 8},
                                                 {0xA9FE0000, 16},
                                                 {0xAC100000, 12},
                                                 {0xC0A80000, 16}}};

int default_port(std::string_view scheme) {
    if (!is_web_scheme(scheme)) return 0;
    return scheme == "https" || scheme == "wss" ? 443 : 80;
}

}  // namespace

std::optional<Url> Url::parse(std::string_view text) {
    std::string url = without_ignored_characters(text);
    if (const std::string outer = scheme_of(url); outer == "blob" || outer == "filesystem") {
        url.erase(0, outer.size() + 1);
    }
    const std::string scheme = scheme_of(url);
    if (scheme.empty()) return std::nullopt;
    const std::string_view authority = authority_in(url);
    const auto handle = parse_authority(authority.substr(authority.rfind('@') + 1));
    std::string host = canonical_host(handle);
    if (host.empty()) return std::nullopt;
    const std::string port = part_of(handle, CURLUPART_PORT);
    return Url{scheme, std::move(host), port.empty() ? default_port(scheme) : std::stoi(port)};
}

std::string Url::authority() const {
    return port == default_port(scheme) ? host : host + ":" + std::to_string(port);
}

std::string scheme_of(std::string_view url) {
    const auto colon = url.find(':');
    if (colon == std::string_view::npos) return {};
    std::string scheme = ascii_lower(without_ignored_characters(url.substr(0, colon + 1)));
    scheme.pop_back();
    const bool valid = !scheme.empty() && scheme[0] >= 'a' &&
                       scheme.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.") == std::string::npos;
    return valid ? scheme : "";
}

bool is_web_scheme(std::string_view scheme) {
    return scheme == "http" || scheme == "https" || scheme == "ws" || scheme == "wss";
}

bool is_ip_address(const std::string& host) {
    in_addr address{};
    return host.starts_with('[') || inet_pton(AF_INET, host.c_str(), &address) == 1;
}

bool is_loopback(const std::string& host) {
    if (is_ip_address(host)) return host.starts_with("127.") || host == "[::1]";
    return host == "localhost" || host.ends_with(".localhost");
}

bool is_local(const std::string& host) {
    if (in_addr address{}; inet_pton(AF_INET, host.c_str(), &address) == 1) {
        return std::ranges::any_of(local_ranges, [&](const Ipv4Range& range) {
            return (ntohl(address.s_addr) ^ range.first) >> (32 - range.prefix_length) == 0;
        });
    }
    in6_addr address{};
    if (!host.starts_with('[') || inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &address) != 1)
        return is_loopback(host);
    const bool is_unique_local = (address.s6_addr[0] & 0xFE) == 0xFC;
    return is_unique_local || IN6_IS_ADDR_LOOPBACK(&address) || IN6_IS_ADDR_UNSPECIFIED(&address) ||
           IN6_IS_ADDR_LINKLOCAL(&address) || IN6_IS_ADDR_SITELOCAL(&address);
}

std::string with_likely_scheme(const std::string& address) {
    const auto guess = Url::parse("http://" + address);
    return (guess && (is_loopback(guess->host) || is_ip_address(guess->host)) ? "http://" : "https://") + address;
}

std::string_view user_info_in(std::string_view address) {
    const std::string_view authority = authority_in(address);
    return contains(authority, "@") ? authority.substr(0, authority.rfind('@')) : "";
}

std::string_view password_in(std::string_view address) {
    const std::string_view user_info = user_info_in(address);
    return contains(user_info, ":") ? user_info.substr(user_info.find(':') + 1) : "";
}

std::string without_password(std::string_view address) {
    const std::string_view password = password_in(address);
    if (password.empty()) return std::string(address);
    return std::string(address).erase(password.data() - address.data() - 1, password.size() + 1);
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
    std::string encoded;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        const bool is_plain = std::isalnum(code) != 0 || contains("-._~", {&byte, 1}) || contains(kept, {&byte, 1});
        encoded += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", code);
    }
    return encoded;
}

std::string percent_decoded(const std::string& text) {
    int length = 0;
    const std::unique_ptr<char, decltype(&curl_free)> decoded(curl_easy_unescape(nullptr, text.c_str(), 0, &length),
                                                              curl_free);
    return {decoded.get(), static_cast<std::size_t>(length)};
}

}  // namespace browser_agent
