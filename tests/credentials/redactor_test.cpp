#include "credentials/redaction/redactor.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <ctime>

#include "base/json.h"
#include "tests/config/dice.h"

namespace browser_agent {
namespace {

std::string redacted(std::string_view value, std::string_view text) {
    Redactor redactor;
    redactor.add("p", value);
    return redactor.redact(text);
}

std::string url_encoded(std::string_view text, Dice& dice) {
    std::string encoded;
    for (const auto character : characters(text)) {
        if (character != "%" && character != "+" && dice.toss()) {
            encoded += character == " " ? "+" : character;
            continue;
        }
        for (const unsigned char byte : character) {
            encoded += dice.toss() ? fmt::format("%{:02x}", byte) : fmt::format("%{:02X}", byte);
        }
    }
    return encoded;
}

std::string html_encoded(std::string_view text, Dice& dice) {
    std::string encoded;
    for (const auto character : characters(text)) {
        const auto code = static_cast<unsigned>(read_character(character, 0).character);
        if (character == "&" || character == "\"") {
            encoded += character == "&" ? "&amp;" : "&quot;";
        } else {
            encoded += dice.one_of({character, character, fmt::format("&#{};", code), fmt::format("&#x{:X};", code)});
        }
    }
    return encoded;
}

std::string json_encoded(std::string_view text, Dice& dice) {
    const std::string quoted = Json(text).dump(-1, ' ', dice.toss());
    return quoted.substr(1, quoted.size() - 2);
}

std::string spaced_out(std::string_view text, Dice& dice) {
    std::string spaced;
    for (const auto character : characters(text)) {
        if (!spaced.empty()) spaced += dice.one_of({"", "", " ", "\n", "\u200B", "\u00A0\t"});
        spaced += character;
    }
    return spaced;
}

TEST_CASE("redactor: a secret is found in each form") {
    for (const char* form :
         {"Tr0ub4dor &\"3é", "TR0UB4DOR &\"3É", "Tr0ub4dor+%26%223%C3%A9", "Tr0ub4dor%20&%223%e9",
          "Tr0ub4dor%2B%2526%25223%25c3%25a9", R"(Tr0ub4dor \u0026\"3\u00e9)", R"(Tr0ub4dor \x26\\\"3\u{e9})",
          "Tr0ub4dor&nbsp;&amp;&quot;3&eacute;", "Tr0ub4dor &amp;amp;&#34;3&#xE9;", "Tr0ub4dor%20&\\%223%C3%A9",
          "Tr0ub4dor &amp;\\&quot;3é", "T r\n0\u200Bub\u00AD4dor&\"3é", "VHIwdWI0ZG9yICYiM8Op",
          "VHIwdWI0ZG9yICYiM+k=", "VHIwdWI0\nZG9yICYiM%2Bk%3D", "VHIwdWI0ZG9yICYiM-k"}) {
        CHECK(redacted("Tr0ub4dor &\"3é", fmt::format("é <{}> z", form)) == "é <{{p}}> z");
    }
    const std::string near_misses = "Tr0ub4do, r0ub4dor Tr0ub-4dor 100% &amp; \\";
    CHECK(redacted("Tr0ub4dor", near_misses) == near_misses);
}

TEST_CASE("redactor: letter case is ignored beyond ASCII") {
    CHECK(redacted("пароль", "ПАРОЛЬ") == "{{p}}");
    CHECK(redacted("κωδικός", "ΚΩΔΙΚΌΣ") == "{{p}}");
    CHECK(redacted("straße", "STRASSE") == "{{p}}");
    CHECK(redacted("cafe\u0301s", "CAFÉS") == "{{p}}");
}

TEST_CASE("redactor: text that only looks like an escape hides nothing") {
    CHECK(redacted("41ab&c", "100%41ab%26c") == "100%{{p}}");
    CHECK(redacted("a%41&b", "a%41&amp;b") == "{{p}}");
    CHECK(redacted("name\\", R"("C:\name\\")") == R"("C:\{{p}}")");
    CHECK(redacted("caf\xE9s", "\xFF caf\xE9s\xF0") == "\xFF {{p}}\xF0");
}

TEST_CASE("redactor: a short secret counts only as a plain, whole token") {
    CHECK(redacted("2", "2 12 2nd (2) %32 Mg==") == "{{p}} 12 2nd ({{p}}) %32 Mg==");
    CHECK(redacted("abc", "abc ABC a b c abcd") == "{{p}} ABC a b c abcd");
    CHECK(redacted(" ", "a b") == "a b");
}

TEST_CASE("redactor: its own placeholders stay whole, and other braces hide nothing") {
    Redactor redactor;
    redactor.add("password", "word");
    redactor.add("pin", "pin");
    CHECK(redactor.redact("{{PassWord}} {{pin}} {{word}} pin") == "{{PassWord}} {{pin}} {{{{password}}}} {{pin}}");
}

TEST_CASE("redactor: overlapping secrets leave nothing of either") {
    Redactor redactor;
    redactor.add("a", "abcdef");
    redactor.add("b", "defghi");
    redactor.add("c", "bcde");
    CHECK(redactor.redact("abcdefghi bcde") == "{{a}}{{b}} {{c}}");
    CHECK(redactor.find("é abc def.") == std::vector<ByteRange>{{3, 10}});
}

TEST_CASE("redactor: a secret may straddle pieces") {
    Redactor redactor;
    redactor.add("p", "Tr0ub4dor");
    redactor.add("pin", "12");
    std::vector<std::string> texts{"is Tr0", "", "ub", "4dor, Tr0ub4dor or Tr0ub4", "dor", "12", "3"};
    std::vector<std::string*> pieces(texts.size());
    std::ranges::transform(texts, pieces.begin(), [](std::string& text) { return &text; });
    redactor.redact_across(pieces);
    CHECK(join(texts, "|") == "is {{p}}|||, {{p}} or {{p}}||{{pin}}|3");
}

TEST_CASE("redactor: any secret is found under any two encodings") {
    Dice dice(3);
    const std::vector encodings{url_encoded, html_encoded, json_encoded};
    for (int round = 0; round < 2000; ++round) {
        const std::string value = "a" + dice.text("ab41nuxÉж😀%&#;+\\\"'/<", 2, 10) + dice.one_of({"", " "}) + "z";
        std::string form = dice.below(4) == 0 ? spaced_out(value, dice) : value;
        for (auto layers = dice.below(3); layers > 0; --layers) form = encodings[dice.below(3)](form, dice);
        const std::string result = redacted(value, "[" + form + "]");
        INFO(value, " as ", form, " gave ", result);
        REQUIRE(result.starts_with("[{{p}}"));
        REQUIRE(result.find_first_of("azAZ") == std::string::npos);
    }
}

TEST_CASE("redactor: base64 is found wherever the secret lies in the data") {
    Dice dice(4);
    for (int round = 0; round < 500; ++round) {
        const std::string value = dice.text("abc?>~é€", 4, 20);
        const std::string before = dice.text("xyz", 0, 8);
        std::string data = to_base64(before + value + dice.text("xyz", 0, 8));
        if (dice.toss()) {
            std::ranges::replace(data, '+', '-');
            std::ranges::replace(data, '/', '_');
        }
        Redactor redactor;
        redactor.add("p", value);
        const auto ranges = redactor.find(data);
        INFO(value, " in ", data);
        REQUIRE(ranges.size() == 1);
        REQUIRE(ranges[0].begin * 6 < before.size() * 8 + 6);
        REQUIRE(ranges[0].end * 6 + 6 > (before.size() + value.size()) * 8);
    }
}

TEST_CASE("redactor: redacting twice changes nothing more") {
    Dice dice(5);
    for (int round = 0; round < 2000; ++round) {
        Redactor redactor;
        for (const char* name : {"a", "abab"}) redactor.add(name, dice.text("ab{}1 ", 1, 5));
        const std::string text = dice.text("aabb{}1 %+", 0, 30);
        const std::string once = redactor.redact(text);
        INFO(text);
        REQUIRE(redactor.redact(once) == once);
    }
}

TEST_CASE("redactor: text made to be slow takes linear time") {
    Redactor redactor;
    redactor.add("p", "aaaa%&\\b");
    const std::clock_t start = std::clock();
    for (const std::string_view unit : {"a", "a ", "+", "%", "%25", "&", "&amp;", "&x;", "\\", "{{"}) {
        std::string text = "aa";
        while (text.size() < 100'000) text += unit;
        CHECK(redactor.find(text).empty());
    }
    // A quadratic pass over even one of them would take minutes of the processor's time.
    CHECK((std::clock() - start) / CLOCKS_PER_SEC < 60);
}

}  // namespace
}  // namespace browser_agent
