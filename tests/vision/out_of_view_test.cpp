#include "tests/vision/page_cases.h"

namespace browser_agent::testing {
namespace {

const std::string gap = "<div style=height:1500px></div>";

}  // namespace

TEST_CASE_FIXTURE(Seeing, "a veil that is not fixed also keeps what is out of view from an index") {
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
