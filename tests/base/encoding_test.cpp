#include "base/text/encoding.h"

#include "tests/base/failure.h"
#include "tests/config/dice.h"

namespace browser_agent {
namespace {

using namespace std::string_literals;

TEST_CASE("encoding: a byte order mark decides, and else the name") {
    for (const std::string& saved : {"\xEF\xBB\xBFЧ"s, "\xFF\xFE\x27\x04"s, "\xFE\xFF\x04\x27"s,
                                     "\xFF\xFE\0\0\x27\x04\0\0"s, "\0\0\xFE\xFF\0\0\x04\x27"s, "\xD7"s})
        CHECK(decode_text(saved, "file", "windows-1251") == "Ч");
    CHECK(decode_text("\x93\x8C\x8B\x9E\\~", "file", "cp932") == "東京\\~");
    CHECK(decode_text("", "file").empty());
}

TEST_CASE("encoding: a last letter that could take an accent is not lost") {
    CHECK(decode_text("Hanoi", "file", "windows-1258") == "Hanoi");
}

TEST_CASE("encoding: a name that would guess or drop bytes is refused") {
    for (const char* name : {"", "klingon", "UTF-8//IGNORE"})
        CHECK_FAILS(decode_text("Tea", "file", name), "There is no encoding");
}

TEST_CASE("encoding: UTF-8 stays as it is, and the first fault in it is named by its line") {
    Dice dice(14);
    const std::vector<std::string> faults{"\xE9", "\xC3", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\0"s};
    for (int round = 0; round < 200; ++round) {
        const std::size_t line = 1 + dice.below(5);
        std::string text;
        for (std::size_t above = 1; above < line; ++above)
            text += dice.text("aé東😀 ", 1, 3000) + dice.one_of({"\n", "\r\n", "\r"});
        text += dice.text("aé", 0, 3);
        CHECK(decode_text(text, "file") == text);
        CHECK_FAILS(decode_text(text + faults[dice.below(faults.size())] + dice.one_of({"", "\n\xFF"}), "file"),
                    fmt::format("file:{}: this line is not UTF-8 text", line));
    }
}

}  // namespace
}  // namespace browser_agent
