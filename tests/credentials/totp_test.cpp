#include "credentials/totp.h"

#include "tests/base/failure.h"

namespace browser_agent {
namespace {

// The keys and codes are those of RFC 6238, appendix B.
constexpr std::string_view seed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

std::string code(std::string_view text, std::time_t seconds) {
    return Totp::parse(text).code_at(std::chrono::system_clock::from_time_t(seconds));
}

std::string uri(std::string_view rest) {
    return fmt::format("otpauth://totp/Shop:ann?issuer=Shop&secret={}{}", seed, rest);
}

TEST_CASE("totp: a seed is read as sites print it") {
    CHECK(code(seed, 59) == "287082");
    CHECK(code("gezd gnbv gy3t qojq-gezd gnbv gy3t qojq\n", 1111111109) == "081804");
}

TEST_CASE("totp: a URI sets the digits, period and algorithm") {
    CHECK(code(uri("&digits=8"), 59) == "94287082");
    CHECK(code(uri("&period=60"), 119) == "287082");
    CHECK(code(uri("GEZDGNBVGY3TQOJQGEZA%3D%3D%3D%3D&algorithm=SHA256&digits=8"), 59) == "46119246");
    CHECK(code(uri(fmt::format("{0}{0}GEZDGNA&algorithm=SHA512&digits=8", seed)), 59) == "90693936");
}

TEST_CASE("totp: what is no seed is refused") {
    for (const char* text : {"", "234567", "0189 0189 0189 0189", "otpauth://totp/Shop"}) {
        CHECK_FAILS(Totp::parse(text), "not a seed");
    }
    CHECK_FAILS(Totp::parse(fmt::format("otpauth://hotp/a?secret={}", seed)), "another kind");
    CHECK_FAILS(Totp::parse(uri("&digits=99")), "digits");
    CHECK_FAILS(Totp::parse(uri("&period=0")), "period");
    CHECK_FAILS(Totp::parse(uri("&algorithm=MD5")), "algorithm");
}

}  // namespace
}  // namespace browser_agent
