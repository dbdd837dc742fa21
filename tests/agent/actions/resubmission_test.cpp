#include <algorithm>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {
namespace {

struct Paying : Acting {
    void pay(const Response& answer) {
        site.page("/next", "Further");
        site.file("/pay", answer);
        open("<form method=post action=/pay><input type=hidden name=sum value=90><button>Pay</button></form>");
        click("Pay");
    }
    [[nodiscard]] auto posts() const { return std::ranges::count(site.visits("/pay"), "POST", &Request::method); }
};

}  // namespace

TEST_CASE_FIXTURE(Paying, "reload asks before it posts a form again") {
    SUBCASE("after an error") {
        pay({.body = "Gateway timeout", .status = 504});
    }
    SUBCASE("after a move to an anchor") {
        pay({"Paid<script>location.hash = 'top'</script>"});
    }
    SUBCASE("after the connection dropped") {
        pay({.drops_connection = true});
    }
    const auto before = posts();
    CHECK(told(perform("reload")) == Contains("Not reloaded"));
    CHECK(shows("sends its form again"));
    CHECK(code_of(perform("dialog", {{"accept", false}})) == "ok");
    perform("reload");
    perform("reload");
    CHECK(posts() == before);
    site.page("/pay", "Paid again");
    CHECK(code_of(perform("dialog", {{"accept", true}})) == "ok");
    CHECK(shows("Paid again"));
    CHECK(posts() == before + 1);
    CHECK(site.visits("/pay").back().body == "sum=90");
}

TEST_CASE_FIXTURE(Paying, "reload does not ask where the page no longer holds the form") {
    SUBCASE("after a redirect") {
        pay({.status = 303, .headers = {{"Location", "/next"}}});
    }
    SUBCASE("after the page replaced its history entry") {
        pay({"<script>history.replaceState(1, '')</script>Paid"});
    }
    CHECK(told(perform("reload")) == Contains("Now on"));
    CHECK(posts() == 1);
}

TEST_CASE_FIXTURE(Paying, "going back to a posted page that was not kept asks before it posts") {
    pay({.body = "<a href=/next>On</a>", .headers = {{"Cache-Control", "no-store"}}});
    click("On");
    CHECK(told(perform("back")) == Contains("dialog"));
    CHECK(posts() == 1);
    perform("dialog", {{"accept", true}});
    CHECK(controls("On").size() == 1);
    CHECK(posts() == 2);
}

}  // namespace browser_agent::testing
