#include "credentials/totp.h"

#include <liboath/oath.h>

#include <array>
#include <cmath>
#include <map>
#include <memory>

#include "base/error.h"
#include "base/net/url.h"
#include "base/text.h"

namespace browser_agent {

namespace {

// The 80 bits of the shortest seeds in use. It also tells a seed from a code that was pasted in its place.
constexpr std::size_t shortest_seed = 16;

// Names and values are in lower case. Base32 does not mind.
using Parameters = std::map<std::string, std::string>;

Parameters parameters_of(std::string_view uri) {
    if (!ascii_lower(uri).starts_with("otpauth://totp")) {
        throw Error(Code::BadInput, "is an otpauth URI of another kind than totp, the only one supported.");
    }
    Parameters parameters;
    for (const std::string& pair : split(uri.substr(uri.find('?') + 1), "&")) {
        const auto parts = split(ascii_lower(percent_decoded(pair)), "=");
        if (parts.size() == 2) parameters[parts[0]] = parts[1];
    }
    return parameters;
}

unsigned whole_number(const Parameters& parameters, const std::string& name, unsigned least, unsigned most) {
    const auto number = parse_number(parameters.at(name));
    if (number && std::trunc(*number) == *number && *number >= least && *number <= most) {
        return static_cast<unsigned>(*number);
    }
    throw Error(Code::BadInput, "needs a number from {} to {} as `{}` in its otpauth URI.", least, most, name);
}

int algorithm_flags(std::string_view name) {
    if (name == "sha1") return 0;
    if (name == "sha256") return OATH_TOTP_HMAC_SHA256;
    if (name == "sha512") return OATH_TOTP_HMAC_SHA512;
    throw Error(Code::BadInput, "needs SHA1, SHA256 or SHA512 as `algorithm` in its otpauth URI.");
}

std::string without_grouping(std::string_view seed) {
    std::string digits;
    for (const auto character : characters(seed)) {
        if (!contains(" \t\r\n-+=\u00A0", character)) digits += character;
    }
    return digits;
}

std::string decode_seed(const std::string& seed) {
    char* bytes = nullptr;
    std::size_t length = 0;
    if (seed.size() < shortest_seed || oath_base32_decode(seed.data(), seed.size(), &bytes, &length) != OATH_OK) {
        throw Error(Code::BadInput,
                    "is not a seed for one-time codes. Give the key that the site shows beside its QR code ({} or more "
                    "letters and digits from 2 to 7), or the otpauth:// URI.",
                    shortest_seed);
    }
    const std::unique_ptr<char, decltype(&std::free)> owner(bytes, std::free);
    return {bytes, length};
}

}  // namespace

Totp Totp::parse(std::string_view text) {
    text = trim(text);
    Parameters parameters =
        scheme_of(text) == "otpauth" ? parameters_of(text) : Parameters{{"secret", ascii_lower(text)}};
    Totp totp;
    totp.seed_ = without_grouping(parameters["secret"]);
    totp.key_ = decode_seed(totp.seed_);
    if (parameters.contains("digits")) totp.digits_ = whole_number(parameters, "digits", 6, 8);
    if (parameters.contains("period")) totp.period_seconds_ = whole_number(parameters, "period", 1, 3600);
    if (parameters.contains("algorithm")) totp.algorithm_flags_ = algorithm_flags(parameters["algorithm"]);
    return totp;
}

std::string Totp::code_at(std::chrono::system_clock::time_point time) const {
    static const int initialised = oath_init();
    std::array<char, 16> code{};
    const int status = initialised != OATH_OK
                           ? initialised
                           : oath_totp_generate2(key_.data(), key_.size(), std::chrono::system_clock::to_time_t(time),
                                                 period_seconds_, 0, digits_, algorithm_flags_, code.data());
    if (status != OATH_OK) throw Error(Code::BadInput, "Cannot make a one-time code: {}.", oath_strerror(status));
    return code.data();
}

std::chrono::system_clock::time_point Totp::claim_code(const Progress& progress) const {
    const std::chrono::seconds length(period_seconds_);
    while (true) {
        const auto now = std::chrono::system_clock::now();
        const std::int64_t period = now.time_since_epoch() / length;
        std::int64_t claimed = *claimed_period_;
        if (period > claimed && claimed_period_->compare_exchange_strong(claimed, period)) return now;
        progress.pause(std::chrono::ceil<Duration>(length - now.time_since_epoch() % length));
    }
}

}  // namespace browser_agent
