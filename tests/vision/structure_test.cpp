#include <doctest/doctest.h>

#include "tests/vision/page_cases.h"

namespace browser_agent::testing {
namespace {

using Expectations = std::vector<std::pair<std::string, std::string>>;

class Reading : public Seeing {
public:
    void check_pages_show(const Expectations& cases) {
        for (const auto& [html, expected] : cases) {
            open(html);
            INFO(html, "\n", text());
            CHECK(shows(expected));
        }
    }
};

std::string repeated(int count, const std::string& pattern) {
    std::string text;
    for (int number = 0; number < count; ++number) text += fmt::format(fmt::runtime(pattern), number);
    return text;
}

}  // namespace

TEST_CASE_FIXTURE(Reading, "a row stays one line, and its controls follow it") {
    const std::string parts = "<div><a href=/a>Tea</a></div><div>3.10</div><div>Green</div>";
    check_pages_show({
        {"<table><tr><td><input type=checkbox checked><td><a href=/a>Tea</a><td>3.10<td><input value=2></table>",
         "| [x] | Tea | 3.10 | 2\n ["},
        {"<table><tr><td colspan=2>Sum<td>9</table>", "| Sum | | 9\n"},
        {"<table><tr><td rowspan=2>West<td>Oslo<td>3<tr><td>Bergen<td>7</table>", "| ↑ | Bergen | 7\n"},
        {"<table><tr><td>Tea<td><i class='fa fa-check' style=padding:6px></i></table>", "| Tea | (icon: fa-check)\n"},
        {"<style>p{display:flex}b{width:99px}</style><p><b>Rent</b><b>5</b><b></b><p><b>Pay</b><b></b><b>9</b>",
         "\nPay | | 9\n"},
        {"<table><tr onclick=hit()><td>Tea<td>3.10</table>", "clickable \"Tea | 3.10\""},
        {"<style>li{display:flex;gap:9px}</style><li>" + parts + "<li>" + parts, "Tea | 3.10 | Green\n ["},
        {"<table><tr><th aria-sort=ascending>Price<th class='sorted desc'>Age</table>",
         "| Price (sorted ascending) | Age (sorted descending)\n"},
    });
}

TEST_CASE_FIXTURE(Reading, "a label stays with its value") {
    check_pages_show({
        {"<div style=display:flex><div><div>Paid</div><div>12</div></div><div><div>Open</div><div>7</div></div></div>",
         "\nPaid 12\nOpen 7\n"},
        {"<p>Intro</p><div style=display:flex><i style=width:9px></i><p>Key</div>", "\nIntro\nKey\n"},
        {"<style>div{display:inline-block}</style><div>Paid<br>12</div><div>Open<br>7</div>", "\nPaid 12\nOpen 7\n"},
        {"$19<sup>99</sup>, order 7<span style=margin-left:6px>3</span>", "$19 99 , order 7 3\n"},
        {"<style>div{float:left;margin:9px}</style><div>Paid<br>12</div><div>Open<br>7</div>", "\nPaid 12\nOpen 7\n"},
    });
}

TEST_CASE_FIXTURE(Reading, "text is read in the order in which it is seen") {
    check_pages_show({
        {"<p style=position:absolute;top:60px>c<p style=position:absolute;top:0>a<p style=position:absolute;top:30px>b",
         "\na\nb\nc\n"},
        {"<div style=position:relative><p style=transform:translateY(90px)>b<p style=transform:translateY(-30px)>a",
         "\na\nb\n"},
        {"<div style=display:flex;flex-direction:column-reverse><p>b<p>a", "\na\nb\n"},
        {"<div style=display:flex;gap:9px><p style=order:2>b<p>a", "\na | b\n"},
        {"<div style=columns:2><p>a<p>b<p>c<p>d", "a"},
    });
    CHECK(text().find("\nb") < text().find('c', text().find("\n\n")));
}

TEST_CASE_FIXTURE(Reading, "code keeps its indentation wherever it stands") {
    check_pages_show({
        {"<table><tr><td>7<td><code style=white-space:pre-wrap>    b()\n</code><td>x</table>", "| 7 |     b() | x\n"},
        {"<div>if a:</div><div><span>&nbsp;&nbsp;</span><span>b()</span></div>", "if a:\n  b()\n"},
        {"<pre>if a:\n\t<b>b</b>()</pre>", "if a:\n    b()\n"},
    });
}

TEST_CASE_FIXTURE(Reading, "generated text is kept if it means something, by the observation and the search alike") {
    check_pages_show({
        {"<style>[data-s]::before{content:attr(data-s)}</style><p><span data-s=+></span> added", "\n+ added\n"},
        {"<style>p::before{content:'·'}p::after{content:'\\e001'}</style><p>Tea", "\nTea\n"},
        {"<style>p::after{content:'Tip';opacity:0}</style><p>Tea", "\nTea\n"},
        {"<style>div{& p::after{content:' kg'}}</style><div><p>3", "\n3 kg\n"},
        {"<ol start=4><li>Stir<li>Pour</ol>", "\n4. Stir\n5. Pour\n"},
        {"<style>.owed::before{content:'-$'}</style><p class=owed>38", "\n-$38\n"},
    });
    CHECK(code_of(act({{"action", "find_text"}, {"text", "-$38"}})) == "ok");
}

TEST_CASE_FIXTURE(Reading, "a canvas is read from its fallback, unless that only apologises") {
    open("<canvas><table><tr><th>Order<th>Sum<tr><td>1005<td>89</table></canvas>");
    CHECK(shows("| Order | Sum\n| 1005 | 89\n"));
    CHECK(code_of(act({{"action", "find_text"}, {"text", "1005"}})) == "ok");
    open("<canvas>Your browser does not support this.</canvas>");
    CHECK_FALSE(shows("support"));
}

TEST_CASE_FIXTURE(Reading, "text behind a modal layer is left out, with or without a role") {
    const std::string page = "<p>Ledger</p>";
    const std::string shade = "position:fixed;inset:0;background:#0006";
    const std::string box = "<div style='position:fixed;top:200px;left:400px;background:white'>Sure?</div>";
    for_each_page(
        {
            {"around the box", page + "<div style='" + shade + "'>" + box + "</div>"},
            {"beside the box", page + "<div style='" + shade + "'></div>" + box},
            {"under a holder", page + "<div style='" + shade + "'></div><div style=position:fixed;inset:0>" + box},
            {"with clicks switched off",
             "<body style=pointer-events:none>" + page + "<div style='pointer-events:auto;" + shade + "'>" + box},
            {"native", page + "<dialog>Sure?</dialog><script>$('dialog').showModal()</script>"},
        },
        [&] {
            CHECK(shows("Sure?"));
            CHECK_FALSE(shows("Ledger"));
            CHECK(shows("not listed: the page's text"));
        });
    CHECK(output_text(act({{"action", "find_text"}, {"text", "Ledger"}})).find("lies behind dialog") !=
          std::string::npos);
}

TEST_CASE_FIXTURE(Reading, "a layer that hides nothing takes no text away") {
    const std::string layer = "position:fixed;inset:0;";
    for_each_page(
        {
            {"catches clicks", "<p>Ledger</p><div style='" + layer + "'></div>"},
            {"lies below", "<div style='" + layer + "background:pink;z-index:-1'></div><p>Ledger"},
            {"lies below its parent's text",
             "<div style=position:relative;height:700px><div "
             "style='position:absolute;inset:0;background:pink;z-index:-1'></div>Ledger"},
            {"tints a picture",
             "<div style=position:relative;height:700px><div "
             "style='position:absolute;inset:0;background:#0003'></div><p>Ledger"},
            {"is the page", "<div style='" + layer + "background:white'><p>Ledger"},
            {"has a caption",
             "<div style='" + layer + "background:pink'></div><p style=position:relative;pointer-events:none>Ledger"},
        },
        [&] { CHECK(shows("Ledger")); });
}

TEST_CASE_FIXTURE(Reading, "a crowd of look-alikes is folded, and leaves room for what follows") {
    open("<svg width=900 height=90>" +
         repeated(400, "<rect x={0}e0 y=9 width=1 height=40 onclick=hit() transform=translate({0}) />") +
         "</svg><a href=/a>Repository</a>");
    CHECK(shows(" more like these. Aim at one by its point.)"));
    CHECK(shows("link \"Repository\""));
    CHECK(text().size() < 1000);

    open("<body style=font-size:9px>" + repeated(600, "<a href=/{0}>Seat {0}</a> ") + "<p>Total 40</p>");
    CHECK(shows("to \"Seat 598\". Aim at one by its name.)"));
    CHECK(shows("Total 40"));
    CHECK(code_of(act({{"action", "click"}, {"description", "\"Seat 590\""}})) == "ok");
}

TEST_CASE_FIXTURE(Reading, "the rest of a small page is shown once, and that of a large one is not") {
    const std::string rows = repeated(40, "<tr><td>Row {0}.<td><button onclick=hit({0})>Pick {0}</button>");
    for_each_page({{"page", "<h1>Top</h1><table>" + rows + "</table><p>Foot"},
                   {"pane", "<h1>Top</h1><div style=height:300px;overflow:auto><table>" + rows + "</table><p>Foot"}},
                  [&] {
                      CHECK(shows("(All the rest of the page that has loaded.)"));
                      CHECK(shows("| Row 39. | Pick 39\n"));
                      CHECK(shows("Foot"));
                      CHECK(text().find("Row 1.") == text().rfind("Row 1."));
                      CHECK(controls("Pick 1").size() == 1);
                      CHECK(code_of(click("Pick 39")) == "ok");
                      CHECK(shows("| Row 0. | Pick 0\n"));
                  });
    open(repeated(400, "<p>Line {0} has a good many words in it. <a href=/{0}>More</a>"));
    CHECK_FALSE(shows("All the rest"));
    CHECK_FALSE(shows("Line 399"));
}

TEST_CASE_FIXTURE(Reading, "the rest of a page has nothing that scrolling would not show") {
    open(R"html(<p style=height:1500px>Top</p><p>Foot<p style=color:white>Unseen<p hidden>Unseen
        <p style=position:relative;left:-9999px>Unseen</p>
        <div style=height:20px;overflow:hidden><div style=height:30px>Slide</div>Unseen</div>
        <input aria-label=Unseen tabindex=-1 style="position:absolute;clip:rect(0,0,0,0)">
        <nav style=opacity:0;pointer-events:none><a href=/a>Unseen</a></nav>)html");
    CHECK(shows("Foot"));
    CHECK_FALSE(shows("Unseen"));

    open("<p style=height:1500px>Top</p><p style='opacity:0;transition:opacity 1s'>Unseen");
    CHECK_FALSE(shows("Unseen"));
    CHECK(output_text(act({{"action", "find_text"}, {"text", "Unseen"}})).find("is in view") == std::string::npos);
}

TEST_CASE_FIXTURE(Reading, "controls of one name say whose they are") {
    check_pages_show({
        {"<button>Drop</button> Kettle<br><button disabled>Drop</button> Toaster", R"(of="Toaster" disabled)"},
        {"<li>Kettle <button>Drop</button><li>Toaster <button>Drop</button>", "button \"Drop\" of=\"Toaster\""},
        {"<li><i>New</i><p>Order <b>7</b></p><button>Drop</button><li><i>New</i><p>Order "
         "<b>8</b></p><button>Drop</button>",
         "of=\"Order 8\""},
        {"<section><h2>Home</h2><button>Save</button></section><form><h2>Work</h2><button>Save</button></form>",
         "button \"Save\" of=\"Work\""},
        {"<li><p hidden>Unseen</p>A1 <button>Drop</button><li><p hidden>Other</p>B1 <button>Drop</button>",
         "of=\"A1\""},
        {"<a href=/a>Help</a><p>Text</p><footer>Foot <a href=/b>Help</a></footer>", "Foot\n["},
    });
    CHECK_FALSE(shows(" of="));
    open("<p onclick=''>Ann<p onclick=''>Bob<p onclick=''>Ann");
    CHECK_FALSE(shows(" of="));
}

TEST_CASE_FIXTURE(Reading, "a description may name a control with its owner") {
    open(
        "<li><p>K</p><p>Kettle</p><button onclick=hit(1)>Drop</button><li><p>T</p><p>Toaster</p><button "
        "onclick=hit(2)>Drop</button>");
    CHECK(code_of(act({{"action", "click"}, {"description", R"("Drop" of "Blender")"}})) == "NOT_FOUND");
    CHECK(code_of(act({{"action", "click"}, {"description", R"("Drop" of "Toaster")"}})) == "ok");
    CHECK(site.hits() == "[2]");
}

TEST_CASE_FIXTURE(Reading, "a box without a scroll bar that a search has moved can be scrolled back") {
    open("<body style=margin:0><div style=height:100vh;overflow:hidden><p style=height:1500px>Top<p>Foot</div>");
    act({{"action", "find_text"}, {"text", "Foot"}});
    CHECK(shows(" above="));
    act({{"action", "scroll"}, {"direction", "up"}, {"amount", 5000}});
    CHECK(shows("Top"));
}

TEST_CASE_FIXTURE(Reading, "the owner of a control gives no part of a secret away") {
    resources.secrets.redactor().add("key", "zebra-quartz-violin");
    open("<li>zebra-<b>quartz</b>-violin <button>Copy</button><li>Other <button>Copy</button>");
    CHECK(shows("of=\"{{key}}\""));
    CHECK_FALSE(shows("zebra"));
}

TEST_CASE_FIXTURE(Reading, "a control without a name is known by what stands beside it, or by its icon") {
    const std::string square = " style='display:inline-block;width:16px;height:16px'";
    check_pages_show({
        {"<div><label>Town</label><input></div><div><label>Zip</label><p>Five digits</p><input class='mt-2 "
         "w-full'></div>",
         R"(textbox "" hint="Zip")"},
        {"<h3>Sign in</h3><div><input><label>Email</label></div>", R"(hint="Email")"},
        {"<input><label>Town</label><input value=N1><label>Zip</label>", R"(hint="Zip" value="N1")"},
        {"<div style='display:grid;grid-template-columns:1fr 1fr'><label>First</label><label>Last</label><input "
         "value=A><input>",
         R"(hint="First" value="A")"},
        {"<table><tr><th colspan=2>Item<th>Stock<tr><td>Tea<td>Green<td><input></table>", R"(hint="Stock")"},
        {"Size: <input type=radio> Small <input type=radio checked> Large", R"(hint="Large" checked)"},
        {"<table><tr><th>Item<th>Stock<tr><td>Tea<td><input></table>", R"(hint="Stock")"},
        {"<table><tr><th>Title<td><input></table>", R"(hint="Title")"},
        {"<a href=#><i class='fa fa-fw fa-plus'" + square + "></i></a>", R"(hint="fa-plus")"},
        {"<button class='p-2 rounded-lg' data-action=archive></button>", R"(hint="archive")"},
        {"<button class='p-2 hover:bg-red-100 css-1x9k'></button>", R"(hint="button")"},
    });
}

TEST_CASE_FIXTURE(Reading, "a state that is only drawn is shown") {
    const std::string track =
        "<p>Rain <span onclick=hit() style='display:inline-block;width:40px;height:20px;"
        "border-radius:10px;background:#ccc'><i style='display:block;width:18px;height:18px;";
    check_pages_show({
        {track + "margin-left:20px'></i></span>", R"(hint="Rain" on ()"},
        {track + "'></i></span>", R"(hint="Rain" off ()"},
        {"<p onclick=hit()><span class='box is-checked'></span> Rain", R"("Rain" checked ()"},
        {"<li class=selected><a href=/a>All</a>", R"("All" selected ()"},
        {"<button class='not-selected peer-checked:flex inactive'>A</button>", R"("A" ()"},
        {"<button class='text-current js-delete-selected log-off'>A</button>", R"("A" ()"},
        {"<button class=tab_active__x1y>A</button>", R"("A" active ()"},
        {"<button class=active aria-pressed=false>A</button>", R"("A" ()"},
        {"<button><i class=icon-eye-off></i>A</button>", R"("A" ()"},
        {"<select aria-label=A><optgroup label=Texas><option>Paris</optgroup><optgroup "
         "label=France><option>Paris</select>",
         R"(group="Texas" options="Texas: Paris | France: Paris")"},
    });
}

TEST_CASE_FIXTURE(Reading, "one control has one line, and a part that acts by itself has its own") {
    check_targets_take_clicks({
        {"wrapper", "<div style=cursor:pointer;width:200px onclick=''><div onclick=hit(1)>Target</div></div>"},
        {"link without an address",
         "<table><tr style=cursor:pointer><td><a onmouseup=hit(1)>Target</a><td>Weekly</table>"},
        {"arrow of a tree",
         "<div role=treeitem aria-label=Docs style=cursor:pointer><span class=tree-arrow title=Target "
         "onmouseup=hit(1) style=padding:8px></span>Docs</div>"},
    });
    open(R"(<div id=root><p>Thanks</div><script>
        for (const type of 'click mousedown mouseup keydown input scroll copy focusin'.split(' '))
          root.addEventListener(type, () => {}, true)</script>)");
    CHECK(control_names() == "");
}

TEST_CASE_FIXTURE(Reading, "a long value is shown where it is scrolled to") {
    open("<textarea aria-label=Log>" + repeated(300, "step {0}\n") + "halted</textarea>");
    CHECK_FALSE(shows("halted"));
    act("scroll", "Log", {{"direction", "down"}, {"amount", 9000}});
    CHECK(shows("halted\""));
    CHECK(shows("value=\"…"));
}

}  // namespace browser_agent::testing
