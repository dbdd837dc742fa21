// Where on its target the pointer goes, and what happens when the target does not hold still.
#include <map>
#include <string>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "a click that the press itself pushes away is made again") {
    const std::string form = "<input aria-label=Name><p id=note></p><button onclick=hit(1)>Send</button>";
    SUBCASE("by the message of the field that loses the focus") {
        open(form + "<script>$('input').onblur = () => note.style.height = '90px'</script>");
    }
    SUBCASE("by a redraw as the field reports its change") {
        open(form + "<script>$('input').onchange = () => $('button').outerHTML += ''</script>");
    }
    type("Name", "Ada");
    CHECK(told(click("Send")) == "Clicked button \"Send\".");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "a control that acts on the press gets it once") {
    std::string expected = "Clicked button \"Go\".";
    SUBCASE("and hides") {
        open("<input aria-label=Name><button onmousedown='hit(1); hidden = true'>Go</button>");
    }
    SUBCASE("and is drawn anew") {
        open("<input aria-label=Name><button onmousedown=\"hit(1); outerHTML += ''\">Go</button>");
    }
    SUBCASE("and moves") {
        open("<input aria-label=Name><button onmousedown=\"hit(1); style.marginLeft = '300px'\">Go</button>");
        expected += " It moved away before the button came up, so see whether it has reacted.";
    }
    click("Name");
    CHECK(outcome_text(click("Go")) == expected);
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "an icon that has no size while it loads its hover picture is clicked") {
    const std::string icon = "<svg xmlns='http://www.w3.org/2000/svg' width='30' height='30'/>";
    const std::map<std::string, std::string> svg{{"Content-Type", "image/svg+xml"}};
    site.file("/plain.svg", {.body = icon, .headers = svg});
    site.file("/bright.svg", {.body = icon, .headers = svg, .delay = 150ms});
    open(
        "<style>b { content: url(/plain.svg) } b:hover { content: url(/bright.svg) }</style>"
        "<p>Letter <b role=button aria-label=Flag onclick=hit(1)></b>");
    CHECK(code_of(click("Flag")) == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "a button that a row shows under the pointer does not get the row's click") {
    open(R"(<style>div { height: 40px; cursor: pointer; position: relative }
              button { display: none; position: absolute; inset: 0 40% } div:hover button { display: block }</style>
            <div aria-label=Letter onclick=hit(event.target.localName)><button>Erase</button></div>)");
    CHECK(code_of(click("Letter")) == "ok");
    CHECK(site.hits() == R"(["div"])");
}

TEST_CASE_FIXTURE(Acting, "a wrapper is clicked on the part that reacts") {
    SUBCASE("a child with the listener") {
        open("<div role=tab style=padding:9px><span onclick=hit(1)>Sales</span></div>");
    }
    SUBCASE("a child that the document listens for") {
        open(
            "<div style=cursor:pointer><u>Sales</u></div>"
            "<script>onclick = ({target}) => target.localName == 'u' && hit(1)</script>");
    }
    SUBCASE("a link in a menu item") {
        open("<li role=menuitem><a href=# onclick=hit(1)>Sales</a>");
    }
    click("Sales");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "a phrase is clicked where it stands") {
    open(R"(<table width=900 onclick=hit(event.target.textContent)><tr><td>Nut<td>4<td>Bergen<td>4
            <tr><td>Screw<td>17<td>Bergen op Zoom<td>9</table>
            <p ondblclick=hit(String(getSelection()).trim())>Several plain words in one line</p>)");
    perform("click", {{"description", "\"Bergen\""}});
    perform("click", {{"description", "\"Screw\""}});
    perform("click", {{"description", "\"plain\""}, {"count", 2}});
    CHECK(told(perform("click", {{"description", "\"4\""}})) == Contains("2 places say \"4\". Give x and y."));
    CHECK(site.hits() == R"(["Bergen","Screw","plain"])");
}

TEST_CASE_FIXTURE(Acting, "a hover follows a target that moves as the pointer arrives") {
    open("<button onmouseover=\"style.marginTop = '200px'\">Help</button>");
    CHECK(code_of(act("hover", "Help")) == "ok");
    CHECK(evaluate("$('button').matches(':hover')") == "true");
}

TEST_CASE_FIXTURE(Acting, "a hover visits each point of a path with no button down") {
    open("<script>const seen = []; onmousemove = (e) => e.x && seen.push([e.x, e.y, e.buttons].join(':'))</script>");
    CHECK(told(perform("hover", Json::parse(R"({"path": [{"x":10,"y":10}, {"x":90,"y":20}, {"x":30,"y":70}]})"))) ==
          Contains("3 points"));
    CHECK(evaluate("[...new Set(seen)].join()") == "10:10:0,90:20:0,30:70:0");
}

TEST_CASE_FIXTURE(Acting, "a phrase that lets the pointer through is clicked in an editor, and nowhere else") {
    open(R"html(<pre style=cursor:text onclick="hit(Math.floor((event.x - offsetLeft) / 10))"><span
      style="pointer-events:none;font:16.67px Liberation Mono">let total = 7;</span></pre>
      <div><span style=pointer-events:none>Switched off</span></div>)html");
    CHECK(code_of(perform("click", {{"description", "\"total\""}})) == "ok");
    CHECK(failure_of(perform("click", {{"description", "\"Switched off\""}})) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(site.hits() == "[6]");
}

}  // namespace browser_agent::testing
