// The proxy.
#include "base/error.h"
#include "base/json.h"
#include "base/net/url.h"
#include "base/text.h"
#include "config/readers/readers.h"

namespace browser_agent::option_readers {
namespace {

constexpr int socks_port = 1080;

Proxy read_server(const Json& value) {
    std::string rest(trim(read_text(value)));
    std::string scheme = "http";
    if (const auto mark = rest.find("://"); mark != std::string::npos) {
        scheme = ascii_lower(rest.substr(0, mark));
        rest.erase(0, mark + 3);
    }
    // Over SOCKS5, the browser always leaves name lookups to the proxy.
    if (scheme == "socks" || scheme == "socks5h") scheme = "socks5";
    if (scheme != "http" && scheme != "https" && scheme != "socks4" && scheme != "socks5") {
        throw Error(Code::BadInput, "needs a server that begins with http://, https://, socks5:// or socks4://.");
    }

    Proxy proxy;
    if (const auto at = rest.rfind('@'); at != std::string::npos) {
        const auto colon = std::min(rest.find(':'), at);
        proxy.username = percent_decoded(rest.substr(0, colon));
        if (colon < at) proxy.password = percent_decoded(rest.substr(colon + 1, at - colon - 1));
        rest.erase(0, at + 1);
    }
    const auto url = Url::parse(scheme + "://" + rest);
    // Those characters separate the rules of the browser's switch.
    if (!url || rest.find_first_of(";,=") != std::string::npos) {
        throw Error(Code::BadInput, "needs a server such as http://proxy.example:3128.");
    }
    proxy.server = fmt::format("{}://{}:{}", scheme, url->host, url->port == 0 ? socks_port : url->port);
    return proxy;
}

std::vector<std::string> read_bypass(const Json& value) {
    std::vector<std::string> hosts;
    for (const std::string& host : split(join(read_list(value), ","), ",")) {
        if (contains(host, "://")) throw Error(Code::BadInput, "takes hosts without a scheme as \"bypass\".");
        with_error_prefix("has a \"bypass\" that is refused.", [&] {
            // no_proxy and Playwright write subdomains with a leading dot.
            hosts.push_back(DomainPattern::parse(host.starts_with('.') ? "*" + host : host).text());
        });
    }
    return hosts;
}

Proxy read_proxy_entry(const Json& entry) {
    require_keys_among(entry, {"server", "username", "password", "bypass"});
    if (!entry.contains("server")) throw Error(Code::BadInput, "needs a \"server\".");
    Proxy proxy = read_server(entry["server"]);
    if (entry.contains("username")) proxy.username = read_text(entry["username"]);
    if (entry.contains("password")) proxy.password = read_text(entry["password"]);
    if (entry.contains("bypass")) proxy.bypass = read_bypass(entry["bypass"]);
    return proxy;
}

}  // namespace

Proxy read_proxy(const Json& value) {
    const bool is_server = value.is_string() && !holds_object(value);
    Proxy proxy = is_server ? read_server(value) : read_proxy_entry(value.is_string() ? read_document(value) : value);
    if (proxy.username.empty() && !proxy.password.empty()) {
        throw Error(Code::BadInput, "has a password, so it needs a user name too.");
    }
    if (!proxy.username.empty() && proxy.server.starts_with("socks")) {
        throw Error(Code::BadInput,
                    "has a user name, which Chromium cannot give to a SOCKS proxy. Use the proxy's HTTP port.");
    }
    return proxy;
}

}  // namespace browser_agent::option_readers
