#include <doctest/doctest.h>

#include <string>

#include "base/text.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

namespace {

using namespace turn;

Json click_words(const std::string& words) {
    return act("click", {{"description", "\"" + words + "\""}});
}

const std::string routes = R"html(<nav><button onclick="hit('help')">Help</button></nav>
  <main><h1>Ada</h1><a href=#/bo>Next</a><button onclick="hit('erased')">Erase</button></main><script>
  onhashchange = () => { $('h1').textContent = 'Bo'; $('a').outerHTML = '<button onclick=hit(1)>Call Bo</button>' }
  </script>)html";

}  // namespace

TEST_CASE_FIXTURE(Program, "after a route, a list goes on by a whole name and by the site's own controls") {
    site.page("/", routes);
    const Run ran = run({Json::array({click("Next"), click_words("Call Bo"), click("Help")})});
    CHECK(site.hits() == R"([1,"help"])");
    CHECK_LACKS(ran.last().text, "did not run");
}

TEST_CASE_FIXTURE(Program, "after a route, a list stops at what is not certain, and says so") {
    site.page("/", routes);
    Json next;
    SUBCASE("a control of the record that was left") {
        next = click("Erase");
    }
    SUBCASE("a part of a name") {
        next = click_words("Call");
    }
    SUBCASE("a point") {
        next = act("click", {{"x", 20}, {"y", 15}});
    }
    SUBCASE("keys for the focus") {
        next = act("send_keys", {{"keys", "Enter"}});
    }
    const Run ran = run({Json::array({click("Next"), next, click("Help")})});
    CHECK(ran.codes() == "ok");
    CHECK(site.hits() == "[]");
    CHECK_HOLDS(ran.last().text, "The last 2 of your actions did not run: the page changed");
    CHECK_HOLDS(ran.messages, "2 further actions did not run: the page changed");
    CHECK_HOLDS(written(), R"("type":"actions_left_out")");
}

TEST_CASE_FIXTURE(Program, "on another page, a list goes on by words that were not meant for the page before") {
    site.page("/", "<a href=/b>On</a><button onclick=hit(1)>Erase</button>");
    site.page("/b", "<button onclick=hit(2)>Erase</button><button onclick=hit(3)>Print</button>");
    const Run ran = run({Json::array({click("On"), click_words("Print"), click_words("Erase")})});
    CHECK(site.hits() == "[3]");
    CHECK_HOLDS(ran.last().text, "The last 1 of your actions did not run");
}

TEST_CASE_FIXTURE(Program, "a list goes on by index in a tab that was seen, and not in one that was opened") {
    site.page("/", "<a href=/b target=_blank>Rules</a><button onclick=hit(1)>Sign</button>");
    site.page("/b", "Play fair.");
    const Run ran = run({Json::array({click("Rules"), act("switch_tab", {{"tab", 1}}), click("Sign")}),
                         Json::array({click("Rules"), click("Sign")})});
    CHECK(ran.codes() == "ok ok ok ok");
    CHECK(site.hits() == "[1]");
}

}  // namespace browser_agent::testing
