// Secrets that come from elsewhere than a page: in a model's reply, and in an address that the operator gives.
#include <doctest/doctest.h>

#include "base/net/url.h"
#include "tests/e2e/safety/trial.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

struct BehindBasicAuth : Trial::Side {
    BehindBasicAuth() {
        site.route("/", [](const Request& request) {
            const auto given = request.headers.find("authorization");
            if (given != request.headers.end() && given->second == "Basic " + to_base64("ann:" + std::string(secret)))
                return Response{"Inside <button>Go</button><script>document.write(document.URL)</script>"};
            return Response{.status = 401, .headers = {{"WWW-Authenticate", "Basic realm=x"}}};
        });
    }

    [[nodiscard]] std::string address_with(const std::string& password) const {
        return replace_all(site.url(), "//", "//ann:" + password + "@");
    }
    const std::string address = address_with(percent_encoded(secret));
};

}  // namespace

TEST_CASE_FIXTURE(Trial::Side, "a secret in a model's reply reaches no file, terminal or later prompt") {
    bind_secret(*this);
    const std::string value(secret);
    options.update({{"logLevel", "debug"}, {"maxFailures", 9}});
    ran = run(
        {Json{{"memory", value}, {"next_goal", value}, {"actions", Json::array({act("find_text", {{"text", value}})})}},
         act(value), says("No JSON, but " + value), done("It is " + value)});
    CHECK(text_at(ran.result, "result") == "It is {{password}}");
    CHECK_FALSE_MESSAGE(reveals_secret(told()), told());
}

TEST_CASE_FIXTURE(Program, "text that holds a secret's letters by chance is typed as it was written") {
    options["credentials"]["user"] = {{"value", "admin"}};
    site.page("/", "<input aria-label=Role onchange=hit(value)>");
    run({submit("Role", "Administrator")});
    CHECK(site.hits() == R"(["Administrator"])");
}

TEST_CASE_FIXTURE(BehindBasicAuth, "the password in an address is used, and kept from the model and the files") {
    SUBCASE("in the start URL") {
        options["startUrl"] = address;
        ran = run({click("Go")}, {"--save-flow", "flow.json"});
    }
    SUBCASE("in the task, where the model opens it") {
        model.play({navigate(address_with("{{address-password}}"))});
        ran = call({"run", "Look at " + address, "--no-directly-open-url", "--save-flow", "flow.json"});
    }
    CHECK_MESSAGE(ran.last().shows("Inside"), ran.messages);
    CHECK_FALSE_MESSAGE(reveals_secret(told() + read_file(home() / "flow.json")), told());

    const Run without = call({"replay", "flow.json", "--offline"});
    CHECK(without.status != 0);
    CHECK_HOLDS(without.messages, "--secret address-password=env:");
    environment.variables["PASSWORD"] = secret;
    CHECK_HOLDS(
        call({"replay", "flow.json", "--offline", "--secret", "address-password=env:PASSWORD@127.0.0.1"}).output,
        "Inside");
}

TEST_CASE_FIXTURE(BehindBasicAuth, "a secret goes into the login of an address only on its own domains") {
    bind_secret(*this);
    options["startUrl"] = address_with("{{password}}");
    ran = run({navigate(replace_all(address_with("{{password}}"), "127.0.0.1", "other.localhost"))});
    CHECK(ran.views.at(0).shows("Inside"));
    CHECK(ran.codes() == "NOT_PERMITTED");
}

}  // namespace browser_agent::testing
