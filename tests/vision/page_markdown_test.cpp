#include "vision/page_markdown.h"

#include <doctest/doctest.h>

#include "cdp/context.h"
#include "cdp/settle.h"
#include "cdp/targets/page_target.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {
namespace {

class Extracting : public Browsing {
public:
    std::string markdown_of(const std::string& html, Links links = Links::TextOnly) {
        site.page("/", html);
        Context context(browser(), options, folder.path(), nullptr, progress);
        if (browser().capabilities().asks_person)
            context.set_load_approver([](const std::string& /*url*/) { return Admission::Granted; });
        const auto tab = context.current(progress);
        Settler settler(context);
        settler.expect_input(tab, progress);
        tab->target().navigate("Page.navigate", {{"url", site.url()}}, progress);
        settler.wait(progress);
        return page_markdown(tab, links, progress);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Extracting, "Markdown keeps headings, lists, tables, code and fields") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<h2>Tea</h2><p>Green <b>and</b>\n black<br>Loose", "## Tea\nGreen and black\nLoose"},
        {"<ul><li>Tea<ol start=3><li>Green<li>Black</ol><li>Jam</ul>", "- Tea\n  3. Green\n  4. Black\n- Jam"},
        {"<table><tr><th>Item<th>Price<tr><td><p>A|B<td>3<tr><td colspan=2>Sum</table>",
         "| Item | Price |\n| - | - |\n| A\\|B | 3 |\n| Sum | |"},
        {"<pre>if a:\n  b()</pre>", "```\nif a:\n  b()\n```"},
        {"<s>9.00</s> 5.00", "~~9.00~~ 5.00"},
        {"<s><span><i>$</i>9</span></s> $5", "~~$9~~ $5"},
        {"<input aria-label=Town value=Oslo><input type=password aria-label=Pin value=1234><input type=radio checked>",
         "[Town: Oslo] [Pin: withheld] [x]"},
    };
    for (const auto& [html, expected] : cases) CHECK(markdown_of(html) == expected);
}

TEST_CASE_FIXTURE(Extracting, "Markdown gives whole addresses, and only when asked") {
    const std::string html = "<a href=/tea>Tea</a> <a href='javascript:void 0'>Menu</a>";
    CHECK(markdown_of(html) == "Tea Menu");
    CHECK(markdown_of(html, Links::WithAddresses) == "[Tea](" + site.url("/tea") + ") Menu");
}

TEST_CASE_FIXTURE(Extracting, "Markdown has frames and closed roots in place, far below the fold") {
    site.page("/inner", "Framed");
    CHECK(markdown_of(
              "<p style='margin-bottom:9000px'>Top</p><iframe src=" + site.other("/inner") +
              "></iframe><x-box><template shadowrootmode=closed>Closed <slot></slot></template>slotted</x-box>") ==
          "Top\nFramed\nClosed slotted");
}

TEST_CASE_FIXTURE(Extracting, "Markdown leaves out hidden text, and keeps what scrolling would show") {
    CHECK(markdown_of(R"html(<p hidden>a<p style="opacity:0">b<p style="color:white">c<p style="font-size:0">d
        <p style="height:0;overflow:hidden">e<p style="position:absolute;left:-9999px">f
        <p style="position:absolute;clip:rect(0,0,0,0)">g<p style="visibility:hidden"><img alt=h><input value=i>
        <p style="margin-top:3000px;opacity:0;transition:opacity 1s">Fades in
        <p style="content-visibility:auto">Lazy</p>
        <div style="position:relative"><i style="position:absolute;inset:0;background:black"></i>
        <p style="position:relative;color:white">On a backdrop</div>)html") == "Fades in\nLazy\nOn a backdrop");
}

TEST_CASE_FIXTURE(Extracting, "Markdown says where it gives up on a page of too many elements") {
    // As markup, since on a busy machine a script that wrote it would be stopped as frozen.
    std::string filler;
    for (int count = 0; count < 150'000; ++count) filler += "<i hidden></i>";
    const std::string text = markdown_of("<p>First" + filler + "<p>Last");
    CHECK(text.starts_with("First\n(The rest of the page is too much to read."));
}

}  // namespace browser_agent::testing
