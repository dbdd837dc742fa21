#include "agent/code_mode/tokens.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/json.h"
#include "base/text.h"

namespace browser_agent::code_mode {
namespace {

constexpr std::size_t shortest_token = 20;
constexpr std::string_view bearer = "bearer ";
constexpr std::array<std::string_view, 22> key_prefixes{
    "sk-",    "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_",  "ghr_", "github_pat_",
    "glpat-", "xoxb-",    "xoxp-",    "xoxa-",    "xapp-",  "AKIA", "ASIA", "AIza", "ya29.", "npm_", "hf_"};

bool is_token_byte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '-' || byte == '_' || byte == '.';
}

// Names such as "npm_config_global_prefix" have a key's prefix too.
bool looks_random(std::string_view word) {
    const auto longest_part = [&] {
        std::size_t longest = 0;
        for (const std::string& part : split(word, "-_.")) longest = std::max(longest, part.size());
        return longest;
    };
    const bool has_digit = word.find_first_of("0123456789") != std::string_view::npos;
    return longest_part() >= (has_digit ? shortest_token / 2 : shortest_token);
}

bool is_token(std::string_view word, std::string_view before) {
    if (word.size() < shortest_token) return false;
    if (word.starts_with("eyJ")) return std::ranges::count(word, '.') >= 2;
    const bool is_announced =
        ascii_lower(before.substr(before.size() - std::min(before.size(), bearer.size()))) == bearer;
    const auto starts_word = [&](std::string_view prefix) { return word.starts_with(prefix); };
    return (is_announced || std::ranges::any_of(key_prefixes, starts_word)) && looks_random(word);
}

int mask_in(std::string& text) {
    const std::string_view all = text;
    std::string masked;
    int count = 0;
    for (std::size_t at = 0; at < all.size();) {
        std::size_t end = at;
        while (end < all.size() && is_token_byte(all[end])) ++end;
        while (end > at && all[end - 1] == '.') --end;  // The sentence's.
        if (end == at) end = std::max(at + 1, std::min(all.find_first_not_of('.', at), all.size()));
        const std::string_view word = all.substr(at, end - at);
        const bool hides = is_token(word, all.substr(0, at));
        masked += hides ? token_mask : word;
        count += hides ? 1 : 0;
        at = end;
    }
    text = std::move(masked);
    return count;
}

}  // namespace

int mask_tokens(Json& value) {
    if (value.is_string()) return mask_in(value.get_ref<std::string&>());
    int count = 0;
    if (value.is_structured()) {
        for (Json& inner : value) count += mask_tokens(inner);
    }
    return count;
}

}  // namespace browser_agent::code_mode
