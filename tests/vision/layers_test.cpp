#include <doctest/doctest.h>

#include "tests/vision/page_cases.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Seeing, "nothing behind a modal layer gets an index, in view or out of it") {
    const std::string page = "<button>Behind</button><p style='margin-top:1000px'><button>Below</button></p>";
    const std::string box =
        "<div role=dialog aria-modal=true style='margin:200px;background:white'><button>Close</button></div>";
    for_each_page(
        {
            {"dialog", page + "<dialog><button>Close</button></dialog><script>$('dialog').showModal()</script>"},
            {"dialog in a shadow root",
             page + "<div><template shadowrootmode=open><dialog><button>Close</button></dialog></template></div>"
                    "<script>$('div').shadowRoot.firstChild.showModal()</script>"},
            {"fixed overlay", page + "<div style='position:fixed;inset:0;background:#0006'>" + box},
            {"inert page", "<main inert>" + page + "</main><button style='position:fixed;top:90px'>Close</button>"},
        },
        [&] { CHECK(control_names() == "Close"); });
}

TEST_CASE_FIXTURE(Seeing, "a dialog is marked, and named as what covers the page") {
    open(R"(<button>Buy</button><dialog aria-label=Cookies>We bake.<button>Fine</button></dialog>
        <script>$('dialog').showModal()</script>)");
    INFO(text());
    CHECK(shows("Covered by dialog \"Cookies\", and so not listed: 1 control and the page's text\n"));
    CHECK(shows("<dialog \"Cookies\">\nWe bake.\n["));
    CHECK(shows("</dialog>"));
}

TEST_CASE_FIXTURE(Seeing, "a long dialog's own controls are offered beyond its fold") {
    open(R"(<dialog style="height:300px"><button>Close</button><p style="height:900px">Terms</p><button>Agree</button>
        </dialog><script>$('dialog').showModal()</script>)");
    CHECK_FALSE(control("Agree").point);
}

TEST_CASE_FIXTURE(Seeing, "a layer that leaves the page usable hides only what it covers") {
    const std::string page = "<button>Free</button><p style='margin-top:1000px'><button>Below</button></p>";
    for_each_page(
        {
            {"popover", page + "<div popover><button>Menu</button></div><script>$('div').showPopover()</script>"},
            {"banner that only claims to be modal",
             page + "<div role=dialog aria-modal=true style='position:fixed;bottom:0'><button>Menu</button></div>"},
        },
        [&] { CHECK(control_names() == "Free, Menu, Below"); });
}

TEST_CASE_FIXTURE(Seeing, "what a page has put away is neither listed nor counted as covered") {
    for_each_page(
        {
            {"drawer", "<nav style='position:fixed;top:0;left:0;translate:-110%'><a href=/a>Away</a></nav>"},
            {"folded", "<div style='max-height:0;overflow:hidden'><a href=/a>Away</a></div>"},
            {"faded menu",
             "<nav style='position:absolute;opacity:0;pointer-events:none'><a href=/a>Away</a></nav><p>Text"},
            {"closed popover", "<div popover><a href=/a>Away</a></div>"},
            {"skip link", "<a href=#main style='position:absolute;top:-50px'>Away</a>"},
        },
        [&] {
            CHECK_FALSE(shows("Away"));
            CHECK_FALSE(shows("Covered"));
        });
}

TEST_CASE_FIXTURE(Seeing, "the page and each pane say how much is left") {
    open(R"(<body style="margin:0;height:2720px"><div aria-label=Inbox style="height:200px;overflow:auto">
        <p style="margin:0;height:300px">Read</p><p style="margin:0;height:200px">Showing</p>
        <p style="margin:0;height:500px">Later</p></div><script>$('div').scrollTop = 300</script>)");
    INFO(text());
    CHECK(shows("Out of view: 2000 px below"));
    CHECK(shows("scrollable \"Inbox\" above=300 below=500"));
    CHECK(shows("Showing"));
    CHECK_FALSE(shows("Read"));
    CHECK_FALSE(shows("Later"));
}

TEST_CASE_FIXTURE(Seeing, "a virtual list shows the rows that it has drawn, and its whole length") {
    open(
        R"html(<div id=list aria-label=Rows style="height:100px;overflow:auto"><div style="height:50000px;position:relative">
        </div></div><script>
        const draw = () => list.firstChild.innerHTML = [0, 1].map((n) => n + Math.floor(list.scrollTop / 50))
          .map((n) => `<div style="position:absolute;translate:0 ${n * 50}px">Row ${n}.</div>`).join('');
        list.onscroll = draw; draw()</script>)html");
    CHECK(shows("below=49900"));
    act("scroll", "Rows", {{"direction", "down"}, {"amount", 5000}});
    INFO(text());
    CHECK(shows("above=5000 below=44900"));
    CHECK(shows("Row 100.\n"));
}

TEST_CASE_FIXTURE(Seeing, "a chat that grows upwards has its room above") {
    open(R"(<div style="height:100px;overflow:auto;display:flex;flex-direction:column-reverse">
        <p style="flex:0 0 600px;margin:0"></div>)");
    CHECK(shows("scrollable \"\" above=500 ("));
}

TEST_CASE_FIXTURE(Seeing, "what an action brought is marked as new, once") {
    open(R"html(<h1>Shop</h1><p>Tea</p><button onclick="this.insertAdjacentHTML('afterend',
        '<p>Added</p><a href=/cart>Cart</a>')">Add</button>)html");
    CHECK_FALSE(shows("new"));
    click("Add");
    CHECK(shows("\n(new) Added\n"));
    CHECK(shows("link \"Cart\" new ("));
    CHECK_FALSE(control("Add").is_new);
    observe();
    CHECK_FALSE(shows("new"));
}

}  // namespace browser_agent::testing
