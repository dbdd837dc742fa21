#include <doctest/doctest.h>

#include "tests/vision/page_cases.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Seeing, "no part of a secret is left where the view cuts through a long text") {
    resources.secrets.redactor().add("phrase", "zebra quartz violin");
    std::string text;
    for (int copy = 0; copy < 2000; ++copy) text += "zebra quartz violin " + std::to_string(copy) + " ";
    open("<p>" + text + "</p>");
    for (int scroll = 0; scroll < 4; ++scroll) {
        CHECK(shows("{{phrase}}"));
        for (const char* part : {"zeb", "bra", "qua", "rtz", "vio", "lin"}) CHECK_FALSE(shows(part));
        act({{"action", "scroll"}, {"amount", 333}});
    }
}

TEST_CASE_FIXTURE(Seeing, "text that a highlighter has split keeps its spaces and lines") {
    open(R"html(<p id=p>heapq.nlargest(n)</p><pre><b>@cache</b>
<b>def</b></pre><script>p.firstChild.splitText(6).splitText(0).splitText(1)</script>)html");
    CHECK(shows("heapq.nlargest(n)"));
    CHECK(shows("@cache\ndef"));
}

TEST_CASE_FIXTURE(Seeing, "text that nobody can read is left out") {
    const auto styled = [](const std::string& style) {
        return PageCase{style, "<p>Plain</p><p style='" + style + "'>Unseen</p>"};
    };
    for_each_page(
        {
            styled("display:none"),
            styled("visibility:hidden"),
            styled("opacity:0"),
            styled("filter:opacity(0)"),
            styled("font-size:1px"),
            styled("scale:0.02"),
            styled("position:absolute;left:-5000px"),
            styled("text-indent:-5000px"),
            styled("height:0;overflow:hidden"),
            styled("position:absolute;clip:rect(0,0,0,0)"),
            styled("clip-path:inset(50%)"),
            styled("clip-path:inset(0 100% 0 0)"),
            styled("color:transparent"),
            styled("-webkit-text-fill-color:transparent"),
            styled("color:#fefefe"),
            styled("color:navy;background:navy"),
            styled("color:oklch(0.5 0.1 200);background:oklch(0.5 0.1 200)"),
            {"closed details", "<details><summary>Plain</summary>Unseen</details>"},
            {"in a clickable box", "<div onclick=''>Plain <span style='color:white'>Unseen</span></div>"},
            {"unpainted SVG", "Plain<svg><text y=20 fill=none>Unseen</text></svg>"},
        },
        [&] {
            CHECK(shows("Plain"));
            CHECK_FALSE(shows("Unseen"));
        });
}

TEST_CASE_FIXTURE(Seeing, "text that only looks hidden is kept") {
    const std::string white = "<p style='position:relative;color:white'>Readable</p>";
    const std::string backdrop = "style='position:absolute;inset:0;background:black;pointer-events:none'";
    for_each_page(
        {
            {"on tinted glass", "<div style='background:black'><div style='background:#fff2'>" + white},
            {"on a backdrop that lets clicks through", "<div><div " + backdrop + "></div></div>" + white},
            {"on a pseudo-element",
             "<style>div::before{content:'';position:absolute;inset:0;background:black}</style><div>" + white},
            {"on a later section",
             "<header style='position:absolute'>" + white + "</header><main style='height:200px;background:black'>"},
            {"in a shadow root",
             "<div><template shadowrootmode=open><i " + backdrop + "></i>" + white + "</template></div>"},
            {"in the dark scheme", "<meta name=color-scheme content=dark><p>Readable"},
            {"blended", "<p style='color:white;mix-blend-mode:difference'>Readable"},
            {"outlined", "<p style='color:transparent;-webkit-text-stroke:1px black'>Readable"},
            {"filled by a gradient",
             "<h1 style='background:linear-gradient(red,blue);background-clip:text;color:transparent'><b>Readable"},
            {"shown again", "<div style='visibility:hidden'><p style='visibility:visible'>Readable"},
            {"sized again", "<div style='font-size:0'><span style='font-size:14px'>Readable"},
            {"spilling out", "<div style='height:0'>Readable"},
            {"hidden from screen readers", "<p aria-hidden=true>Readable"},
            {"from a style sheet", "<style>p::after{content:'Readable'}</style><p></p>"},
            {"in a disabled part", "<p inert>Readable"},
            {"in a band that bleeds", "<p style='clip-path:inset(0 -100%)'>Readable"},
            {"with a clip that does not apply", "<p style='clip:rect(0,0,0,0)'>Readable"},
            {"in a popover of a clipped, faded box",
             "<div style='position:relative;overflow:hidden;height:9px;opacity:0'><p popover style='position:absolute;"
             "inset:99px auto auto 0'>Readable</p></div><script>$('p').showPopover()</script>"},
        },
        [&] { CHECK(shows("Readable")); });
}

TEST_CASE_FIXTURE(Seeing, "tables read as rows, whatever they are built from") {
    const std::string cells = "<div>Tea</div><div>3.10</div><div>Jam</div><div>4.20</div>";
    for_each_page(
        {
            {"table", "<table><tr><td><p>Tea<td>3.10<tr><td>Jam<td><div>4.20</div></table>"},
            {"grid", "<div style='display:grid;grid-template-columns:1fr 1fr'>" + cells},
            {"right to left", "<div dir=rtl style='display:grid;grid-template-columns:1fr 1fr'>" + cells},
            {"floats", "<style>div{float:left;width:50%}</style>" + cells},
            {"flex", "<style>p{display:flex}</style><p><b>Tea</b><b>3.10</b><p><b>Jam</b><b>4.20</b>"},
            {"ARIA",
             "<p role=row><b role=cell>Tea</b><b role=cell>3.10</b><p role=row><b role=cell>Jam</b><b "
             "role=cell>4.20</b>"},
        },
        [&] {
            CHECK(shows("Tea | 3.10\n"));
            CHECK(shows("Jam | 4.20\n"));
        });
}

TEST_CASE_FIXTURE(Seeing, "text keeps its shape") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<h2>Two <i>words</i></h2>un<b>broken</b><br>next", "## Two words\nunbroken\nnext\n"},
        {"<pre>if a:\n    b()</pre>", "if a:\n    b()\n"},
        {"<table><tr><td>a<td><td>c</table>", "| a | | c\n"},
        {"<table height=500><tr><td><p>One<p>Two</table>", "One\nTwo\n"},
        {"<b style='display:inline-block;width:90px'>12</b><b style='display:inline-block'>50</b>", "12 50\n"},
        {"Was <del>9.00</del> now 5.00", "Was ~~9.00~~ now 5.00\n"},
        {"Was <del><span><i>$</i>9</span></del> now $5", "Was ~~$9~~ now $5\n"},
        {"<s>Tea <b style='display:inline-block'>sold out</b></s>", "~~Tea~~ sold out\n"},
        {"<span role=img aria-label='4 of 5 stars' style='padding:9px'></span>", "(image: 4 of 5 stars)"},
        {"<progress aria-label=Upload value=30 max=80></progress>", "(Upload: 30 of 80)"},
    };
    for (const auto& [html, expected] : cases) {
        open(html);
        INFO(text());
        CHECK(shows(expected));
    }
}

TEST_CASE_FIXTURE(Seeing, "of one very long text only the part in view is shown") {
    open(R"(<pre style="line-height:20px;margin:0"></pre><script>
        $('pre').textContent = Array.from({length: 9000}, (_, n) => `line ${n};`).join('\n'); scroll(0, 80000)</script>)");
    CHECK(shows("line 4001;"));
    CHECK(shows("line 4034;"));
    CHECK_FALSE(shows("line 3900;"));
    CHECK_FALSE(shows("line 4100;"));
}

TEST_CASE_FIXTURE(Seeing, "a dense page stays within the budget and keeps its dialog") {
    open(R"html(<body style="font-size:8px"><script>
        for (let n = 0; n < 2000; n++) document.write(`<a href=/${n}>item ${n}</a> `)</script>
        <div role=dialog style="position:fixed;bottom:0;background:white"><button>Accept</button></div>)html");
    CHECK(text().size() < 12000);
    CHECK(shows("link \"item 0\""));
    CHECK(shows("button \"Accept\""));
    CHECK(shows("more like these"));

    open(R"html(<body style="font-size:6px;columns:9"><script>
        for (let n = 0; n < 900; n++) document.write(`<div>The item number ${n}</div>`)</script>)html");
    CHECK(text().size() < 12000);
    CHECK(shows("more lines do not fit"));
}

TEST_CASE_FIXTURE(Seeing, "a match may cross elements, but never the cells of a table") {
    for_each_page({{"table", "<table><tr><td>Part <b>2</b><td>37</table>"},
                   {"ARIA", "<p role=row><span role=gridcell>Part <b>2</b></span><span role=gridcell>37</span>"}},
                  [&] {
                      CHECK(code_of(act({{"action", "find_text"}, {"text", "Part 2"}})) == "ok");
                      CHECK(code_of(act({{"action", "find_text"}, {"text", "Part 237"}})) == "NOT_FOUND");
                  });
}

}  // namespace browser_agent::testing
