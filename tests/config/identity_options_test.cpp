#include <doctest/doctest.h>

#include "config/readers/readers.h"
#include "tests/base/failure.h"
#include "tests/config/dice.h"
#include "tests/config/user_setup.h"

namespace browser_agent {

using option_readers::read_proxy;

TEST_CASE_FIXTURE(UserSetup, "identity: the keys of stealth are options of their own too, which win") {
    environment.variables["BROWSER_AGENT_IGNORE_HTTPS_ERRORS"] = "1";
    sources.flags["locale"] = "zh_hant_tw.UTF-8";
    const Options options = load_file(R"({"browserArgs": ["--one"], "stealth": {"locale": "de-DE", "args": ["--two"],
        "timezone": "Europe/Berlin", "geolocation": {"latitude": 59.9, "longitude": 10.7}}})");
    CHECK(options.identity.stealth);
    CHECK(options.identity.ignore_https_errors);
    CHECK(options.identity.locale == "zh-Hant-TW");
    CHECK(options.identity.timezone == "Europe/Berlin");
    CHECK(options.identity.geolocation.value().longitude == 10.7);
    CHECK(join(options.browser_args, " ") == "--one --two");
    CHECK_FALSE(load_file(R"({"locale": "de"})").identity.stealth);
}

TEST_CASE_FIXTURE(UserSetup, "identity: a switch that is turned on keeps the details that a file gives it") {
    environment.variables["BROWSER_AGENT_STEALTH"] = "1";
    sources.flags = {{"humanize", "true"}, {"recordVideo", "true"}};
    const Options options = load_file(R"({"stealth": {"proxy": "ann:secret@127.0.0.1:3128"},
        "humanize": {"mouseMovement": false}, "recordVideo": "films"})");
    CHECK(options.identity.proxy.has_value());
    CHECK_FALSE(options.humanize.value().mouse_movement);
    CHECK(options.video.folder == "films");

    environment.variables["BROWSER_AGENT_STEALTH"] = "0";
    CHECK_FALSE(load().identity.proxy.has_value());
    sources.flags = {{"stealth", "true"}, {"recordVideo", "others"}};
    CHECK(load().identity.proxy.has_value());
    CHECK(load().video.folder == "others");
}

TEST_CASE_FIXTURE(UserSetup, "identity: a bad value is named, with what would do") {
    CHECK_FAILS(load_file(R"({"stealth": {"timeZone": "UTC"}})"), R"(Did you mean "timezone")");
    CHECK_FAILS(load_file(R"({"stealth": {"locale": "de-DE,de;q=0.9"}})"), "stealth locale must be one language tag");
    CHECK_FAILS(load_file(R"({"geolocation": "91,0"})"), "latitude must be a number from -90 to 90");
    CHECK_FAILS(load_file(R"({"deviceScaleFactor": 0})"), "from 0.5 to 4");
    CHECK_FAILS(load_file(R"({"userAgent": "a\r\nCookie: b"})"), "one line");
    CHECK_FAILS(load_file(R"({"timezone": "Berlin"})"), R"(Did you mean "Europe/Berlin")");
    CHECK_FAILS(load_file(R"({"proxy": "socks5://ann:secret@host"})"), "cannot give to a SOCKS proxy");
    CHECK_FAILS(load_file(R"({"proxy": "ftp://host"})"), "socks5://");
    CHECK_FAILS(load_file(R"({"httpCredentials": {"username": "ann", "password": "plain"}})"), "placeholder");
}

TEST_CASE_FIXTURE(UserSetup, "identity: a proxy's password is taken from a variable but not from a flag") {
    environment.variables["BROWSER_AGENT_PROXY"] = "ann:p%40ss@Proxy.example:3128";
    const Proxy proxy = load().identity.proxy.value();
    CHECK(proxy.server == "http://proxy.example:3128");
    CHECK(proxy.password == "p@ss");
    sources.flags = {{"proxy", "ann:p%40ss@proxy.example"}};
    CHECK_FAILS(load(), "--proxy takes no password");
    sources.flags = {{"stealth", R"({"proxy": "ann:p%40ss@proxy.example"})"}};
    CHECK_FAILS(load(), "--stealth takes no password");
}

TEST_CASE("identity: a proxy is read as other programs spell it") {
    CHECK(read_proxy("SOCKS5H://[::1]").server == "socks5://[::1]:1080");
    CHECK(read_proxy("https://proxy.example/").server == "https://proxy.example:443");
    CHECK(join(read_proxy({{"server", "host:8080"}, {"bypass", ".corp.example, wiki"}}).bypass, " ") ==
          "*.corp.example wiki");
}

TEST_CASE("identity: no password gets into a proxy's address or an error") {
    Dice dice(6);
    for (int round = 0; round < 500; ++round) {
        const std::string text = dice.one_of({"", "http://", "socks5://", "x://"}) +
                                 "ann:" + dice.text(":/@%#?;= é", 0, 4) + "Zq7x" + dice.text(":/@%#?;= é", 0, 4) + "@" +
                                 dice.one_of({"host", "host:1", "host:x", ""});
        std::string shown;
        const std::string failure = failure_of([&] { return shown = read_proxy(text).server; });
        CHECK_FALSE_MESSAGE(contains(ascii_lower(shown + failure), "zq7x"), text);
    }
}

}  // namespace browser_agent
