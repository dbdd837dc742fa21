#include "credentials/sites.h"

#include <libpsl.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/text.h"

namespace browser_agent {

namespace {

using SuffixList = std::unique_ptr<psl_ctx_t, decltype(&::psl_free)>;

constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789-_.";
// Top-level domains that a task is far more likely to use as the ending of a file.
constexpr std::array file_endings{"java", "md", "mov", "py", "rs", "sh", "zip"};

bool is_plain_name(std::string_view host) {
    return host.find_first_not_of(name_characters) == std::string_view::npos && !host.starts_with('.') &&
           !contains(host, "..");
}

bool is_top_level_domain(const std::string& label) {
    const SuffixList suffixes(psl_latest(nullptr), psl_free);
    return psl_is_public_suffix2(suffixes.get(), label.c_str(), PSL_TYPE_ICANN | PSL_TYPE_NO_STAR_RULE) != 0;
}

// Browsers also read "10.5" as an address, and prose has "word.Then" where a space is missing.
bool names_host(const std::string& word) {
    const std::string_view written = std::string_view(word).substr(0, word.find_first_of("/?#"));
    const auto url = Url::parse("http://" + word);
    if (!url || word.starts_with('/') || contains(written, "@")) return false;
    if (is_ip_address(url->host)) return written.starts_with('[') || written.starts_with(url->host);
    if (is_loopback(url->host)) return true;
    if (!contains(url->host, ".") || !is_plain_name(url->host)) return false;
    const std::string ending = url->host.substr(url->host.rfind('.') + 1);
    const bool starts_sentence = written.size() > ending.size() && !written.ends_with(ending) &&
                                 ascii_lower(written).ends_with(ending) && written.ends_with(ending.substr(1));
    return !starts_sentence && std::ranges::count(file_endings, ending) == 0 && is_top_level_domain(ending);
}

std::string without_punctuation(std::string word) {
    const auto is_unpaired = [&](char opening, char closing) {
        return word.back() == closing && std::ranges::count(word, closing) > std::ranges::count(word, opening);
    };
    while (!word.empty() && (contains(".,;:!?'*", {&word.back(), 1}) || is_unpaired('(', ')') || is_unpaired('[', ']')))
        word.pop_back();
    return word;
}

}  // namespace

std::optional<DomainPattern> site_of(const std::string& host) {
    if (is_ip_address(host)) return DomainPattern::parse(host);
    if (!is_plain_name(host)) return std::nullopt;
    const SuffixList suffixes(psl_latest(nullptr), psl_free);
    const char* site = psl_registrable_domain(suffixes.get(), host.c_str());
    return DomainPattern::parse(site != nullptr ? "*." + std::string(site) : host);
}

std::vector<std::string> addresses_named_in(std::string_view text) {
    std::string plain(text);
    for (const std::string_view mark : {"“", "”", "‘", "’", "。", "，"}) plain = replace_all(plain, mark, " ");
    std::vector<std::string> addresses;
    for (const std::string& word : split(plain, " \t\r\n<>\"`")) {
        const std::string lower = ascii_lower(word);
        if (const auto start = std::min(lower.find("http://"), lower.find("https://")); start != std::string::npos) {
            if (std::string address = without_punctuation(word.substr(start)); Url::parse(address))
                addresses.push_back(std::move(address));
            continue;
        }
        const std::string_view openers = word.starts_with("[") && contains(word, "::") ? "" : "(['*";
        const std::string bare =
            without_punctuation(word.substr(std::min(word.find_first_not_of(openers), word.size())));
        if (names_host(bare)) addresses.push_back(with_likely_scheme(bare));
    }
    return addresses;
}

}  // namespace browser_agent
