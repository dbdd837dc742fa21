#include "base/net/url.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace browser_agent {
namespace {

std::string parsed(std::string_view text) {
    const auto url = Url::parse(text);
    return url ? fmt::format("{} {} {}", url->scheme, url->host, url->port) : "nothing";
}

TEST_CASE("url: the scheme, host and port are normalised") {
    CHECK(parsed("HTTPS://WWW.Example.TEST./a b?c=|#d") == "https www.example.test 443");
    CHECK(parsed("http://example.test:8080") == "http example.test 8080");
    CHECK(parsed("http://example.test:/") == "http example.test 80");
    CHECK(parsed("ws://example.test") == "ws example.test 80");
    CHECK(parsed("wss://example.test") == "wss example.test 443");
    CHECK(parsed("redis://example.test") == "redis example.test 0");
    CHECK(parsed("blob:https://example.test:444/1f0c") == "https example.test 444");
}

TEST_CASE("url: international names become punycode") {
    CHECK(parsed("https://BÜCHER.test/") == "https xn--bcher-kva.test 443");
    CHECK(parsed("https://b%C3%BCcher.test/") == "https xn--bcher-kva.test 443");
    CHECK(parsed("https://faß.test/") == "https xn--fa-hia.test 443");
    CHECK(parsed("https://ｅxample。test。/") == "https example.test 443");
}

TEST_CASE("url: every spelling of an address gives the same host") {
    for (const char* host : {"127.1", "127.1.", "0x7f.0.0.1", "2130706433", "0177.0.0.1", "１２７.0.0.1", "%31%32%37.1",
                             "[::ffff:7f00:1]"}) {
        CHECK_MESSAGE(parsed(fmt::format("http://{}/", host)) == "http 127.0.0.1 80", std::string(host));
    }
    CHECK(parsed("http://[0:0:0:0:0:0:0:1]:81/") == "http [::1] 81");
    CHECK(is_ip_address("[::1]"));
    CHECK(is_ip_address("127.0.0.1"));
    CHECK_FALSE(is_ip_address("127.0.0.1.test"));
}

TEST_CASE("url: the host is the one that a browser would visit") {
    for (const char* url : {"http://good.test@evil.test/", "http://a@good.test:1@evil.test", "http:evil.test",
                            "http://evil.test\\@good.test/", "http://evil.test#@good.test/", "http:\\\\/evil.test",
                            "http://evil.test?@good.test/", " \x01ht\ttp://ev\nil.test "}) {
        CHECK_MESSAGE(parsed(url) == "http evil.test 80", std::string(url));
    }
}

TEST_CASE("url: text without a usable host does not parse") {
    for (const char* url :
         {"", "example.test", "about:blank", "data:text/html,//a", "file:///etc/hosts", "blob:null/1", "http://",
          "http://.", "http://a b/", "http://a:99999/", "http://[::1", "http://a%2Fb/", "http://a.test／.b.test/"}) {
        CHECK_MESSAGE(parsed(url) == "nothing", std::string(url));
    }
    CHECK(parsed(std::string("http://a.test") + '\0' + ".b.test") == "nothing");
    CHECK(scheme_of(" Java\nScript:1") == "javascript");
    CHECK(scheme_of("/path:1").empty());
}

TEST_CASE("url: an origin names its port unless that is the scheme's own") {
    CHECK(Url::parse("HTTPS://user@Example.test:443/path")->origin() == "https://example.test");
    CHECK(Url::parse("wss://example.test")->origin() == "wss://example.test");
    CHECK(Url::parse("http://[::1]:443")->origin() == "http://[::1]:443");
}

TEST_CASE("url: a name that only starts like a loopback host is none") {
    for (const char* host : {"127.0.0.2", "[::1]", "localhost", "app.localhost"}) CHECK(is_loopback(host));
    for (const char* host : {"127.0.0.1.test", "localhost.test", "notlocalhost"}) CHECK_FALSE(is_loopback(host));
}

TEST_CASE("url: local addresses end at the edges of their ranges") {
    const auto is_local_in = [](const char* host) {
        return is_local(Url::parse(fmt::format("http://{}/", host)).value().host);
    };
    for (const char* host :
         {"localhost.", "a.b.localhost", "0", "0x7f.1", "10.255.255.255", "100.64.0.0", "169.254.0.1", "172.16.0.0",
          "172.31.255.255", "192.168.0.1", "[::]", "[::1]", "[::ffff:10.0.0.1]", "[fc00::]", "[fdff::1]", "[fe80::1]"})
        CHECK_MESSAGE(is_local_in(host), std::string(host));
    for (const char* host : {"localhost.test", "10.test", "9.255.255.255", "11.0.0.0", "100.128.0.0", "172.15.255.255",
                             "172.32.0.0", "192.169.0.0", "[2001:db8::1]", "[::ffff:192.0.2.1]"})
        CHECK_FALSE_MESSAGE(is_local_in(host), std::string(host));
}

}  // namespace
}  // namespace browser_agent
