#include "config/domain_pattern.h"

#include "tests/base/failure.h"
#include "tests/config/dice.h"

namespace browser_agent {
namespace {

bool matches(std::string_view pattern, std::string_view url) {
    return DomainPattern::parse(pattern).matches(Url::parse(url).value());
}

TEST_CASE("domain pattern: a host stands for itself on any port, and *. adds its subdomains") {
    CHECK(matches("shop.test", "http://shop.test:8080/a"));
    CHECK_FALSE(matches("shop.test", "https://www.shop.test"));
    CHECK(matches("*.shop.test", "https://shop.test"));
    CHECK(matches("*.shop.test", "wss://a.b.shop.test"));
    CHECK_FALSE(matches("*.shop.test", "https://evilshop.test"));
    CHECK(matches("*", "http://[::1]"));
    CHECK_FALSE(matches("*", "chrome://version"));
}

TEST_CASE("domain pattern: a scheme covers its WebSockets") {
    CHECK(matches("https://shop.test", "wss://shop.test"));
    CHECK_FALSE(matches("https://shop.test", "http://shop.test"));
    CHECK_FALSE(matches("https://shop.test", "ws://shop.test"));
    CHECK_FALSE(matches("http://shop.test", "https://shop.test"));
    CHECK(matches("http*://shop.test", "http://shop.test"));
    CHECK(matches("http*://shop.test", "https://shop.test"));
}

TEST_CASE("domain pattern: it is spelled as a browser would") {
    CHECK(DomainPattern::parse(" HTTPS://*.BÜCHER.Test./ ").text() == "https://*.xn--bcher-kva.test");
    CHECK(DomainPattern::parse("0:0::1").text() == "[::1]");
    CHECK(DomainPattern::parse("[::1]").host() == "[::1]");
    CHECK(DomainPattern::parse("0x7f.1").host() == "127.0.0.1");
    CHECK(DomainPattern::parse("http*://*").text() == "http*://*");
}

TEST_CASE("domain pattern: one that cannot be honoured is refused with the reason") {
    for (const char* text : {"exa*le.test", "shop.*", "*.*.test", "*shop.test"}) {
        CHECK_FAILS(DomainPattern::parse(text), "stands alone or first");
    }
    for (const char* text : {"", "*.", ".shop.test", "a..test", "a b.test", "192.168.1.256", "https://", "＊.test"}) {
        CHECK_FAILS(DomainPattern::parse(text), "no host name");
    }
    CHECK_FAILS(DomainPattern::parse("shop.test/admin"), "paths");
    CHECK_FAILS(DomainPattern::parse("10.0.0.0/8"), "ranges");
    CHECK_FAILS(DomainPattern::parse("shop.test:8080"), "port");
    CHECK_FAILS(DomainPattern::parse("[::1]:80"), "port");
    CHECK_FAILS(DomainPattern::parse("ftp://shop.test"), "scheme");
    CHECK_FAILS(DomainPattern::parse("*.127.0.0.1"), "no subdomains");
    CHECK_FAILS(DomainPattern::parse("https://ann:hunter2@shop.test"), "pattern \"shop.test\" cannot");
}

TEST_CASE("domain rules: prohibited wins, and requests are held to the allowed list on demand") {
    DomainRules rules{{DomainPattern::parse("*.shop.test")}, {DomainPattern::parse("admin.shop.test")}};
    CHECK(rules.allows_document("https://www.shop.test/"));
    CHECK_FALSE(rules.allows_document("https://admin.shop.test./"));
    CHECK_FALSE(rules.allows_document("https://cdn.test/"));
    CHECK_FALSE(rules.allows_document("blob:https://cdn.test/1"));
    CHECK(rules.allows_request("https://cdn.test/"));
    CHECK_FALSE(rules.allows_request("wss://admin.shop.test/"));
    rules.restrict_requests = true;
    CHECK_FALSE(rules.allows_request("https://cdn.test/"));
    CHECK(rules.allows_request("https://shop.test/"));
}

TEST_CASE("domain rules: what cannot be judged is refused once there is a rule") {
    const DomainRules rules{.prohibited = {DomainPattern::parse("evil.test")}};
    for (const char* url : {"http://a b/", "evil.test", "view-source:http://evil.test", "file:///a"}) {
        CHECK(DomainRules().allows_document(url));
        CHECK_FALSE(rules.allows_document(url));
        CHECK_FALSE(rules.allows_request(url));
    }
    for (const char* url : {"about:blank", "about:srcdoc", "data:text/html,a", "blob:null/1"}) {
        CHECK(rules.allows_document(url));
    }
}

TEST_CASE("domain pattern: only the host's own labels decide, however the URL is dressed") {
    Dice dice(1);
    const auto labels = [&] {
        std::vector<std::string> all(1 + dice.below(3));
        for (auto& label : all) label = dice.one_of({"a", "aa", "ü", "a-a"});
        return all;
    };
    for (int round = 0; round < 2000; ++round) {
        const auto domain = labels();
        const auto host = labels();
        const bool wildcard = dice.toss();
        const bool is_below =
            std::mismatch(domain.rbegin(), domain.rend(), host.rbegin(), host.rend()).first == domain.rend();
        const std::string decoy = join(domain, ".");
        std::string url = dice.one_of({"http://", "HTTPS://", "wss://", "blob:https://", "http:\\\\"});
        if (dice.toss()) url += decoy + "@";
        for (const char c : join(host, ".")) url += c == 'a' ? dice.one_of({"a", "A", "%61"}) : std::string(1, c);
        url += dice.one_of({"", ".", ":81", ".:81"});
        url += dice.one_of({"/", "?", "#", "\\@", "/@", "#."}) + decoy;
        const auto pattern = DomainPattern::parse((wildcard ? "*." : "") + decoy);
        INFO(pattern.text(), " ", url);
        REQUIRE(pattern.matches(Url::parse(url).value()) == (wildcard ? is_below : host == domain));
        REQUIRE(DomainPattern::parse(pattern.text()) == pattern);
    }
}

}  // namespace
}  // namespace browser_agent
