#include <doctest/doctest.h>

#include "agent/dispatch/site_logins.h"
#include "tests/base/failure.h"
#include "tests/e2e/logins/persons_browser.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

const std::string password = "Zq7xKw:é Vm4tRb";
const std::string authorization = "Basic " + to_base64("ann:" + password);

struct Wiki : Program {
    Wiki() {
        site.route("/wiki", [](const Request& request) {
            const auto given = request.headers.find("authorization");
            if (given != request.headers.end() && given->second == authorization) {
                return Response{"Welcome, " + given->second};
            }
            return Response{.body = "Keep out", .status = 401, .headers = {{"WWW-Authenticate", "Basic realm=wiki"}}};
        });
        site.page("/", "<a href=/wiki>Wiki</a>");
        options["httpCredentials"] = {{"username", "ann"}, {"password", "{{wiki}}"}};
        options["secret"] = "wiki=env:WIKI@127.0.0.1";
        environment.variables["WIKI"] = password;
    }

    [[nodiscard]] long logins_sent() const {
        return std::ranges::count_if(site.visits("/wiki"),
                                     [](const Request& request) { return request.headers.contains("authorization"); });
    }
};

}  // namespace

TEST_CASE_FIXTURE(Wiki, "a login from the vault answers its own site's challenge, and no other's") {
    environment.variables["BROWSER_AGENT_VAULT_PASSPHRASE"] = "open sesame";
    REQUIRE(call({"secrets", "set", "wiki"}, password).status == 0);
    options["secret"] = "wiki=vault@127.0.0.1";
    site.redirect("/away", site.other("/wiki"));
    for (const char* flag : {"--no-stealth", "--stealth"}) {
        INFO(flag);
        const long earlier = logins_sent();
        const Run ran = run({turn::click("Wiki"), turn::navigate(site.url("/away"))}, {flag, "--log-level", "debug"});
        CHECK(ran.codes() == "ok NAVIGATION_FAILED");
        CHECK_HOLDS(ran.views.at(1).text, "Welcome");
        CHECK_HOLDS(ran.last().text, "httpCredentials has no login");
        CHECK(logins_sent() == earlier + 1);
        const std::string told = ran.views[1].whole + ran.output + ran.messages + written();
        CHECK_LACKS(told, "Zq7x");
        CHECK_LACKS(told, authorization);
    }
}

TEST_CASE_FIXTURE(Wiki, "a wrong password is tried once, and the model is told") {
    environment.variables["WIKI"] = "Wrong-Vm4t";
    const Run ran = run({turn::click("Wiki")});
    CHECK(ran.codes() == "NAVIGATION_FAILED");
    CHECK_HOLDS(ran.last().text, "refused the user name and password");
    CHECK(logins_sent() == 1);
}

TEST_CASE_FIXTURE(Wiki, "logins and emulation hold in our tab of a running browser, which grants no position") {
    const PersonsBrowser browser(site);
    site.page("/", R"(<body><script>navigator.permissions.query({ name: "geolocation" }).then(({ state }) => {
  hit([navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, state]);
  document.body.innerHTML = "<a href=/wiki>Wiki</a>";
})</script>)");
    options.update(
        {{"cdpUrl", browser.url()}, {"locale", "de-DE"}, {"timezone", "Asia/Tokyo"}, {"geolocation", "1,2"}});
    const Run ran = run({turn::wait_for("Wiki"), turn::click("Wiki")});
    CHECK_HOLDS(ran.last().text, "Welcome");
    CHECK(site.hits() == R"([["de-DE","Asia/Tokyo","prompt"]])");
    CHECK_HOLDS(ran.messages, "geolocation reaches only");
}

TEST_CASE("each site gets its own login, and none goes over plain http unasked") {
    const Secrets secrets({{"wiki", "one-value", {DomainPattern::parse("wiki.example")}},
                           {"shop", "two-value", {DomainPattern::parse("http*://shop.example")}}},
                          std::nullopt);
    Options options;
    options.http_credentials =
        Json::parse(R"([{"username": "ann", "password": "{{wiki}}"}, {"username": "bob", "password": "{{shop}}"}])");
    const SiteLogins logins = site_logins(options, secrets);
    CHECK(logins("https://wiki.example").value().password == "one-value");
    CHECK(logins("http://shop.example").value().username == "bob");
    CHECK_FALSE(logins("http://wiki.example").has_value());
    CHECK_FALSE(logins("https://wiki.example.org").has_value());
    CHECK_FAILS(site_logins(options, Secrets()), "{{wiki}}, which is no secret");
}

}  // namespace browser_agent::testing
