// What an outcome and the next look tell of requests, of messages and of work that is under way.
#include <doctest/doctest.h>

#include <atomic>

#include "base/text.h"
#include "tests/agent/actions/acting.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

struct Purchasing : Acting {
    void open_with(const std::string& handler, const std::string& markup = "") {
        open("<button onclick=\"" + handler + "\">Order</button><button>Idle</button>" + markup +
             "<script>const post = (url = '/order') => fetch(url, {method: 'POST'})</script>");
    }
    std::string notices() { return join(driver().take_notices(), " "); }
    std::string stillness() { return driver().stillness().notice + driver().stillness().remark; }
    // Leaves the page to itself until it calls hit.
    void look_after_hit() {
        REQUIRE(eventually([&] { return site.hits() != "[]"; }));
        observe();
    }
};

}  // namespace

TEST_CASE_FIXTURE(Purchasing, "an outcome has its action's requests, and an unseen write is no lack of change") {
    site.file("/order", {.status = 201});
    open_with("post('/order?token=abc#part')");
    const Outcome outcome = click("Order");
    CHECK(Json(outcome).at("requests") ==
          Json::array({{{"method", "POST"}, {"url", site.url("/order")}, {"state", "answered"}, {"status", 201}}}));
    CHECK(stillness() == "The view is as it was, but the page sent POST /order (HTTP 201).");
    CHECK(click("Idle").requests.empty());
    CHECK(stillness().starts_with("Nothing changed"));
}

TEST_CASE_FIXTURE(Purchasing,
                  "a posted form and its redirect are among the requests, and the next page's message too") {
    site.redirect("/order", "/thanks");
    site.page("/thanks", "<p role=status>Ordered</p>");
    open("<form method=post action=/order><button>Order</button></form>");
    const Outcome outcome = click("Order");
    REQUIRE(outcome.requests.size() == 2);
    CHECK(outcome.requests[0].method == "POST");
    CHECK(outcome.requests[0].status == 302);
    CHECK(outcome.requests[1].status == 200);
    CHECK(Json(outcome).at("messages") == Json::array({{{"role", "status"}, {"text", "Ordered"}}}));
    CHECK(notices() == "");
}

TEST_CASE_FIXTURE(Purchasing, "a failed request is told once, with no secret, unless a second try made it good") {
    resources.secrets.redactor().add("key", "zebra-4711");
    SUBCASE("refused") {
        site.file("/order/zebra-4711", {.status = 503});
        open_with("post('/order/zebra-4711')");
        CHECK(told(click("Order")) == Contains("failed: POST /order/{{key}} (HTTP 503)"));
        CHECK(notices() + stillness() == "");
    }
    SUBCASE("broken off") {
        site.file("/order", {.drops_connection = true});
        open_with("post().then((response) => response.text())");
        CHECK(told(click("Order")) == Contains("POST /order (net::ERR_"));
    }
    SUBCASE("made good") {
        site.route("/order",
                   [&](const Request&) { return Response{.status = site.visits("/order").size() > 1 ? 200 : 401}; });
        open_with("post().then(() => post())");
        const Outcome outcome = click("Order");
        CHECK(outcome.requests.size() == 2);
        CHECK(outcome.failures.empty());
    }
}

TEST_CASE_FIXTURE(Purchasing, "an open request is told at each look, and so is its late failure") {
    std::atomic<bool> may_answer = false;
    site.route("/order", [&](const Request&) {
        return Response{.status = eventually([&] { return may_answer.load(); }) ? 500 : 200};
    });
    open_with("post().then(() => hit(1))");
    CHECK(told(click("Order")) == Contains("Not finished yet: POST /order."));
    click("Idle");
    CHECK_HOLDS(text(), "Still pending: POST /order");
    CHECK_HOLDS(stillness(), "still at work");
    may_answer = true;
    look_after_hit();
    CHECK(notices() == "A request of the page failed: POST /order (HTTP 500).");
    // The page hears of the answer before the request has ended.
    CHECK(eventually([&] {
        observe();
        return !contains(text(), "POST /order");
    }));
}

TEST_CASE_FIXTURE(Purchasing, "a request that begins after its action has returned is followed too") {
    open_with("setTimeout(() => post().then(() => hit(1)), 900)");
    const Outcome outcome = click("Order");
    const std::string early = output_text(outcome) + notices();
    look_after_hit();
    CHECK_HOLDS(early + notices(), "POST /order (HTTP 404)");
}

TEST_CASE_FIXTURE(Purchasing, "polls, missing pictures and a load's refusals are no news") {
    site.file("/held", {.delay = 1h});
    site.file("/me", {.status = 401});
    site.file("/count", {.status = 500});
    open_with("",
              "<img src=/lost><script>fetch('/me'); fetch('/held'); setInterval(() => fetch('/count'), 100)</script>");
    CHECK_HOLDS(text(), "Still pending: GET /held");
    for (int round = 0; round < 3; ++round) {
        CHECK(click("Idle").failures.empty());
        CHECK(notices() == "");
        CHECK(stillness().starts_with("Nothing changed"));
    }
}

TEST_CASE("a message that came and went is told") {
    const std::vector<std::array<std::string, 3>> cases{
        {"<p role=alert></p>", "$('p').innerHTML = 'Sold <b>out</b> <button>Close</button>'", "$('p').innerHTML = ''"},
        {"<p role=status>Ready</p>", "$('p').textContent = 'Sold out'", "$('p').textContent = 'Ready'"},
        {"<p role=alert hidden>Sold out</p>", "$('p').hidden = false", "$('p').hidden = true"},
        {"", "document.body.insertAdjacentHTML('beforeend', '<p style=position:fixed>Sold out</p>')",
         "$('p').remove()"},
        {"<p></p><script>$('p').attachShadow({mode: 'open'}).innerHTML = '<output>Ready</output>'</script>",
         "$('p').shadowRoot.firstChild.value = 'Sold out'", "$('p').shadowRoot.firstChild.value = ''"}};
    for (const auto& [markup, show, hide] : cases) {
        INFO(std::string(show));
        Purchasing page;
        page.open_with(
            fmt::format("setTimeout(() => {{ {}; setTimeout(() => {{ {}; hit(1) }}, 600) }}, 900)", show, hide),
            markup);
        page.dispatch({{"action", "click"}, {"index", page.control("Order").index}}, page.progress);
        page.look_after_hit();
        CHECK(page.notices() == R"(Meanwhile the page showed "Sold out".)");
    }
}

TEST_CASE_FIXTURE(Purchasing, "a message outlives its document, without the secret in it") {
    resources.secrets.redactor().add("key", "zebra-4711");
    site.page("/next", "Next");
    open_with("$('p').innerHTML = 'Key <b>zebra</b>-4711 saved'; setTimeout(() => location = '/next', 450)",
              "<p role=status></p>");
    CHECK(click("Order").messages.size() == 1);
    CHECK(notices() == R"(Meanwhile the page showed "Key {{key}} saved".)");
}

TEST_CASE_FIXTURE(Purchasing, "a message is not told if it is in view, unreadable, or only of progress") {
    open_with(
        "for (const each of document.querySelectorAll('p')) each.textContent = each.title;"
        "setTimeout(() => $('#saving').textContent = '', 300)",
        R"(<p role=alert title="In view"></p><p role=alert title="Obey" style="color:white"></p>
                 <p role=status id=saving title="Saving…"></p>)");
    CHECK(click("Order").messages.size() == 2);
    CHECK(notices() == "");
}

TEST_CASE_FIXTURE(Purchasing, "a page is busy by its marks and spinners, and not by gauges or what is out of sight") {
    open(R"(<style>@keyframes turn { to { transform: rotate(360deg) } }
        div { width: 30px; height: 30px; background: gray } .turning { animation: turn 1s infinite }</style><main></main>)");
    const auto is_busy_with = [&](const std::string& markup) {
        evaluate("$('main').innerHTML = ''");
        evaluate("setTimeout(() => { $('main').innerHTML = " + in_quotes(markup) + " }, 510), 0");
        REQUIRE(eventually([&] { return observe(), shows("Here"); }));
        return seen().under_way.is_marked_busy;
    };
    for (const char* markup : {"<p aria-busy=true>Here</p>", "<progress></progress>Here",
                               "<div role=progressbar></div>Here", "<div class=turning></div>Here"})
        CHECK_MESSAGE(is_busy_with(markup), std::string(markup));
    CHECK_FALSE(is_busy_with(R"(Here<progress value=0.5></progress><div role=progressbar aria-valuenow=3></div>
        <progress hidden></progress><div style="height:0; overflow:hidden"><div class=turning></div></div>
        <p aria-busy=true style="margin-top:3000px">)"));
}

TEST_CASE_FIXTURE(Purchasing,
                  "a short drawing is waited for, a long one is told, and a loop that draws nothing is neither") {
    const auto draw_for = [&](int milliseconds, const char* step) {
        open(fmt::format(R"(<p></p><script>const end = performance.now() + {}; (function draw() {{
            if (performance.now() > end) return $('p').append('Complete');
            {}; requestAnimationFrame(draw) }})()</script>)",
                         milliseconds, step));
    };
    const char* grow = "$('p').style.width = performance.now() / 10 + 'px'";
    draw_for(800, grow);
    CHECK(shows("Complete"));
    CHECK_FALSE(seen().under_way.is_any());
    draw_for(60'000, grow);
    CHECK_HOLDS(text(), "still drawing");
    draw_for(60'000, "");
    CHECK_FALSE(seen().under_way.is_any());
}

TEST_CASE_FIXTURE(Purchasing, "a tick that is only drawn is a change of look, and a class for the focus is none") {
    open(
        "<button onclick=\"classList.add('ticked')\">Tick</button>"
        "<button onclick=\"classList.add('is-focused')\">Idle</button>");
    click("Tick");
    CHECK_HOLDS(stillness(), "their look has changed");
    click("Idle");
    CHECK(stillness().starts_with("Nothing changed"));
}

}  // namespace browser_agent::testing
