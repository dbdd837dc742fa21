#include <doctest/doctest.h>

#include <random>

#include "base/error.h"
#include "cdp/storage/storage_state.h"
#include "config/load_options.h"
#include "tests/base/failure.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

std::vector<Cookie> cookies_in(std::string_view text) {
    return StorageState::parse(text, "file").cookies;
}

std::string fault_in(std::string_view text) {
    try {
        std::ignore = cookies_in(text);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

TEST_CASE("cookie files: each format gives the same cookie") {
    const std::vector<Cookie> expected{
        {.name = "sid", .value = "a b", .domain = ".shop.test", .expires = 2e9, .http_only = true, .secure = true}};
    for (const char* text :
         {"# Netscape HTTP Cookie File\n#HttpOnly_.shop.test\tTRUE\t/\tTRUE\t2000000000\tsid\ta b\n",
          "\r\n#HttpOnly_Shop.Test\ttrue\t/\tTrue\t2000000000\tsid\ta b\r\n\r\n",
          "# Saved on an old Mac\r  #HttpOnly_.shop.test    TRUE  /  TRUE  2000000000  sid   a b\r",
          R"([{"name":"sid","value":"a b","domain":"shop.test","hostOnly":false,"expirationDate":2e9,
                 "httpOnly":true,"secure":true,"sameSite":null}])",
          R"([{"name":"sid","value":"a b","domain":".shop.test","expiry":2e12,"httpOnly":true,"secure":true}])",
          R"({"cookies":[{"name":"sid","value":"a b","domain":".shop.test","path":"/","expires":2e9,
                 "httpOnly":true,"secure":true}]})"}) {
        CAPTURE(text);
        CHECK(cookies_in(text) == expected);
    }
}

TEST_CASE("cookie files: empty values, hosts without subdomains and cookies without an end are kept as such") {
    const std::vector<Cookie> expected{{.name = "flag", .domain = "shop.test"}};
    CHECK(cookies_in("shop.test\tFALSE\t/\tFALSE\t0\tflag\t") == expected);
    CHECK(cookies_in("shop.test\tFALSE\t/\tFALSE\t\tflag") == expected);
    CHECK(cookies_in(R"([{"name":"flag","value":"","url":"http://shop.test/","expires":-1}])") == expected);
    CHECK(cookies_in(".127.0.0.1\tTRUE\t/\tFALSE\t0\ta\tb").at(0).domain == "127.0.0.1");
    CHECK(cookies_in("::1\tFALSE\t/\tFALSE\t0\ta\tb").at(0).domain == "[::1]");
}

TEST_CASE("cookie files: they and the configuration that names them are refused in another encoding than UTF-8") {
    const Program program;
    OptionSources sources;
    const auto load = [&] { return load_storage_state(load_options(gather_settings(sources, program.environment))); };
    program.write("café.txt", "# Cookies\r\nshop.test\tFALSE\t/\tFALSE\t0\tdrink\tth\xE9\r\n");
    sources.file = program.write("config.json", R"({"storageState": ")" + program.home().string() + "/caf\xE9.txt\"}");
    CHECK_FAILS(load(), "config.json:1: this line is not UTF-8 text. Save the file as UTF-8.");
    program.write("config.json", R"({"storageState": ")" + program.home().string() + "/café.txt\"}");
    CHECK_FAILS(load(), "café.txt:2: this line is not UTF-8 text.");
}

TEST_CASE("cookie files: a fault is named by its place, without the value") {
    for (const auto& [text, fault] : std::vector<std::pair<std::string, std::string>>{
             {" \n", "file is empty"},
             {"# Cookies\n\nsid=secret", "file:3: the cookie needs seven fields"},
             {R"({"cookies": [{"name": "a", "value": "secret)", "file is not valid JSON"},
             {R"({"model": "secret"})", "file is no storage state"},
             {R"({"cookies": {}})", R"(file needs "cookies" as a list)"},
             {R"([{"name":"a","value":"secret"}])", "file: cookie 1 has no valid domain"},
             {R"([{"name":"a","value":"secret","domain":"a.test","expires":"soon"}])", "no number of seconds"},
             {R"({"origins":[{"origin":"shop"}]})", R"(file: origin 1 needs an "origin")"},
             {R"({"origins":[{"origin":"http://a.test","localStorage":[{"name":"a"}]}]})", "item of localStorage"},
             {R"({"origins":[{"origin":"http://a.test","indexedDB":[{"name":"a"}]}]})", "damaged database"}}) {
        CHECK_HOLDS(fault_in(text), fault);
        CHECK_LACKS(fault_in(text), "secret");
    }
}

TEST_CASE("cookie files: a mangled file is refused as bad input, or reads the same once it is saved") {
    const std::vector<std::string> samples{
        "#HttpOnly_.shop.test\tTRUE\t/a\tTRUE\t2000000000\tsid\tv\nshop.test\tFALSE\t/\tFALSE\t0\tb\t\n",
        R"({"cookies":[{"name":"a","value":"b","domain":"c.test","expires":5,"partitionKey":"https://d.test"}],
        "origins":[{"origin":"https://c.test:8","localStorage":[{"name":"k","value":"v"}],
        "indexedDB":[{"name":"d","version":1,"stores":[{"name":"s","records":[],"indexes":[]}]}]}]})"};
    constexpr std::string_view letters = "\t\n \"{}[]:,.#0a-";
    std::mt19937 dice(6);  // NOLINT(*-msc*)
    int readable = 0;
    for (int round = 0; round < 1000; ++round) {
        std::string text = samples[round % 2];
        text.replace(dice() % text.size(), dice() % 3, dice() % 2, letters[dice() % letters.size()]);
        CAPTURE(text);
        if (const std::string fault = fault_in(text); !fault.empty()) {
            REQUIRE(fault.starts_with("file"));
            continue;
        }
        const std::string saved = StorageState::parse(text, "file").text();
        REQUIRE(StorageState::parse(saved, "file").text() == saved);
        ++readable;
    }
    CHECK(readable > 100);
}

}  // namespace
}  // namespace browser_agent::testing
