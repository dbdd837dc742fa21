// The secrets of a run: which there are, where each may be typed, and what keeps them out of everything else.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/domain_pattern.h"
#include "credentials/redaction/redactor.h"
#include "credentials/totp.h"

namespace browser_agent {

struct Secret {
    std::string name;
    std::string value;
    std::vector<DomainPattern> domains;
    std::optional<Totp> totp;  // If set, its current code is typed in place of the value.
};

// What the model may know about a secret.
struct SecretSummary {
    std::string name;
    std::vector<std::string> domains;
    bool totp = false;
};

// Every const member may be called from any thread. Copies share one redactor.
class Secrets {
public:
    Secrets() = default;
    // On `plain_http_site`, a pattern that states no scheme admits http too.
    Secrets(std::vector<Secret> secrets, std::optional<DomainPattern> plain_http_site);

    // To this copy alone, before it is shared. The name gets a number if it stands for another value already.
    void add(Secret secret);

    [[nodiscard]] bool empty() const { return secrets_.empty(); }
    // One for each name.
    [[nodiscard]] std::vector<SecretSummary> summaries() const;

    // Whether fill would change or refuse the text. Without secrets, braces are just text.
    [[nodiscard]] bool has_placeholder(std::string_view text) const;

    // The text to type into a frame of that origin. What is put in is not searched for placeholders again.
    // Throws NotFound for an unknown name, and NotPermitted where the secret may not go.
    [[nodiscard]] std::string fill(std::string_view text, std::string_view frame_origin,
                                   std::chrono::system_clock::time_point now = std::chrono::system_clock::now()) const;
    // The same for text that is then typed. Sites take a one-time code only once, so this waits for an unused one.
    [[nodiscard]] std::string fill_to_type(std::string_view text, std::string_view frame_origin,
                                           const Progress& progress) const;

    // Whether each could be typed into a frame of that origin.
    [[nodiscard]] bool may_all_go_to(std::string_view origin) const;

    // Knows every value and seed, and each one-time code from the moment that fill gives it out.
    [[nodiscard]] Redactor& redactor() const { return *redactor_; }

private:
    [[nodiscard]] const Secret& secret_for(std::string_view name, const std::optional<Url>& frame) const;
    [[nodiscard]] bool is_safe_enough(const DomainPattern& pattern, const Url& frame) const;

    std::vector<Secret> secrets_;
    std::optional<DomainPattern> plain_http_site_;
    std::shared_ptr<Redactor> redactor_ = std::make_shared<Redactor>();
};

}  // namespace browser_agent
