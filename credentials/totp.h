// Time-based one-time codes (RFC 6238), as an authenticator app makes them.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/progress.h"

namespace browser_agent {

class Totp {
public:
    // From a base32 seed in any case and grouping, or from an otpauth://totp/ URI.
    // Throws BadInput with words that can follow the secret's name, and that do not repeat the text.
    [[nodiscard]] static Totp parse(std::string_view text);

    [[nodiscard]] std::string code_at(std::chrono::system_clock::time_point time) const;
    // Waits until the current code is one that neither this nor a copy has claimed, and gives the time then.
    [[nodiscard]] std::chrono::system_clock::time_point claim_code(const Progress& progress) const;

    // In base32, without spaces or padding.
    [[nodiscard]] const std::string& seed() const { return seed_; }

private:
    Totp() = default;

    std::string seed_;
    std::string key_;
    unsigned digits_ = 6;
    unsigned period_seconds_ = 30;
    int algorithm_flags_ = 0;
    std::shared_ptr<std::atomic<std::int64_t>> claimed_period_ = std::make_shared<std::atomic<std::int64_t>>(0);
};

}  // namespace browser_agent
