#include <string>

#include "cdp/input/input.h"
#include "cdp/settle.h"
#include "tests/agent/actions/acting.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

namespace {

const std::string card =
    R"html(<button draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</button>)html";
const std::string bin = R"html(<button style=padding:40px ondragover=event.preventDefault()
                                       ondrop="hit(event.dataTransfer.getData('text'))">Bin</button>)html";

Outcome drag(Acting& acting, const std::string& from, const std::string& to) {
    return acting.perform(
        "drag", {{"from", {{"index", acting.control(from).index}}}, {"to", {{"index", acting.control(to).index}}}});
}

}  // namespace

TEST_CASE_FIXTURE(Acting, "HTML drag and drop delivers its data") {
    SUBCASE("side by side") {
        open(card + bin);
    }
    SUBCASE("across a scroll") {
        open(card + "<p style=height:1200px></p>" + bin);
    }
    SUBCASE("in a foreign frame") {
        open("<p style=height:90px></p>" + foreign_frame(card + "<p>" + bin));
    }
    CHECK(code_of(drag(*this, "Card", "Bin")) == "ok");
    CHECK(site.hits() == R"(["card"])");
}

TEST_CASE_FIXTURE(Acting, "a drag ends just past the middle of its destination, where a sortable list makes room") {
    open(R"html(<style>button { display: block; height: 40px }</style><button>One</button><button id=two>Two</button>
      <script>onpointerup = (event) => { const box = two.getBoundingClientRect();
                                         hit(event.y > box.top + 20 && event.y < box.bottom) }</script>)html");
    drag(*this, "One", "Two");
    CHECK(site.hits() == "[true]");
}

TEST_CASE_FIXTURE(Acting, "a drag that follows the pointer ends over its destination") {
    const std::string script = R"(<script>let moves = 0;
      onpointermove = (event) => moves += event.buttons;
      onpointerup = (event) => hit([moves > 2, document.elementFromPoint(event.x, event.y).textContent]);</script>)";
    const auto page = [&](const std::string& gap) {
        return "<button>Card</button><p style=height:" + gap + "></p><button>Bin</button>" + script;
    };
    SUBCASE("in view") {
        open(page("200px"));
    }
    SUBCASE("across a scroll") {
        open(page("1200px"));
    }
    SUBCASE("in a foreign frame") {
        open(foreign_frame(page("200px")));
    }
    drag(*this, "Card", "Bin");
    CHECK(site.hits() == R"([[true,"Bin"]])");
}

TEST_CASE_FIXTURE(Acting, "a drag moves a slider") {
    open("<input type=range value=0 style=position:fixed;left:100px;top:100px;width:400px;margin:0>");
    perform("drag", {{"from", {{"x", 108}, {"y", 108}}}, {"to", {{"x", 300}, {"y", 108}}}});
    CHECK(evaluate("$('input').value") == "50");
}

TEST_CASE_FIXTURE(Acting, "a path visits each of its points with the button down") {
    open("<script>const seen = new Set(); onmousemove = (e) => e.buttons && seen.add(e.x + ':' + e.y)</script>");
    perform("drag", Json::parse(R"({"path": [{"x":10,"y":10}, {"x":90,"y":20}, {"x":30,"y":70}]})"));
    CHECK(evaluate("[...seen].join()") == "90:20,30:70");
    CHECK(failure_of(perform("drag", Json::parse(R"({"path": [{"x":10,"y":10}]})"))) == "INVALID_ACTION");
}

TEST_CASE_FIXTURE(Acting, "nothing is picked up if the destination is gone") {
    open("<body onmousedown=hit(1)>" + card + bin);
    evaluate("$('[ondrop]').remove()");
    CHECK(failure_of(drag(*this, "Card", "Bin")) == "STALE_ELEMENT_REFERENCE");
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "a drop that nothing takes ends the drag, and the mouse works on") {
    open("<body ondragend=hit(event.dataTransfer.dropEffect)>" + card + "<button onclick=hit(1)>Wall</button>");
    drag(*this, "Card", "Wall");
    click("Wall");
    CHECK(site.hits() == R"(["none",1])");
}

TEST_CASE_FIXTURE(Acting, "a drop that asks a question leaves the dialog to be answered") {
    open(card + R"html(<button ondragover=event.preventDefault() ondrop="hit(confirm('Sure?'))">Bin</button>)html");
    CHECK(told(drag(*this, "Card", "Bin")) == Contains("A dialog opened."));
    perform("dialog", {{"accept", true}});
    CHECK(site.hits() == "[true]");
}

TEST_CASE_FIXTURE(Acting, "input that is given up halfway leaves no button or key down, and clicks nothing") {
    open(card + R"html(<button style=padding:200px onclick=ups.push('click')>Plain</button><script>var ups = [];
      for (const type of ['keyup', 'dragend', 'pointerup']) addEventListener(type, () => ups.push(type))</script>)html");
    ViewPoint start = control("Plain").point.value();
    Chord modifiers{key_named("Alt")};
    std::string expected = "keyup,pointerup";
    SUBCASE("a drag that follows the pointer") {}
    SUBCASE("HTML drag and drop") {
        start = control("Card").point.value();
        modifiers.clear();  // The browser gives a page no keys until it has ended the drag.
        expected = "dragend";
    }
    {
        const auto style = make_input_style(options);
        const auto tab = driver().context().current(progress);
        Settler settler(driver().context());
        settler.expect_input(tab, progress);
        Input input(tab, *style, progress);
        input.hold(start, modifiers);
        input.carry({start.x + 50, start.y + 50}, Motion::Glide);
    }
    CHECK(eventually([&] { return evaluate("ups.sort().join()") == expected; }));
}

TEST_CASE_FIXTURE(Acting, "a drag waits for a page that answers the pointer in later tasks") {
    open(R"html(<button>Card</button><p style=height:200px></p><button>Bin</button><script>let arming, isArmed, over;
      onpointerdown = () => arming = setTimeout(() => isArmed = true, 150);
      onpointermove = ({x, y, buttons}) => {
        if (buttons) clearTimeout(arming);
        if (isArmed) setTimeout(() => over = document.elementFromPoint(x, y).textContent, 200);
      };
      onpointerup = () => hit(over);</script>)html");
    drag(*this, "Card", "Bin");
    CHECK(site.hits() == R"(["Bin"])");
}

TEST_CASE_FIXTURE(Acting, "a drag follows a destination that moves as it begins") {
    open(card + "<p id=room></p>" + bin +
         "<script>ondragstart = () => setTimeout(() => room.style.height = '250px')</script>");
    drag(*this, "Card", "Bin");
    CHECK(site.hits() == R"(["card"])");
}

TEST_CASE_FIXTURE(Acting, "an item is picked up by its grip") {
    open("<div role=option><i style=cursor:grab onmousedown=hit(1) aria-hidden=true>::</i>Card</div>" + bin);
    drag(*this, "Card", "Bin");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "a drag that starts on selected text does not drag that text") {
    SUBCASE("in the page") {
        open(
            "<p style=font-size:80px;margin:0>Wide words on a "
            "map</p><script>getSelection().selectAllChildren($('p'))</script>");
    }
    SUBCASE("in a field") {
        open("<input style=font-size:80px value='Wide words in a box'><script>$('input').select()</script>");
    }
    evaluate("ondragstart = () => hit('text'); onmouseup = ({x}) => hit(x)");
    perform("drag", {{"from", {{"x", 60}, {"y", 50}}}, {"to", {{"x", 400}, {"y", 50}}}, {"holdMs", 200}});
    CHECK(site.hits() == "[400]");
}

}  // namespace browser_agent::testing
