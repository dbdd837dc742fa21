// Repeated clicks and keys, long presses and hovers, and selecting text.
#include <string>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "a repeated click is so many single clicks, also on a button that is drawn anew") {
    SUBCASE("that stays") {
        open("<button onclick=hit(event.detail) ondblclick=hit(0)>Earlier</button>");
    }
    SUBCASE("that is replaced") {
        open("<button onclick='hit(event.detail); this.replaceWith(this.cloneNode(true))'>Earlier</button>");
    }
    CHECK(told(act("click", "Earlier", {{"times", 4}})) == Contains("4 of 4 times"));
    CHECK(site.hits() == "[1,1,1,1]");
}

TEST_CASE_FIXTURE(Acting, "a repeated click stops, and says when, once its target is not what it was") {
    SUBCASE("another button takes its place") {
        open("<button onclick='hit(1); this.remove()'>Next</button><button onclick=hit(2)>Pay now</button>");
    }
    SUBCASE("it is disabled") {
        open("<button onclick='hit(1); this.disabled = true'>Next</button>");
    }
    SUBCASE("the page is left") {
        site.page("/two", "<button onclick=hit(2)>Next</button>");
        open("<button onclick=\"hit(1); location = '/two'\">Next</button>");
    }
    CHECK(told(act("click", "Next", {{"times", 3}})) == Contains("1 of 3 times"));
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "repeats have limits") {
    open("<button>Next</button>");
    for (const int times : {0, 201}) {
        CHECK(failure_of(act("click", "Next", {{"times", times}})) == "INVALID_ACTION");
        CHECK(failure_of(perform("send_keys", {{"keys", "a"}, {"times", times}})) == "INVALID_ACTION");
    }
}

TEST_CASE_FIXTURE(Acting, "a key can be repeated") {
    open("<p role=slider tabindex=0 aria-label=Heat aria-valuenow=5 onkeydown=this.ariaValueNow++>o");
    click("Heat");
    perform("send_keys", {{"keys", "ArrowRight"}, {"times", 37}});
    CHECK(shows(R"(slider "Heat" value="42")"));
}

TEST_CASE_FIXTURE(Acting, "a drag can begin with a long press") {
    open(R"html(<button>Card</button><script>let pressed;
      onpointerdown = (event) => pressed = event.timeStamp;
      onpointermove = (event) => { if (event.buttons) { hit(event.timeStamp - pressed > 500); onpointermove = null } }
      </script>)html");
    const Json card{{"index", control("Card").index}};
    perform("drag", {{"from", card}, {"to", {{"x", 300}, {"y", 200}}}, {"holdMs", 600}});
    CHECK(site.hits() == "[true]");
}

TEST_CASE_FIXTURE(Acting, "a held hover follows a control that moves, until it is gone") {
    // It flees only when the pointer has caught up, so the test does not depend on speed.
    const std::string fleeing = R"html(<button style='position:absolute; left:0' onmousemove=flee(this)>Bug</button>
      <script>function flee(bug) {
        const left = parseInt(bug.style.left);
        hit(left);
        if (left < 600) bug.style.left = left + 200 + 'px'; else leave(bug);
      }</script>)html";
    SUBCASE("removed") {
        open(fleeing + "<script>const leave = (bug) => bug.remove()</script>");
    }
    SUBCASE("hidden") {
        open(fleeing + "<script>const leave = (bug) => bug.hidden = true</script>");
    }
    SUBCASE("behind a dialog") {
        open(fleeing + "<script>const leave = () => confirm('Caught?')</script>");
    }
    CHECK(told(act("hover", "Bug", {{"holdMs", 10'000}})) == Contains("until it was gone"));
    CHECK(site.hits() == "[0,200,400,600]");
}

TEST_CASE_FIXTURE(Acting, "a held hover rests on a control that stands still") {
    open("<button onmousemove=hit(1)>Help</button>");
    CHECK(told(act("hover", "Help", {{"holdMs", 300}})) == Contains("for 300 ms"));
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "find_text selects exactly its match, across elements") {
    open("<p>One red fox. Another <b>red</b> fox, running.<p style=user-select:none>Label");
    CHECK(told(perform("find_text", {{"text", "red fox"}, {"nth", 2}, {"select", true}})) == Contains("is selected"));
    CHECK(evaluate("getSelection() + '|' + getSelection().anchorNode.parentNode.localName") == "red fox|b");
    CHECK(code_of(perform("find_text", {{"text", "Label"}, {"select", true}})) == "ELEMENT_NOT_ACTIONABLE");
}

TEST_CASE_FIXTURE(Acting, "keys go to the words that find_text has selected in an editor") {
    const std::string editor = "<div contenteditable oninput=hit(this.innerHTML)>Meet on Friday at noon</div>";
    SUBCASE("in the page") {
        open("<input aria-label=Title>" + editor);
    }
    SUBCASE("in a foreign frame") {
        open("<input aria-label=Title>" + foreign_frame(editor));
    }
    click("Title");
    perform("find_text", {{"text", "Friday"}, {"select", true}});
    perform("send_keys", {{"keys", "Control+b"}});
    CHECK(site.hits() == R"(["Meet on <b>Friday</b> at noon"])");
}

}  // namespace browser_agent::testing
