#include <doctest/doctest.h>

#include <set>

#include "tests/support/browsing.h"

namespace browser_agent::testing {
namespace {

class Humanized : public Browsing {
public:
    Humanized() {
        options.humanize = {.typing_delay = {5ms, 20ms}, .click_jitter = 30, .action_delay = {0ms, 0ms}};
        options.seed = 5;
    }

    [[nodiscard]] Json hits() { return Json::parse(site.hits()); }
};

}  // namespace

TEST_CASE_FIXTURE(Humanized, "a human pointer goes on from where it was, by many moves") {
    open(R"html(<button onclick="moves = []">Here</button>
        <button style="position: fixed; right: 0; bottom: 0" onclick="hit(moves)">There</button>
        <script>let moves = []; onmousemove = (event) => moves.push(event.clientX)</script>)html");
    click("Here");
    click("There");
    const Json moves = hits().at(0);
    CHECK(moves.size() > 10);
    CHECK(moves.front() < 100);
    CHECK(moves.back() > 1200);
}

TEST_CASE_FIXTURE(Humanized, "jitter varies the point, and keeps off a card's own controls") {
    open(R"html(<div style="cursor: pointer; width: 60px; height: 60px" aria-label=Card
        onclick="hit(event.target === this ? event.x * 100 + event.y : 'inner')">
        <button style="width: 60px; height: 22px">Remove</button></div>)html");
    for (int turn = 0; turn < 5; ++turn) CHECK(code_of(click("Card")) == "ok");
    const auto points = hits().get<std::set<Json>>();
    CHECK(points.size() > 1);
    CHECK_FALSE(points.contains("inner"));
}

TEST_CASE_FIXTURE(Humanized, "the way to an item does not leave the menu that the pointer holds open") {
    open(
        R"html(<style>ul { display: none; position: absolute; margin: 0; width: 900px; height: 20px; text-align: right }
        nav { width: 60px } nav:hover ul { display: block }</style>
        <nav><button>Menu</button><ul><button onclick="hit(1)">Far item</button></ul></nav>)html");
    act("hover", "Menu");
    CHECK(code_of(click("Far item")) == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Humanized, "a human hand scrolls by notches, exactly as far as asked, and not an inner pane") {
    open(R"html(<div style="height: 700px; margin: 0 200px; overflow: auto" onscroll="hit('pane')">
        <div style="height: 3000px"></div></div><button>Edge</button><div style="height: 3000px"></div>
        <script>let turned = 0; onwheel = (event) => turned += event.deltaY</script>
        <button onclick="hit(turned > 2000)">Foot</button>)html");
    CHECK(output_text(act("scroll", "Edge", {{"direction", "down"}, {"amount", 450}})) ==
          "Scrolled the page down by 450 px.");
    CHECK(code_of(click("Foot")) == "ok");
    CHECK(site.hits() == "[true]");
}

TEST_CASE_FIXTURE(Humanized, "human typing gives the same text") {
    open("<input aria-label=Name value=old>");
    CHECK(code_of(type("Name", "Zoë O'Neil")) == "ok");
    CHECK(shows("value=\"Zoë O'Neil\""));
}

}  // namespace browser_agent::testing
