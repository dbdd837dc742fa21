#include "credentials/secrets.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "config/credential.h"
#include "credentials/literal.h"

namespace browser_agent {
namespace {

// Among patterns that match one host, the narrowest ranks highest.
std::size_t narrowness(const DomainPattern& pattern) {
    return pattern.host().size() * 2 + (pattern.includes_subdomains() ? 0 : 1);
}

}  // namespace

Secrets::Secrets(std::vector<Secret> secrets, std::optional<DomainPattern> plain_http_site)
    : secrets_(std::move(secrets)), plain_http_site_(std::move(plain_http_site)) {
    for (const Secret& secret : secrets_) {
        redactor_->add(secret.name, secret.value);
        if (secret.totp) redactor_->add(secret.name, secret.totp->seed());
    }
}

void Secrets::add(Secret secret) {
    const auto is_rival = [&](const Secret& other) {
        return same_secret_name(other.name, secret.name) && other.value != secret.value;
    };
    const std::string name = secret.name;
    for (int number = 2; std::ranges::any_of(secrets_, is_rival); ++number)
        secret.name = fmt::format("{}-{}", name, number);
    const auto is_same = [&](const Secret& other) {
        return other.name == secret.name && other.domains == secret.domains;
    };
    if (std::ranges::any_of(secrets_, is_same)) return;
    redactor_->add(secret.name, secret.value);
    secrets_.push_back(std::move(secret));
}

std::vector<SecretSummary> Secrets::summaries() const {
    std::vector<SecretSummary> all;
    for (const Secret& secret : secrets_) {
        auto summary =
            std::ranges::find_if(all, [&](const auto& old) { return same_secret_name(old.name, secret.name); });
        if (summary == all.end()) summary = all.insert(all.end(), {secret.name, {}, secret.totp.has_value()});
        std::ranges::copy(texts_of(secret.domains), std::back_inserter(summary->domains));
    }
    return all;
}

bool Secrets::has_placeholder(std::string_view text) const {
    return !empty() && !find_placeholders(text).empty();
}

std::string Secrets::fill(std::string_view text, std::string_view frame_origin,
                          std::chrono::system_clock::time_point now) const {
    if (empty()) return without_literal_marks(text);
    const auto frame = Url::parse(frame_origin);
    std::string filled;
    std::size_t done = 0;
    for (const auto& [range, name] : find_placeholders(text)) {
        const Secret& secret = secret_for(name, frame);
        const std::string value = secret.totp ? secret.totp->code_at(now) : secret.value;
        if (secret.totp) redactor_->add(secret.name, value);
        filled.append(without_literal_marks(text.substr(done, range.begin - done))).append(value);
        done = range.end;
    }
    return filled.append(without_literal_marks(text.substr(done)));
}

std::string Secrets::fill_to_type(std::string_view text, std::string_view frame_origin,
                                  const Progress& progress) const {
    if (empty()) return fill(text, frame_origin);
    for (const auto& [range, name] : find_placeholders(text)) {
        const Secret& secret = secret_for(name, Url::parse(frame_origin));
        if (secret.totp) return fill(text, frame_origin, secret.totp->claim_code(progress));
    }
    return fill(text, frame_origin);
}

bool Secrets::may_all_go_to(std::string_view origin) const {
    const auto frame = Url::parse(origin);
    return std::ranges::all_of(secrets_, [&](const Secret& secret) {
        return std::ranges::any_of(secret.domains, [&](const DomainPattern& pattern) {
            return frame && pattern.matches(*frame) && is_safe_enough(pattern, *frame);
        });
    });
}

const Secret& Secrets::secret_for(std::string_view name, const std::optional<Url>& frame) const {
    const Secret* chosen = nullptr;
    std::size_t best = 0;
    bool lacks_https = false;
    std::vector<std::string> domains;
    for (const Secret& secret : secrets_) {
        if (!same_secret_name(secret.name, name)) continue;
        for (const DomainPattern& pattern : secret.domains) {
            domains.push_back(pattern.text());
            if (!frame || !pattern.matches(*frame)) continue;
            if (!is_safe_enough(pattern, *frame)) {
                lacks_https = true;
            } else if (narrowness(pattern) > best) {
                chosen = &secret;
                best = narrowness(pattern);
            }
        }
    }
    if (chosen != nullptr) return *chosen;
    if (domains.empty()) {
        std::vector<std::string> known;
        for (const auto& summary : summaries()) known.push_back(placeholder_for(summary.name));
        throw Error(Code::NotFound, "There is no secret {}. There are: {}.", placeholder_for(name), join(known, ", "));
    }
    if (lacks_https) {
        throw Error(Code::NotPermitted, "{} may not be typed on a plain http page. Open the page with https.",
                    placeholder_for(name));
    }
    // A page picks its own host names, and could spell a secret in one.
    const std::string place = frame ? redactor_->redact(frame->scheme + "://" + frame->host) : "no site";
    throw Error(Code::NotPermitted, "{} may be typed only on {}, and this field belongs to {}.", placeholder_for(name),
                join(domains, ", "), place);
}

bool Secrets::is_safe_enough(const DomainPattern& pattern, const Url& frame) const {
    return frame.scheme == "https" || pattern.schemes() != DomainPattern::Schemes::Unstated ||
           is_loopback(frame.host) || (plain_http_site_ && plain_http_site_->matches(frame));
}

}  // namespace browser_agent
