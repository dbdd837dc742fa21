#include "base/text.h"

#include <doctest/doctest.h>

namespace browser_agent {
namespace {

TEST_CASE("text: splitting trims the pieces and drops empty ones") {
    CHECK(join(split(" a, b ;;c,", ",;"), "|") == "a|b|c");
    CHECK(split(" \t", ",").empty());
    CHECK(trim("\r\n a b\t") == "a b");
    CHECK(ascii_lower("AZ@[É") == "az@[É");
}

TEST_CASE("text: cuts fall between characters") {
    CHECK(characters("aé€😀").size() == 4);
    CHECK(prefix_of("aé€", 2) == "a");
    CHECK(prefix_of("aé€", 5) == "aé");
    CHECK(shorten("aé€", 5) == "aé…");
    CHECK(shorten("aé€", 6) == "aé€");
}

TEST_CASE("text: what could steer a terminal is removed") {
    CHECK(printable("a\x1b[2J\r\x7f\u009b\u202e\u202cb\n\té") == "a[2Jb\n\té");
}

TEST_CASE("text: a number is the whole text, and finite") {
    CHECK(parse_number(" -1.5e2 ") == -150);
    for (const char* text : {"", "12px", "nan", "inf", "1e999", "0x10"}) CHECK_FALSE(parse_number(text));
}

TEST_CASE("text: the nearest word ignores letter case") {
    CHECK(nearest("MAXSTEP", {"maxCost", "maxSteps", "model"}) == "maxSteps");
    CHECK(nearest("word", {}).empty());
}

TEST_CASE("text: base64 carries any bytes") {
    const std::string bytes("\0\xff\xfe!", 4);
    CHECK(to_base64(bytes) == "AP/+IQ==");
    CHECK(from_base64("AP/+IQ==") == bytes);
    CHECK(from_base64("") == "");
    CHECK_FALSE(from_base64("AP/+I"));
    CHECK_FALSE(from_base64("AP!+"));
}

TEST_CASE("text: random digits have the length asked for and differ") {
    CHECK(random_hex(13).size() == 13);
    CHECK(random_hex(32) != random_hex(32));
}

TEST_CASE("text: a replacement is not searched again") {
    CHECK(replace_all("{a{", "{", "{{") == "{{a{{");
}

}  // namespace
}  // namespace browser_agent
