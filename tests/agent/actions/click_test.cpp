#include <stop_token>
#include <string>
#include <vector>

#include "cdp/input/input.h"
#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "a click reaches a target that is awkward to get at") {
    const std::string go = "<button id=go onclick=hit(1)>Go</button>";
    const std::string gap = "<div style=height:1500px></div>";
    std::string page;
    SUBCASE("between sticky bars") {
        page = "<div style='position:fixed;inset:0 0 25% 0;background:red'>Bar</div>" + gap + go + gap;
    }
    SUBCASE("far down a foreign frame far down the page") {
        page = gap + foreign_frame(gap + go) + gap;
    }
    SUBCASE("in a turned and scaled frame") {
        page = foreign_frame(go, "margin:150px;border:20px solid;padding:9px;transform:rotate(30deg) scale(.6)");
    }
    SUBCASE("in a frame in a foreign frame") {
        site.page("/inner", go);
        page = foreign_frame("<iframe style=margin:70px src=" + site.url("/inner") + "></iframe>");
    }
    SUBCASE("far right in a pane") {
        page = "<div style=overflow:auto><p style=margin-left:1500px>" + go + "</div>";
    }
    SUBCASE("while it slides") {
        page =
            "<style>#go{position:relative;width:300px;animation:a 4s linear infinite alternate}"
            "@keyframes a{from{left:0}to{left:200px}}</style>" +
            go;
    }
    SUBCASE("that jumps when the pointer arrives") {
        page = go + "<script>go.onmouseover = () => go.style.marginTop = '200px'</script>";
    }
    SUBCASE("that is drawn anew when the pointer arrives") {
        page = "<p>" + go + "</p><script>go.onmouseover = () => $('p').innerHTML += ''</script>";
    }
    SUBCASE("under the hover menu that the pointer left open") {
        page =
            "<style>nav{position:absolute;top:9px;left:9px}nav p{display:none;width:300px;height:300px;margin:0}"
            "nav:hover p{display:block}</style><nav><a href=#>Menu</a><p>Items</nav><p style=margin:90px>" +
            go;
    }
    open(page);
    const int index = control("Go").index;
    if (!controls("Menu").empty()) act("hover", "Menu");
    CHECK(told(perform("click", {{"index", index}})) == Contains("Clicked button \"Go\"."));
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "a click has the button, count and modifiers that were asked for") {
    open("<button onmouseup=hit([event.button,event.detail,event.altKey,event.shiftKey])>Go</button>");
    act("click", "Go", {{"count", 2}});
    act("click", "Go", {{"modifiers", {"alt", "Shift"}}});
    click("Go");
    CHECK(site.hits() == "[[0,1,false,false],[0,2,false,false],[0,1,true,true],[0,1,false,false]]");
    CHECK(failure_of(act("click", "Go", {{"count", 4}})) == "INVALID_ACTION");
    CHECK(failure_of(act("click", "Go", {{"modifiers", {"a"}}})) == "INVALID_ACTION");
}

TEST_CASE_FIXTURE(Acting, "the middle button clicks, unless it could paste what a person has selected") {
    open("<button onmouseup=hit(event.button)>Go</button>");
    const bool is_persons = browser().capabilities().belongs_to_person;
    CHECK(code_of(act("click", "Go", {{"button", "middle"}})) == (is_persons ? "NOT_PERMITTED" : "ok"));
    CHECK(site.hits() == (is_persons ? "[]" : "[1]"));
}

TEST_CASE_FIXTURE(Acting, "a phrase names a control or plain text, and a point decides between equals") {
    open(R"(<body onclick=hit(event.target.id)><button id=all>Save all</button><button id=save>Save</button>
            <button id=first>Edit</button><button id=second>Edit</button><p><span id=plain>Mere words</span>)");
    perform("click", {{"description", "the “save” button"}});
    perform("click", {{"description", "the row's 'Mere words'"}});
    CHECK(failure_of(perform("click", {{"description", "\"Edit\""}})) == "NOT_UNIQUE");
    CHECK(failure_of(perform("click", {{"description", "\"Quit\""}})) == "NOT_FOUND");
    const auto point = control("Edit", 1).point.value();
    perform("click", {{"description", "\"Edit\""}, {"x", point.x}, {"y", point.y}});
    CHECK(failure_of(perform("click", {{"x", 5000}, {"y", 1}})) == "INVALID_ACTION");
    CHECK(site.hits() == R"(["save","plain","second"])");
}

TEST_CASE_FIXTURE(Acting, "a target that changed after the observation is refused, and the reason is named") {
    struct Case {
        std::string change;
        std::string failure;
        const char* reason;
    };
    const std::vector<Case> cases{
        {"go.outerHTML = '<button>Stop</button>'", "STALE_ELEMENT_REFERENCE", "newest observation"},
        {"go.disabled = true", "ELEMENT_NOT_ACTIONABLE", "disabled"},
        {"go.ariaDisabled = true", "ELEMENT_NOT_ACTIONABLE", "disabled"},
        {"go.hidden = true", "ELEMENT_NOT_ACTIONABLE", "hidden"},
        {"go.style.visibility = 'hidden'", "ELEMENT_NOT_ACTIONABLE", "hidden"},
        {"ad.hidden = false", "ELEMENT_NOT_ACTIONABLE", "Offer"},
        {"$('dialog').showModal()", "ELEMENT_NOT_ACTIONABLE", "Cookies"},
        {"go.onmouseover = () => ad.hidden = false", "ELEMENT_NOT_ACTIONABLE", "Offer"}};
    for (const Case& each : cases) {
        CAPTURE(each.change);
        open(R"(<button id=go onclick=hit(1)>Go</button><dialog aria-label=Cookies></dialog>
                <div id=ad hidden style=position:fixed;inset:0 onmousedown=hit(2)>Offer</div>)");
        perform("hover", {{"x", 900}, {"y", 600}});
        evaluate(each.change);
        const Outcome outcome = click("Go");
        CHECK(failure_of(outcome) == each.failure);
        CHECK(told(outcome) == Contains(each.reason));
    }
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "an overlay that the pointer raises over a foreign frame takes no click") {
    open("<div id=ad hidden style=position:fixed;inset:0 onmousedown=hit(2)>Offer</div>" +
         foreign_frame("<button onclick=hit(1)>Go</button>"));
    evaluate("ad.hidden = false");
    CHECK(told(click("Go")) == Contains("Offer"));
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "a click on a toggle says how it ended, also if the page undid it") {
    open(R"(<label><input type=checkbox style=display:none>News</label>
            <input type=checkbox aria-label=Locked onclick='return false'>
            <input type=radio checked aria-label=Standard>)");
    CHECK(told(click("News")) == Contains("It is checked."));
    CHECK(told(click("News")) == Contains("It is not checked."));
    CHECK(told(click("Standard")) == "Clicked radio \"Standard\". It is checked.");
    CHECK(told(click("Locked")) == Contains("It is still not checked."));
}

TEST_CASE_FIXTURE(Acting, "a click that is interrupted does not swallow a person's clicks after it") {
    std::stop_source stop;
    site.route("/stop", [stop](const Request&) mutable {
        stop.request_stop();
        return Response{};
    });
    open(R"(<button id=go>Go</button>
            <button id=offer hidden style='position:fixed;inset:0;width:100%;height:100%'>Offer</button>
            <script>
              go.onmousemove = () => {
                offer.hidden = false;
                const request = new XMLHttpRequest();
                request.open('GET', '/stop', false);
                request.send();
              };
              offer.onclick = (event) => (window.lastClickX = event.clientX);
            </script>)");
    const Json action{{"action", "click"}, {"index", control("Go").index}};
    REQUIRE(code_of(dispatch(action, Progress(60s, stop.get_token()))) == "INTERRUPTED");
    observe();
    Input(driver().context().current(progress), *make_input_style(options), progress).click({600, 400}, {});
    CHECK(evaluate("window.lastClickX") == "600");
}

TEST_CASE_FIXTURE(Acting, "a click at the point of a disabled control is refused") {
    open("<button disabled>Pay</button>");
    const auto point = control("Pay").point.value();
    CHECK(failure_of(perform("click", {{"x", point.x}, {"y", point.y}})) == "ELEMENT_NOT_ACTIONABLE");
}

TEST_CASE_FIXTURE(Acting, "a hover menu stays open for the click, two levels deep") {
    open(R"(<style>li ul{display:none}li:hover>ul{display:block}</style>
            <ul><li><a href=#>Shop</a><ul><li><a href=#>Tea</a><ul><li><a href=# onclick=hit(1)>Green</a></ul></ul></ul>)");
    act("hover", "Shop");
    act("hover", "Tea");
    click("Green");
    CHECK(site.hits() == "[1]");
}

}  // namespace browser_agent::testing
