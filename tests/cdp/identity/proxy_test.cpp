// The names under .test resolve nowhere, so only the proxy can reach them.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "base/net/url.h"
#include "tests/cdp/identity/proxy_server.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

const std::string proxy_password = "Zq7x@Kw p:Vm4t";

struct Proxied : Program {
    Proxied() {
        options["startUrl"] = "http://shop.test/";
        options["proxy"] = {{"server", proxy.url()}, {"username", "ann"}, {"password", proxy_password}};
    }

    // Opens a WebSocket to each host and returns those that were reached. The page says when all have closed.
    Words sockets_that_got_out(const Words& hosts) {
        const std::string path = "/" + random_hex(8);
        site.page("/", fmt::format(R"(<body><script>
const tried = (host) => new Promise((end) => (new WebSocket(`ws://${{host}}:{}{}/${{host}}`).onclose = end));
Promise.all({}.map(tried)).then(() => document.body.append("All tried"));
</script>)",
                                   port, path, to_text(hosts)));
        const Run ran = run({turn::wait_for("All tried")});
        CHECK_MESSAGE(ran.codes() == "ok", ran.messages);
        Words reached = hosts;
        std::erase_if(reached, [&](const std::string& host) { return site.visits(path + "/" + host).empty(); });
        return reached;
    }

    int port = Url::parse(site.url()).value().port;
    ProxyServer proxy{port, "ann:" + proxy_password};
};

}  // namespace

TEST_CASE("the proxy gets its password, and no site, command line, variable or output does") {
    for (const std::string browser : {"", "chromium"}) {
        INFO("browser: ", browser);
        Proxied program;
        program.environment.variables["BROWSER_AGENT_PROXY"] = to_text(program.options["proxy"]);
        program.options.erase("proxy");
        program.options["browserPath"] = browser;
        program.before_browser(R"({ echo "$@"; env; } >"$HOME/launch")");
        program.site.page("/", "Through the proxy, which quotes Basic " + to_base64("ann:" + proxy_password));
        program.site.file("/asks", {.status = 401, .headers = {{"WWW-Authenticate", "Basic realm=proxy"}}});
        const Run run = program.run({turn::navigate("http://shop.test/asks")}, {"--log-level", "debug"});

        CHECK_HOLDS(run.views.at(0).text, "Through the proxy");
        CHECK(run.codes() == "NAVIGATION_FAILED");
        REQUIRE(program.site.visits("/asks").size() == 1);
        CHECK_FALSE(program.site.visits("/asks")[0].headers.contains("authorization"));
        const std::string launch = read_file(program.home() / "launch");
        CHECK_HOLDS(launch, "--proxy-server=" + program.proxy.url());
        const std::string told = launch + run.output + run.messages + run.views[0].whole + program.written();
        CHECK_LACKS(told, "Zq7x");
        CHECK_LACKS(told, to_base64("ann:" + proxy_password));
    }
}

TEST_CASE_FIXTURE(Proxied, "a proxy that turns the login down ends the run after one try, and says so") {
    options["proxy"]["password"] = "Wrong-Vm4t";
    for (const char* start : {"http://shop.test/", "https://tunnel.test/"}) {
        INFO(start);
        options["startUrl"] = start;
        const Run refused = run();
        CHECK(refused.status == 3);
        CHECK_HOLDS(refused.messages, "refused the user name and password");
        CHECK(refused.views.empty());
    }
    CHECK(proxy.count("GET http://shop.test/ ") == 2);

    options["proxy"] = proxy.url();
    CHECK_HOLDS(run().messages, "asks for a user name and password");
}

TEST_CASE_FIXTURE(Proxied, "a SOCKS proxy looks the names up") {
    options["proxy"] = proxy.url("socks5");
    CHECK(run().last().shows("Front page"));
    CHECK(proxy.count("SOCKS shop.test") > 0);
}

TEST_CASE_FIXTURE(Proxied, "a prohibited host gets no WebSocket through the proxy") {
    const Words hosts{"shop.test", "ads.test", "ADS.test.", "www.ads.test", "localhost"};
    CHECK(sockets_that_got_out(hosts) == hosts);
    options["prohibitedDomains"] = Words{"*.ads.test", "localhost"};
    CHECK(sockets_that_got_out(hosts) == Words{"shop.test"});
    options["stealth"] = true;
    options["proxy"] = proxy.url("socks5");
    CHECK(sockets_that_got_out(hosts) == Words{"shop.test"});
}

TEST_CASE_FIXTURE(Proxied, "with restrictRequests, only an allowed host that bypasses the proxy gets a WebSocket") {
    options.update({{"allowedDomains", Words{"shop.test", "own.localhost"}}, {"restrictRequests", true}});
    const Words hosts{"shop.test", "ads.test", "own.localhost", "other.localhost"};
    CHECK(sockets_that_got_out(hosts) == Words{"own.localhost"});
    options["stealth"] = true;
    CHECK(sockets_that_got_out(hosts) == Words{"own.localhost"});
    CHECK(proxy.count("ads.test") == 0);
}

TEST_CASE_FIXTURE(Proxied, "a browser switch that contradicts the proxy is refused") {
    options["browserArgs"] = Words{"--no-proxy-server"};
    const Run refused = run();
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "--no-proxy-server");
}

}  // namespace browser_agent::testing
