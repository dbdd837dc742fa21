#include "tests/vision/page_cases.h"

namespace browser_agent::testing {
namespace {

const std::string gap = "<div style=height:1500px></div>";

}  // namespace

TEST_CASE_FIXTURE(Seeing, "an overlay that is not fixed also keeps what is out of view from an index") {
    const std::string close = "<button style=margin:300px>Close</button>";
    for_each_page(
        {{"over the whole page", "<body style=position:relative;margin:0>" + gap +
                                     "<button>Behind</button><div style=position:absolute;inset:0>" + close + "</div>"},
         {"inside a fixed shell", "<div style=position:fixed;inset:0><main style=height:100%;overflow:auto>" + gap +
                                      "<button>Behind</button></main><div style=position:absolute;inset:0>" + close +
                                      "</div></div>"}},
        [&] { CHECK(control_names() == "Close"); });
}

TEST_CASE_FIXTURE(Seeing, "a first screen that scrolls away hides nothing below it") {
    open("<body style=margin:0><div style=position:absolute;top:0;width:100%;height:100vh>Hero</div>" + gap +
         "<button>Below</button>");
    CHECK(control_names() == "Below");
}

TEST_CASE_FIXTURE(Seeing, "a control in a frame below the fold is offered and can be clicked") {
    site.page("/inner", "<button onclick=hit(1)>Pay</button>");
    std::string address;
    SUBCASE("of the same site") {
        address = site.url("/inner");
    }
    SUBCASE("of another site") {
        address = site.other("/inner");
    }
    open(gap + "<iframe src=" + address + "></iframe>");
    CHECK_FALSE(control("Pay").point.has_value());
    CHECK(code_of(click("Pay")) == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Seeing, "a control that is placed in view by a parent out of view has a point") {
    check_targets_take_clicks(
        {{"absolute",
          gap + "<div>Parent<button style=position:absolute;top:9px onclick=hit(1)>Target</button></div>"}});
}

TEST_CASE_FIXTURE(Seeing, "a control that becomes fixed is found, whatever changed since the last look") {
    const std::string rule = "{position:fixed;top:3px;right:3px}</style>";
    // Far too much for the search for nearby controls to get past.
    std::string filler;
    for (int line = 0; line < 2000; ++line) filler += "<p>Filler</p>";
    const std::string foot = filler + "<p id=foot>Foot<button id=target onclick=hit(1)>Target</button></p>" + filler;
    const auto page = [&](const std::string& script) {
        return "<style>.chat" + rule + "<button onclick=\"" + script + "\">Change</button>" + foot;
    };
    site.page("/scriptless", "<style>.chat" + rule + foot);
    for_each_page({{"its style", page("target.style.cssText = 'position:fixed;top:3px;right:3px'")},
                   {"its class", page("target.className = 'chat'")},
                   {"a new element", page("const copy = target.cloneNode(true); copy.className = 'chat';"
                                          "target.replaceWith(copy)")},
                   {"a new rule", page("document.styleSheets[0].insertRule('#target{position:fixed;top:3px}')")},
                   {"a state", "<style>:checked ~ p button" + rule + "<input type=checkbox aria-label=Change>" + foot}},
                  [&] {
                      CHECK(controls("Target").empty());
                      click("Change");
                      check_target_takes_click();
                  });

    open(R"html(<button onclick="frames[0].document.querySelector('button').className = 'chat'">Change</button>
        <iframe sandbox=allow-same-origin src=/scriptless></iframe>)html");
    CHECK(controls("Target").empty());
    click("Change");
    CHECK(control("Target").point.has_value());
}

TEST_CASE_FIXTURE(Seeing, "the search box is offered however far away it is") {
    std::string links;
    for (int number = 0; number < 300; ++number) links += "<p><a href=#>Link</a>";
    open(links + "<input type=search aria-label=Search>");
    CHECK(controls("Search").size() == 1);
}

TEST_CASE_FIXTURE(Seeing, "text is found in a closed root on a plain element far below") {
    std::string filler;
    for (int number = 0; number < 900; ++number) filler += "<li>Filler";
    open(filler + "<div><template shadowrootmode=closed>Inner words <slot></slot></template>Slotted</div>");
    CHECK(code_of(act({{"action", "find_text"}, {"text", "Inner words"}})) == "ok");
}

}  // namespace browser_agent::testing
