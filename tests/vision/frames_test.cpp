#include <doctest/doctest.h>

#include "tests/vision/page_cases.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Seeing, "a point in a frame is right however the frame is drawn") {
    site.page("/inner", "<button style='margin:130px 0 0 220px' onclick='hit(1)'>Target</button>");
    for (const std::string& address : {site.url("/inner"), site.other("/inner")}) {
        INFO(address);
        const auto frame = [&](const std::string& style) {
            return "<iframe width=400 height=200 src=" + address + " style='" + style + "'></iframe>";
        };
        check_targets_take_clicks({
            {"bordered", frame("border:40px solid;padding:17px")},
            {"scaled", frame("scale:0.6")},
            {"zoomed", frame("zoom:1.5")},
            {"rotated", frame("margin:200px;rotate:70deg")},
            {"in a mirrored parent", "<div style='scale:-1 1'>" + frame("")},
            {"mostly covered", frame("") + "<p style='position:fixed;inset:0;width:275px;background:grey'>"},
        });
    }
}

TEST_CASE_FIXTURE(Seeing, "every kind of frame is read") {
    site.page("/inner", "<button onclick='hit(1)'>Target</button>");
    site.page("/middle", "<iframe style='margin:30px' src=" + site.url("/inner") + "></iframe>");
    site.page("/scrolled",
              "<button style='margin:900px 0' onclick='hit(1)'>Target</button><script>scroll(0, 850)</script>");
    site.page("/badge", "<body style='margin:0'><div style='height:40px' onclick='hit(1)'>Target</div>");
    check_targets_take_clicks({
        {"back on the first site", "<iframe width=500 height=300 src=" + site.other("/middle") + "></iframe>"},
        {"scrolled", "<iframe src=" + site.other("/scrolled") + "></iframe>"},
        {"filled by one control", "<iframe height=40 src=/badge></iframe>"},
        {"srcdoc", "<iframe srcdoc='<button onclick=parent.hit(1)>Target</button>'></iframe>"},
        {"written by its parent",
         "<iframe></iframe><script>frames[0].document.body.innerHTML = '<p onclick=parent.hit(1)>Target'</script>"},
        {"object", "<object data=/inner></object>"},
        {"in a closed shadow root",
         "<div><template shadowrootmode=closed><iframe src=" + site.other("/inner") + "></iframe></template></div>"},
    });
}

TEST_CASE_FIXTURE(Seeing, "a sandboxed frame is read in its place, though it may run no script") {
    open("<p>Before</p><iframe sandbox title=Mail srcdoc='Dear Ann <a href=/x>Reply</a>'></iframe><p>After</p>");
    INFO(text());
    CHECK(shows("Before\n<frame \"Mail\">\nDear Ann\n["));
    CHECK(shows("</frame>\nAfter"));
    CHECK(control("Reply").point);
}

TEST_CASE_FIXTURE(Seeing, "a frame's control that its parent covers gets no index") {
    site.page("/inner", "<button>Under</button><button style='margin-left:150px'>Free</button>");
    open("<iframe src=" + site.other("/inner") + "></iframe><p style='position:fixed;inset:0;margin:0;width:120px'>");
    CHECK(control_names() == "Free");
}

TEST_CASE_FIXTURE(Seeing, "a frame that cannot be seen is not read") {
    site.page("/inner", "Unseen <button>Unseen</button>");
    for_each_page({{"transparent", "<iframe src=/inner style='opacity:0'></iframe>"},
                   {"invisible", "<iframe src=/inner style='visibility:hidden'></iframe>"},
                   {"empty", "<iframe src=/inner width=0 height=0 style='border:0'></iframe>"},
                   {"parked", "<iframe src=/inner style='position:absolute;left:-999px'></iframe>"}},
                  [&] { CHECK_FALSE(shows("Unseen")); });
}

TEST_CASE_FIXTURE(Seeing, "shadow roots are read as they are drawn") {
    const std::string button = "<button onclick='hit(1)'>Target</button>";
    for (const std::string mode : {"open", "closed"}) {
        INFO(mode);
        const auto host = [&](const std::string& shadow, const std::string& light = "") {
            return "<x-box><template shadowrootmode=" + mode + ">" + shadow + "</template>" + light + "</x-box>";
        };
        check_targets_take_clicks({
            {"nested", host(host(host(button)))},
            {"slotted control", host("<p><slot name=a></slot></p>", "<span slot=a>" + button + "</span>" + button)},
            {"text through two slots",
             host(host("<button onclick='hit(1)'><slot></slot></button>", "<slot></slot>"), "Target")},
            {"a slot's fallback", host("<slot>" + button + "</slot>")},
            {"listener", host("<div onclick='hit(1)'>Target</div>")},
            {"label", host("<input id=a type=checkbox hidden onchange='hit(1)'><label for=a><slot></label>", "Target")},
            {"fixed, in an empty host", host("<p style='position:fixed;right:0'>" + button)},
        });
    }
}

TEST_CASE_FIXTURE(Seeing, "slots set the reading order, and what no slot takes is left out") {
    open(R"(<div><template shadowrootmode=closed><slot name=b></slot> then <slot name=a></slot></template>
        <i slot=a>last</i><i slot=b>first</i>Unslotted</div>)");
    CHECK(shows("\nfirst then last\n"));
    CHECK_FALSE(shows("Unslotted"));
}

TEST_CASE_FIXTURE(Seeing, "a closed root that is attached after the first look is found") {
    const std::string attach = R"html(<button onclick="this.previousSibling.attachShadow({mode: 'closed'}).innerHTML =
        '<a href=/x>Late</a>'">Attach</button>)html";
    for_each_page({{"empty box", "<div></div>" + attach}, {"custom element", "<x-late>Loading</x-late>" + attach}},
                  [&] {
                      click("Attach");
                      CHECK(control_names() == "Late, Attach");
                  });
}

}  // namespace browser_agent::testing
