// Content that comes late, and by other ways than a plain answer.
#include <doctest/doctest.h>

#include "tests/agent/actions/acting.h"
#include "tests/cdp/raw_server.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

constexpr Duration lateness = 1200ms;

std::string button_that(const std::string& handler, const std::string& script = "") {
    return R"html(<button onclick=")html" + handler + R"html(">Go</button><p></p><script>
        const show = (text) => $("p").append(text);
        const load = (url, options) => fetch(url, options).then((response) => response.text()).then(show);)html" +
           script + "</script>";
}

}  // namespace

TEST_CASE("a body that comes after its headers is waited for") {
    const std::vector<std::array<const char*, 3>> cases{
        {"Content-Length: 7", "", "Arrived"},
        {"Content-Length: 7", "Arr", "ived"},
        {"Transfer-Encoding: chunked", "3\r\nArr\r\n", "4\r\nived\r\n0\r\n\r\n"}};
    for (const auto& parts : cases) {
        INFO(std::string(parts[0]), std::string(parts[1]));
        const RawServer server([&](const RawPeer& peer) {
            peer.write_head(parts[0]);
            peer.write(parts[1]);
            peer.pause(lateness);
            peer.write(parts[2]);
        });
        Browsing browsing;
        browsing.open(button_that("load('" + server.url() + "')"));
        browsing.click("Go");
        CHECK(browsing.shows("Arrived"));
    }
}

TEST_CASE_FIXTURE(Browsing, "an answer whose body the page does not read is not left pending") {
    const RawServer server([](const RawPeer& peer) {
        peer.write_head("Transfer-Encoding: chunked");
        peer.write("2\r\nok\r\n0\r\n\r\n");
    });
    site.file("/sized", {.body = "ok"});
    open(button_that("fetch('/sized'); fetch('" + server.url() + "')"));
    const Outcome outcome = click("Go");
    CHECK(outcome.requests.size() == 2);
    CHECK(outcome.open.empty());
    CHECK_FALSE(seen().under_way.is_any());
}

TEST_CASE("half a document is called incomplete") {
    for (const auto& [pause, state] :
         {std::pair{Duration(1h), DocumentState::Loading}, {200ms, DocumentState::CutOff}}) {
        const RawServer server([pause = pause](const RawPeer& peer) {
            peer.write_head("Content-Type: text/html; charset=utf-8\r\nContent-Length: 9000");
            peer.write("<p>First row</p>" + std::string(2000, ' '));
            peer.pause(pause);
        });
        Browsing browsing;
        browsing.go_to(server.url());
        CHECK(browsing.seen().under_way.traffic.document == state);
        CHECK_HOLDS(browsing.text(), "incomplete");
        browsing.open("Whole");
        CHECK_LACKS(browsing.text(), "incomplete");
    }
}

TEST_CASE_FIXTURE(Browsing, "a WebSocket's first message is waited for, and so is its answer to an action") {
    const RawServer server([](const RawPeer& peer) {
        peer.accept_websocket();
        peer.pause(lateness);
        peer.write_message("Welcome");
        std::ignore = peer.read();
        peer.pause(lateness);
        peer.write_message("Arrived");
        peer.pause(1h);
    });
    open(button_that("socket.send('rows')", "const socket = new WebSocket('" + server.url("ws") +
                                                "'); socket.onmessage = ({data}) => show(data)"));
    CHECK(shows("Welcome"));
    CHECK(click("Go").open.empty());
    CHECK(shows("Arrived"));
    CHECK(click("Go").open.size() == 1);
    CHECK_HOLDS(text(), "Still pending: a WebSocket message");
    // By now it is known to go unanswered.
    CHECK(click("Go").open.empty());
    CHECK_FALSE(seen().under_way.is_any());
}

TEST_CASE_FIXTURE(Browsing, "a question to an endpoint that is also polled is waited for") {
    site.route("/api", [](const Request& request) {
        return request.body == "rows" ? Response{.body = "Arrived", .delay = lateness} : Response{};
    });
    open(button_that("setTimeout(ask, 200, 'rows')",
                     "const ask = (body) => load('/api', {method: 'POST', body});"
                     "setInterval(ask, 200, 'count')"));
    REQUIRE(eventually([&] { return site.visits("/api").size() > 5; }));
    click("Go");
    CHECK(shows("Arrived"));
}

TEST_CASE_FIXTURE(Browsing, "another site's API is waited for, and its analytics is neither awaited nor told of") {
    site.file("/rows", {.body = "Arrived", .headers = {{"Access-Control-Allow-Origin", "*"}}, .delay = lateness});
    for (const char* path : {"/opaque", "/v1/collect", "/ping"}) site.file(path, {.delay = 1h});
    open(
        button_that("fetch(other + 'opaque', {mode: 'no-cors'}); fetch(other + 'v1/collect', {method: 'POST'});"
                    "navigator.sendBeacon(other + 'ping'); load(other + 'rows')",
                    "const other = '" + site.other() + "'"));
    const Outcome outcome = click("Go");
    CHECK(shows("Arrived"));
    REQUIRE(outcome.requests.size() == 1);
    CHECK(outcome.requests[0].url == site.other("/rows"));
    CHECK_FALSE(seen().under_way.is_any());
}

TEST_CASE_FIXTURE(Browsing, "a spinner that an action raises is waited for") {
    open(button_that("$('p').ariaBusy = true; setTimeout(() => { $('p').ariaBusy = false; show('Arrived') }, 1200)"));
    click("Go");
    CHECK(shows("Arrived"));
    CHECK_FALSE(seen().under_way.is_any());
}

TEST_CASE_FIXTURE(Browsing, "a hover waits for a tooltip that holds back, or that a chart's own loop draws") {
    open(R"html(<button onmouseenter="setTimeout(() => document.body.append('Held back'), 800)">Help</button>
        <canvas style="position:fixed; left:200px; top:200px" onmousemove="due ??= performance.now() + 200"></canvas>
        <script>let due; (function draw() {
            if (performance.now() > due) { due = Infinity; document.body.append('Drawn') }
            requestAnimationFrame(draw);
        })()</script>)html");
    act("hover", "Help");
    CHECK(shows("Held back"));
    act({{"action", "hover"}, {"x", 250}, {"y", 250}});
    CHECK(shows("Drawn"));
}

}  // namespace browser_agent::testing
