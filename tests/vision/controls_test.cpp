#include <doctest/doctest.h>

#include "tests/vision/page_cases.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Seeing, "a control without a role is found by its listener or its cursor") {
    check_targets_take_clicks({
        {"listener", "<div id=a>Target</div><script>$('#a').addEventListener('click', () => hit(1))</script>"},
        {"mousedown", "<b id=a>Target</b><script>$('#a').addEventListener('mousedown', () => hit(1))</script>"},
        {"anchor without address", "<a onclick='hit(1)'>Target</a>"},
        {"cursor", "<p style='cursor:pointer'><b><i>Target</i></b></p><script>onclick = () => hit(1)</script>"},
        {"list that listens", "<ul onclick='hit(event.target.value)'><li value=2>Other<li value=1>Target</ul>"},
        {"box that listens for its items",
         "<div onclick='hit(+event.target.dataset.n)'><div data-n=2>Other</div><div data-n=1>Target</div></div>"},
        {"calendar", "<table onclick='hit(+event.target.dataset.n)'><tr><td data-n=2>Other<td data-n=1>Target</table>"},
        {"sortable heading",
         "<table><thead onclick='hit(event.target.cellIndex)'><tr><th>Other<th>Target<tbody><tr><td>1<td>2</table>"},
        {"picture", "<img alt=Target width=40 height=40 onclick='hit(1)'>"},
    });
}

TEST_CASE_FIXTURE(Seeing, "a listener that serves the whole page makes no control") {
    open(R"(<div id=app style="height:700px"><p>Welcome</p><div role=tabpanel tabindex=0>Details</div></div>
        <script>for (const node of [document, document.body, $('#app')]) node.onclick = () => {}</script>)");
    CHECK(control_names() == "");
    CHECK(shows("Welcome\nDetails"));
}

TEST_CASE_FIXTURE(Seeing, "a card and the controls inside it each have a point of their own") {
    const std::string centred = "style='width:300px;height:100px;display:grid;place-items:center;";
    check_targets_take_clicks({
        {"button in the middle", "<div aria-label=Target onclick='hit(1)' " + centred +
                                     "cursor:pointer'><button onclick='hit(2)'>Drop</button>"},
        {"icon in the middle",
         "<div aria-label=Target onclick='hit(1)' " + centred + "cursor:pointer'><i onclick='hit(2)'>Drop</i>"},
        {"the icon itself", "<div style='cursor:pointer'>Tea <i onclick='hit(1)'>Target</i></div>"},
        {"row without a cursor",
         "<table width=400><tr onclick='hit(1)'><td>Target<td><button onclick='hit(2)'>Drop</button></table>"},
        {"link stretched over its card",
         "<style>a::after{content:'';position:absolute;inset:0}</style>"
         "<div style='position:relative;height:90px'><a href=# onclick='hit(1)'>Target</a></div>"},
    });
}

TEST_CASE_FIXTURE(Seeing, "a hidden control is listed if a part of it shows") {
    const std::string link = "<a href=# aria-label=Target onclick='hit(1)' style='visibility:hidden'>";
    check_targets_take_clicks({
        {"child", link + "<b><i style='visibility:visible'>Go</i></b></a>"},
        {"pseudo-element", "<style>b::after{content:'Go';visibility:visible}</style>" + link + "<b></b></a>"},
    });
    open(link + "<b>Go</b></a>");
    CHECK(control_names() == "");
}

TEST_CASE_FIXTURE(Seeing, "the whole text of a long link is shown") {
    open("<a href=/tea style='display:block'><h3>Green tea</h3><p>" + std::string(300, 'a') +
         "</p><p>Only 4.20</p></a>");
    CHECK(seen().controls().size() == 1);
    CHECK(shows("Only 4.20"));
}

TEST_CASE_FIXTURE(Seeing, "an input that a page has dressed up is listed once") {
    const auto labelled = [](const std::string& style) {
        return "<input id=c type=checkbox onchange='hit(1)' style='" + style + "'><label for=c>Target</label>";
    };
    check_targets_take_clicks({
        {"plain", labelled("")},
        {"not displayed", labelled("display:none")},
        {"invisible", labelled("visibility:hidden")},
        {"transparent", labelled("opacity:0;position:absolute;z-index:-1")},
        {"for screen readers", labelled("position:absolute;width:1px;height:1px;clip:rect(0,0,0,0)")},
        {"parked", labelled("position:absolute;left:-9999px")},
        {"letting clicks through", labelled("position:absolute;pointer-events:none;clip:rect(0,0,0,0)")},
        {"under its decoration",
         "<label style='position:relative'><input type=radio onchange='hit(1)'>"
         "<i style='position:absolute;left:0;width:24px;height:24px;background:teal'></i>Target</label>"},
        {"in a drawn switch without a label",
         "<div onclick='hit(1)' style='position:relative;width:40px;cursor:pointer'><input type=checkbox "
         "aria-label=Target><i style='position:absolute;inset:0;background:teal'></i></div>"},
        {"under a floating label",
         "<input id=c onfocus='hit(1)'><label for=c style='position:absolute;left:8px;width:200px'>Target</label>"},
    });
}

TEST_CASE_FIXTURE(Seeing, "a label stays as text when its control is not listed") {
    open("<label for=s>Country</label><select id=s hidden><option>Peru</select><div role=combobox>Peru</div>");
    CHECK(shows("\nCountry\n"));
}

TEST_CASE_FIXTURE(Seeing, "a control with an odd shape or no box gets a point that works") {
    const std::string picture = R"(<img usemap=#m width=300 height=200 style="margin:50px"
        src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><map name=m>)";
    check_targets_take_clicks({
        {"round area", picture + "<area shape=circle coords=250,40,20 href=# alt=Target onclick='hit(1)'></map>"},
        {"triangular area",
         picture + "<area shape=poly coords='0,0 90,0 0,90' href=# alt=Target onclick='hit(1)'></map>"},
        {"SVG link", "<svg><a href=# onclick='hit(1)'><text x=20 y=40>Target</text></a></svg>"},
        {"SVG shape", "<svg><circle cx=50 cy=50 r=20 onclick='hit(1)'><title>Target</title></circle></svg>"},
        {"contents around a box", "<a href=# style='display:contents' onclick='hit(1)'><p>Target</p></a>"},
        {"contents around text", "<a href=# style='display:contents' onclick='hit(1)'>Target</a>"},
        {"link around a float", "<a href=# onclick='hit(1)'><b style='float:right'>Target</b></a>"},
        {"turned", "<button style='margin:90px;rotate:45deg;width:200px' onclick='hit(1)'>Target</button>"},
        {"half out of view", "<button style='margin-top:700px;height:300px' onclick='hit(1)'>Target</button>"},
    });
}

TEST_CASE_FIXTURE(Seeing, "a control that escapes its parent is found, however long the page") {
    std::string filler;
    for (int line = 0; line < 2000; ++line) filler += "<p>Filler</p>";
    const auto button = [](const std::string& attributes) {
        return "<button onclick='hit(1)' " + attributes + ">Target</button>";
    };
    const std::string fixed = button("style='position:fixed;top:3px;right:3px'");
    const std::string absolute = button("style='position:absolute;top:3px;right:3px'");
    check_targets_take_clicks({
        {"fixed, in a clipped parent", "<div style='height:0;overflow:hidden'>" + fixed},
        {"absolute, in a clipped parent", "<div style='height:9px;overflow:hidden'>" + absolute},
        {"fixed, in a long page", filler + "<div>Foot" + fixed + "</div>" + filler},
        {"fixed by a rule, in a long page",
         "<style>@media screen{.chat{position:fixed;bottom:0}}</style>" + filler + "<p>Foot" + button("class=chat")},
        {"absolute, at the end of a long page", filler + absolute},
    });
}

TEST_CASE_FIXTURE(Seeing, "an index stays with its element and is never given to another") {
    open(R"html(<button id=a>First</button><button onclick="$('#a').outerHTML = '<button>Second</button>';
        document.body.prepend(this)">Swap</button>)html");
    const int first = control("First").index;
    const int swap = control("Swap").index;
    click("Swap");
    CHECK(control("Swap").index == swap);
    const int replacement = control("Second").index;
    CHECK(replacement > std::max(first, swap));
    open("<button>Next page</button>");
    CHECK(control("Next page").index > replacement);
}

TEST_CASE_FIXTURE(Seeing, "a hidden input is listed at what is drawn for it") {
    const std::string face = "<div style='margin:50px;width:200px;height:40px' onclick='hit(1)'>";
    const std::string clipped = " style='position:absolute;left:0;top:0;clip:rect(0 0 0 0)'";
    check_targets_take_clicks({
        {"editor", face + "<textarea aria-label=Target" + clipped + "></textarea>let a;</div>"},
        {"slider", face + "<input type=range aria-label=Target" + clipped + "></div>"},
        {"dropdown", face + "<input role=combobox aria-label=Target" + clipped + ">Oslo</div>"},
        {"checkbox",
         "<p style=margin:50px><input id=c type=checkbox onchange='hit(1)'" + clipped + "><label for=c>Target</label>"},
    });
}

TEST_CASE_FIXTURE(Seeing, "a trap for bots is not listed") {
    const auto trap = [](const std::string& attributes) {
        return PageCase{attributes, "<div style=height:40px>Write to us<textarea " + attributes +
                                        " style='position:absolute;clip:rect(0 0 0 0)'></textarea></div>"};
    };
    for_each_page(
        {trap("name=website"), trap("aria-label=Website tabindex=-1"), trap("aria-label=Website aria-hidden=true")},
        [&] { CHECK(seen().controls().empty()); });
}

}  // namespace browser_agent::testing
