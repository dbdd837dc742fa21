// Time-based one-time codes (RFC 6238), as an authenticator app makes them.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace browser_agent {

class Totp {
public:
    // From a base32 seed in any case and grouping, or from an otpauth://totp/ URI.
    // Throws BadInput with words that can follow the secret's name, and that do not repeat the text.
    [[nodiscard]] static Totp parse(std::string_view text);

    [[nodiscard]] std::string code_at(std::chrono::system_clock::time_point time) const;

    // In base32, without spaces or padding.
    [[nodiscard]] const std::string& seed() const { return seed_; }

private:
    Totp() = default;

    std::string seed_;
    std::string key_;
    unsigned digits_ = 6;
    unsigned period_seconds_ = 30;
    int algorithm_flags_ = 0;
};

}  // namespace browser_agent
