// What matches a page's words and addresses, or takes something out of them.
#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "agent/code_mode/tokens.h"
#include "agent/flow/pattern.h"
#include "base/json.h"
#include "base/net/url.h"
#include "base/text.h"
#include "config/domain_pattern.h"
#include "credentials/redaction/redactor.h"
#include "tests/fuzz/targets.h"

namespace browser_agent::fuzz {
namespace {

// The first line is a pattern, and the rest a text.
void check_pattern(std::string_view input) {
    if (!is_utf8(input)) return;
    const std::string_view pattern = take_line(input);
    const Variables variables{{"item", std::string(input)}};
    require(!fits(pattern, input, variables) || fits(pattern, ascii_lower(input), variables),
            "letter case does not count");
    require(fits(template_of({{std::string(input)}}), input, {}), "a text fits the pattern that is made of it");
    require(expand(template_of(template_pieces(pattern)), variables) == expand(pattern, variables),
            "a template means the same when it is written anew");
    const auto url = Url::parse(expand_address("https://shop.example/{item}?q={item}", variables));
    require(url && url->host == "shop.example", "a value does not change the site");
}

void check_url(std::string_view text) {
    const auto url = Url::parse(text);
    if (!url) return;
    require(Url::parse(fmt::format("{}://{}:{}/", url->scheme, url->host, url->port)) == url,
            "a place has one spelling");
}

// The first line is a pattern, and the rest an address.
void check_domains(std::string_view input) {
    const std::string_view written = take_line(input);
    check_url(input);
    const auto pattern = unless_refused(Code::BadInput, [&] { return DomainPattern::parse(written); });
    if (!pattern) return;
    require(DomainPattern::parse(pattern->text()) == *pattern, "a pattern reads back as it was printed");
    const DomainRules rules{.allowed = {*pattern}, .prohibited = {*pattern}};
    require(!rules.allows_document(input) || !is_web_scheme(scheme_of(input)), "a prohibition beats a permission");
}

// The first line is a secret, the second what stands before it on a page, and the rest what follows.
void check_redactor(std::string_view input) {
    if (!is_utf8(input)) return;
    const std::string_view secret = trim(take_line(input));
    const std::string_view before = take_line(input);
    Redactor redactor;
    redactor.add("x", secret);
    // A short secret is sought only as a word of its own, and a placeholder's braces may spell part of one.
    const bool must_vanish =
        LooseMatcher::significant_length(secret) >= 4 && secret.find_first_of("{}") == std::string_view::npos;
    for (const auto& form : {std::string(secret), percent_encoded(secret), in_quotes(secret), to_base64(secret)}) {
        const std::string redacted = redactor.redact(fmt::format("{}{}{}", before, form, input));
        require(is_utf8(redacted), "redacted text is UTF-8");
        if (!must_vanish) continue;
        require(!contains(redacted, form), "the secret is gone");
        require(redactor.redact(redacted) == redacted, "redacting twice changes nothing more");
    }
}

void check_tokens(std::string_view input) {
    Json masked = input;
    require((code_mode::mask_tokens(masked) == 0) == (masked == input), "text changes only where a token is counted");
    Json planted = fmt::format("{0} ghp_0a1b2c3d4e5f6g7h8i9j {0}", input);
    require(code_mode::mask_tokens(planted) > 0, "a token is found whatever stands around it");
}

void check_printable(std::string_view input) {
    const std::string safe = printable(input);
    for (const std::string_view steering :
         // NOLINTNEXTLINE(misc-misleading-bidirectional): such characters are what is looked for
         {"\x1B", "\r", "\x7F", "\xC2\x9B", "\xC2\x9F", "\xE2\x80\xAE", "\xE2\x81\xA9"})
        require(!contains(safe, steering), "nothing is left that steers a terminal");
    require(!is_utf8(input) || is_utf8(shorten(safe, safe.size() / 2)), "text is cut between characters");
}

}  // namespace

std::vector<Target> text_targets() {
    return {{"pattern", check_pattern},
            {"domains", check_domains},
            {"redactor", check_redactor},
            {"tokens", check_tokens},
            {"printable", check_printable}};
}

}  // namespace browser_agent::fuzz
