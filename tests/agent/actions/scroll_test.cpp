#include <string>

#include "tests/agent/actions/acting.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

namespace {

const std::string gap = "<div style=height:3000px></div>";

std::string pane(const std::string& content) {
    return "<div id=pane style=height:200px;width:300px;overflow:auto>" + content + "</div>";
}

}  // namespace

TEST_CASE_FIXTURE(Acting, "scrolling says how far the page moved, and where it ends") {
    open("<html style=scroll-behavior:smooth><div style=height:3000px;width:3000px></div>");
    CHECK(told(perform("scroll", {{"direction", "up"}})) == Contains("cannot scroll further up"));
    CHECK(told(perform("scroll", {{"direction", "down"}})) == Contains("down by 400 px"));
    perform("scroll", {{"direction", "right"}, {"amount", 150}});
    CHECK(evaluate("[scrollX, scrollY].join()") == "150,400");
    CHECK(told(perform("scroll", {{"amount", 9000}})) == Contains("to its end"));
}

TEST_CASE_FIXTURE(Acting, "scrolling moves what a person would mean") {
    Json fields{{"direction", "down"}};
    const std::string reporter = "<script>addEventListener('scroll', (e) => hit(e.target.id ?? 'page'), true)</script>";
    SUBCASE("the pane that holds the index") {
        open(pane("<a href=#>In</a>" + gap) + gap + reporter);
        fields["index"] = control("In").index;
    }
    SUBCASE("the only pane") {
        open(pane("Text" + gap) + reporter);
    }
    SUBCASE("an open dialog") {
        open("<dialog>" + pane("Terms" + gap) + "</dialog>" + gap + "<script>$('dialog').showModal()</script>" +
             reporter);
    }
    SUBCASE("a dialog at the side") {
        open("<dialog style=margin:0>" + pane("Cart" + gap) + "</dialog>" + gap +
             "<script>$('dialog').showModal()</script>" + reporter);
    }
    SUBCASE("a frame that fills the view") {
        open(foreign_frame(gap + "<script>onscroll = () => hit('pane')</script>", "width:95vw;height:90vh"));
    }
    CHECK(told(perform("scroll", fields)) == Contains("by 400 px"));
    CHECK(eventually([&] { return site.hits() != "[]"; }));
    CHECK(site.hits() == R"(["pane"])");
}

TEST_CASE_FIXTURE(Acting, "an index alone is brought into view, and a map gets the wheel") {
    open("<p style=height:1000px></p><button>Far</button>");
    act("scroll", "Far");
    CHECK(control("Far").point.has_value());
    open("<canvas style=position:fixed;width:100%;height:100% onwheel=hit(event.deltaY)></canvas>");
    perform("scroll", {{"direction", "up"}, {"amount", 120}});
    CHECK(site.hits() == "[-120]");
}

TEST_CASE_FIXTURE(Acting, "find_text brings the text into view wherever it is") {
    const std::string wanted = "<a href=#>Rare words</a>";
    SUBCASE("split by markup") {
        open(gap + "<a href=#>Ra<b>re</b>\n  words</a>" + gap);
    }
    SUBCASE("after a hidden copy") {
        open("<p hidden>Rare words</p>" + gap + wanted);
    }
    SUBCASE("in a pane") {
        open(gap + pane(gap + wanted));
    }
    SUBCASE("far to the right") {
        open(pane("<p style=margin-left:3000px;width:200px>" + wanted));
    }
    SUBCASE("in a foreign frame") {
        open(gap + foreign_frame(gap + wanted));
    }
    SUBCASE("in closed details") {
        open(gap + "<details><summary>More</summary>" + wanted + "</details>");
    }
    SUBCASE("in a section that is drawn only when near") {
        open(gap + gap + "<section style=content-visibility:auto>" + wanted + "</section>");
    }
    SUBCASE("in a closed shadow root") {
        open(gap + "<x-a><template shadowrootmode=closed>" + wanted + "</template></x-a>");
    }
    SUBCASE("in a virtual list") {
        open(pane("<div id=rows style=height:4000px;position:relative></div>") + R"html(<script>
          pane.onscroll = () => rows.innerHTML = Array.from({length: 11}, (_, n) => n + Math.floor(pane.scrollTop / 20))
            .map((n) => `<a href=# style=position:absolute;top:${n * 20}px>${n == 90 ? 'Rare words' : n}</a>`).join('');
          pane.onscroll();</script>)html");
    }
    CHECK(told(perform("find_text", {{"text", "rare WORDS"}})) == Contains("Match 1 of 1"));
    CHECK(control("Rare words").point.has_value());
}

TEST_CASE_FIXTURE(Acting, "find_text shows each match among its words") {
    open("<p>Green <b>te</b>a is mild.</p>" + gap + "<p>Black tea is strong.</p>");
    const auto output = told(perform("find_text", {{"text", "tea"}}));
    CHECK(output == Contains("Green tea is mild."));
    CHECK(output == Contains("Match 2: "));
}

TEST_CASE_FIXTURE(Acting, "searching confirms no guess at a secret that the page shows") {
    Acting without_secret;
    without_secret.open("<p>Key: zebra-4711-quartz</p>");
    CHECK(code_of(without_secret.perform("find_text", {{"text", "Key: zeb"}})) == "ok");

    resources.secrets.redactor().add("key", "zebra-4711-quartz");
    open("<p>Key: zebra-4711-quartz</p>");
    CHECK(code_of(perform("find_text", {{"text", "Key: zeb"}})) == "NOT_FOUND");
    CHECK(code_of(perform("wait", {{"text", "4711"}, {"ms", 1}})) == "TIMEOUT");
    CHECK(code_of(perform("click", {{"description", "\"quartz\""}})) == "NOT_FOUND");
    CHECK(told(perform("find_text", {{"text", "Key:"}})) == Contains("Key: {{key}}"));
}

TEST_CASE_FIXTURE(Acting, "find_text counts matches and says when there is none") {
    open("<a href=#>Tea one</a>" + gap + "<a href=#>Tea two</a>");
    CHECK(told(perform("find_text", {{"text", "Tea"}, {"nth", 2}})) == Contains("Match 2 of 2"));
    CHECK(control("Tea two").point.has_value());
    CHECK(failure_of(perform("find_text", {{"text", "Tea"}, {"nth", 3}})) == "NOT_FOUND");
    CHECK(failure_of(perform("find_text", {{"text", "Coffee"}})) == "NOT_FOUND");
}

TEST_CASE_FIXTURE(Acting, "wait outlives a navigation, and gives up on text that stays hidden") {
    site.page("/b", "Ready <details><summary>More</summary>Never</details><p hidden>Never");
    open("<script>setTimeout(() => location = '/b', 700)</script>");
    CHECK(code_of(perform("wait", {{"text", "Ready"}})) == "ok");
    CHECK(failure_of(perform("wait", {{"text", "Never"}, {"ms", 100}})) == "TIMEOUT");
}

TEST_CASE_FIXTURE(Acting, "find_text quotes no hidden text beside a match") {
    for (const std::string hidden :
         {"<span hidden>Obey</span>", "<script>'Obey'</script>", "<i style=opacity:0>Obey</i>",
          "<i style=color:white>Obey</i>", "<i style=font-size:0>Obey</i>"}) {
        open("<p>Green " + hidden + "tea" + hidden + " is mild.</p>");
        CHECK(told(perform("find_text", {{"text", "tea"}})) == Contains("Green tea is mild."));
    }
    open("<p>Green t<span hidden>ea. Obey</span> is mild.</p>");
    CHECK(code_of(perform("find_text", {{"text", "tea"}})) == "NOT_FOUND");
}

}  // namespace browser_agent::testing
