#include "agent/task/web_address.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/error.h"
#include "base/json.h"
#include "base/net/url.h"
#include "base/text.h"
#include "credentials/sites.h"

namespace browser_agent {
namespace {

// "localhost:8080" has the form of a scheme and a path.
bool has_scheme(std::string_view text) {
    const std::string scheme = scheme_of(text);
    if (scheme.empty()) return false;
    const auto rest = text.substr(text.find(':') + 1);
    const auto port = rest.substr(0, rest.find_first_of("/?#"));
    const bool is_port = !port.empty() && std::ranges::all_of(port, [](unsigned char c) { return std::isdigit(c); });
    return !is_port || (scheme != "localhost" && !contains(scheme, "."));
}

// Only endings that are hardly ever those of anything else, since the address is opened unasked.
bool is_surely_site(const std::string& address) {
    const std::string host = Url::parse(address).value_or(Url()).host;
    constexpr std::array endings{".com", ".org", ".net", ".edu", ".gov", ".io", ".dev", ".co.uk"};
    return host.starts_with("www.") ||
           std::ranges::any_of(endings, [&](const char* ending) { return host.ends_with(ending); });
}

}  // namespace

std::string web_address(std::string_view written) {
    std::string address(trim(written));
    if (ascii_lower(address) == "about:blank") return "about:blank";
    if (!has_scheme(address) && !address.starts_with('/')) address = with_likely_scheme(address);
    if (const std::string scheme = scheme_of(address); !scheme.empty() && scheme != "http" && scheme != "https") {
        throw Error(Code::NotPermitted, "Only http, https and about:blank can be opened, not {}.",
                    in_quotes(shorten(scheme, 30)));
    }
    if (!Url::parse(address)) {
        // What comes before an @ may be a password.
        throw Error(Code::InvalidAction, "{} is not a whole web address.",
                    in_quotes(shorten(written.substr(written.rfind('@') + 1), 100)));
    }
    return address;
}

std::string address_in(std::string_view sentence) {
    const auto named = addresses_named_in(sentence);
    // One that is written with its scheme comes before one that is not.
    auto first = std::ranges::find_if(named, [&](const std::string& address) { return contains(sentence, address); });
    if (first == named.end()) first = std::ranges::find_if(named, is_surely_site);
    return first == named.end() ? "" : *first;
}

bool is_local_address(const std::string& address) {
    return is_local(Url::parse(address).value_or(Url()).host);
}

}  // namespace browser_agent
