#include "agent/actions/web_address.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "base/url.h"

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

std::string_view without_punctuation(std::string_view word) {
    const auto is_unpaired = [&](char opening, char closing) {
        return word.back() == closing && std::ranges::count(word, closing) > std::ranges::count(word, opening);
    };
    while (!word.empty() &&
           (contains(".,;:!?'*", word.substr(word.size() - 1)) || is_unpaired('(', ')') || is_unpaired('[', ']'))) {
        word.remove_suffix(1);
    }
    return word;
}

// Only endings that are not also those of files: "report.zip" and "setup.py" are hosts too.
bool looks_like_site(std::string_view word) {
    const std::string host = ascii_lower(word.substr(0, word.find_first_of("/:?")));
    constexpr std::array endings{".com", ".org", ".net", ".edu", ".gov", ".io", ".dev", ".co.uk"};
    const bool has_known_form = host.starts_with("www.") || std::ranges::any_of(endings, [&](const char* ending) {
                                    return host.ends_with(ending);
                                });
    return has_known_form && std::isalnum(static_cast<unsigned char>(host.front())) != 0 && !contains(host, "@") &&
           Url::parse("https://" + host);
}

}  // namespace

std::string web_address(std::string_view written) {
    std::string address(trim(written));
    if (ascii_lower(address) == "about:blank") return "about:blank";
    if (!has_scheme(address) && !address.starts_with('/')) {
        const auto guess = Url::parse("http://" + address);
        const bool is_local = guess && (is_loopback(guess->host) || is_ip_address(guess->host));
        address.insert(0, is_local ? "http://" : "https://");
    }
    if (const std::string scheme = scheme_of(address); !scheme.empty() && scheme != "http" && scheme != "https") {
        throw Error(Code::NotPermitted, "Only http, https and about:blank can be opened, not {}.",
                    in_quotes(shorten(scheme, 30)));
    }
    if (!Url::parse(address))
        throw Error(Code::InvalidAction, "{} is not a whole web address.", in_quotes(shorten(written, 100)));
    return address;
}

std::string address_in(std::string_view sentence) {
    std::string plain(sentence);
    for (const std::string_view mark : {"“", "”", "‘", "’", "。", "，"}) plain = replace_all(plain, mark, " ");
    const auto words = split(plain, " \t\r\n<>\"`");
    for (const std::string& word : words) {
        const std::string lower = ascii_lower(word);
        const auto start = std::min(lower.find("http://"), lower.find("https://"));
        if (start == std::string::npos) continue;
        const auto address = without_punctuation(std::string_view(word).substr(start));
        if (Url::parse(address)) return std::string(address);
    }
    for (std::string_view word : words) {
        word.remove_prefix(std::min(word.find_first_not_of("(['"), word.size()));
        if (looks_like_site(without_punctuation(word))) return web_address(without_punctuation(word));
    }
    return "";
}

}  // namespace browser_agent
