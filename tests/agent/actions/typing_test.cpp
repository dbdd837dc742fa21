#include <string>
#include <vector>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

namespace {

struct Typing {
    std::string field;  // Has the id "f" and the name "F".
    std::string text;
    std::string value;
    bool clear = true;
};

std::string input(const std::string& attributes) {
    return "<input id=f aria-label=F " + attributes + ">";
}

Outcome type_into(Acting& acting, const Typing& typing) {
    acting.open(typing.field);
    Outcome outcome = acting.act("type", "F", {{"text", typing.text}, {"clear", typing.clear}});
    CHECK(acting.evaluate("`<${f.value ?? f.innerText}>`") == "<" + typing.value + ">");
    return outcome;
}

std::string code_boxes(const std::string& handlers) {
    std::string boxes = "<input aria-label=F " + handlers + ">";
    for (int box = 1; box < 4; ++box) boxes += "<input " + handlers + ">";
    return boxes;
}

}  // namespace

TEST_CASE_FIXTURE(Acting, "a field that takes the text as it is gets no remark") {
    std::string printable;
    for (char character = '~'; character >= ' '; --character) printable += character;
    const std::string long_text(700, 'x');
    const std::vector<Typing> cases{
        {input("value=old"), printable, printable},
        {input("value=old"), "Ærø 你好 👨‍👩‍👧 é", "Ærø 你好 👨‍👩‍👧 é"},
        {input("value=old"), "", ""},
        {input("value=same"), "same", "same"},
        {input(""), long_text, long_text},
        {input("value=red"), " tea", "red tea", false},
        {input("type=number value=12"), "3", "123", false},
        {input("type=email value=ann@"), "x.org", "ann@x.org", false},
        {input("type=number value=12"), "-0.5", "-0.5"},
        {input("type=date"), "2030-12-31", "2030-12-31"},
        {input("type=time"), "9:05", "09:05"},
        {input("type=month"), "2030-02", "2030-02"},
        {input("type=datetime-local"), "2030-12-31 08:00", "2030-12-31T08:00"},
        {input("type=range"), "7", "7"},
        {input("type=color"), "#FF8800", "#ff8800"},
        {input("readonly onfocus=readOnly=false"), "ann", "ann"},
        {input("onmousedown='return false'"), "ann", "ann"},
        {input("onfocus=\"value ||= 'http://'\""), "ann", "ann"},
        {input("value=old onkeydown='return !event.ctrlKey'"), "new", "new"},
        {input("value=1 oninput='value ||= 1'"), "25", "25"},
        {"<textarea id=f aria-label=F>a\nb</textarea>", "\n\tc", "a\nb\n\tc", false},
        {"<div id=f contenteditable aria-label=F><ul><li>list</ul></div>", "one\ntwo", "one\ntwo"},
        {"<div id=f contenteditable aria-label=F><b>Bold</b></div>", "er", "Bolder", false}};
    for (const Typing& each : cases) {
        CAPTURE(each.field);
        CHECK(outcome_text(type_into(*this, each)).ends_with("\"F\"."));
    }
}

TEST_CASE_FIXTURE(Acting, "a value that the page reformatted or shortened is reported") {
    const std::string late_mask = R"js(oninput="value = value.replace(/\D/g, '').replace(/(..)(?=.)/g, '$1/');
        const end = value.length; setSelectionRange(0, 0); setTimeout(() => setSelectionRange(end, end))")js";
    const std::vector<Typing> cases{{input("maxlength=3"), "abcdef", "abc"},
                                    {input("value=AB oninput='value = value.toUpperCase()'"), "ab", "AB"},
                                    {input("value=abc maxlength=3"), "abcdef", "abc"},
                                    {input(late_mask), "311230", "31/12/30"},
                                    {input("type=range step=10"), "73", "70"}};
    for (const Typing& each : cases) {
        CAPTURE(each.field);
        const Outcome outcome = type_into(*this, each);
        CHECK(code_of(outcome) == "ok");
        CHECK(told(outcome) == Contains(("holds \"" + each.value + "\"").c_str()));
    }
}

TEST_CASE_FIXTURE(Acting, "a value that the page refused or undid is an error") {
    const std::vector<Typing> cases{
        {input("onkeydown='return false'"), "new", ""},
        {input("type=number"), "abc", ""},
        {input("value=old oninput=\"value = 'old'\""), "new", "old"},
        {input("value=東 oninput=\"value = '東'\""), "京", "東"},
        {input("value=old oninput=\"clearTimeout(this.t); this.t = setTimeout(() => value = 'old', 200)\""), "new",
         "old"},
        {input("type=date value=2030-01-01 onchange=\"value = '2030-01-01'\""), "2031-01-01", "2030-01-01"},
        {input("type=range value=5 oninput='value = 5'"), "9", "5"}};
    for (const Typing& each : cases) {
        CAPTURE(each.field);
        CHECK(failure_of(type_into(*this, each)) == "ELEMENT_NOT_ACTIONABLE, committed");
    }
}

TEST_CASE_FIXTURE(Acting, "what cannot take the text is refused") {
    CHECK(failure_of(type_into(*this, {input("disabled"), "x", ""})) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(told(type_into(*this, {input("readonly"), "x", ""})) == Contains("read-only"));
    CHECK(told(type_into(*this, {input("type=date"), "31/12/2030", ""})) == Contains("YYYY-MM-DD"));
    CHECK(told(type_into(*this, {input("type=color value=#112233"), "inherit", "#112233"})) == Contains("#rrggbb"));
    CHECK(failure_of(type_into(*this, {"<button id=f onclick=hit(1)>F</button>", "x", ""})) ==
          "ELEMENT_NOT_ACTIONABLE");
    CHECK(failure_of(perform("type", {{"text", "x"}})) == "NOT_FOUND");
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "typing sends the events of real keys") {
    open(input("onkeydown='hit([event.key, event.code, event.keyCode, event.shiftKey, event.isTrusted])'"));
    type("F", "A.");
    CHECK(site.hits() == R"([["A","KeyA",65,true,true],[".","Period",190,false,true]])");
}

TEST_CASE_FIXTURE(Acting, "a code is spread over boxes that pass the focus on") {
    SUBCASE("at once") {
        open(code_boxes("maxlength=1 oninput=nextSibling?.focus()"));
    }
    SUBCASE("in a timer") {
        open(code_boxes("maxlength=1 oninput='setTimeout(() => nextSibling?.focus(), 10)'"));
    }
    SUBCASE("in a slow timer") {
        open(code_boxes("maxlength=1 oninput='setTimeout(() => nextSibling?.focus(), 120)'"));
    }
    SUBCASE("and have no length limit") {
        open(code_boxes("style=width:40px oninput='setTimeout(() => nextSibling?.focus())'"));
    }
    SUBCASE("in the next frame") {
        open(code_boxes("maxlength=1 oninput='requestAnimationFrame(() => nextSibling?.focus())'"));
    }
    SUBCASE("and hold an earlier code") {
        open(code_boxes("maxlength=1 value=9 oninput='value && nextSibling?.focus()'"));
    }
    CHECK(code_of(type("F", "2580")) == "ok");
    CHECK(evaluate("[...document.querySelectorAll('input')].map((box) => box.value).join()") == "2,5,8,0");
}

TEST_CASE_FIXTURE(Acting, "text goes into the field that takes the place of the one clicked") {
    SUBCASE("a replacement") {
        open(input(
            "onclick=\"const n = Object.assign(document.createElement('input'), {id: 'real'}); this.replaceWith(n); "
            "n.focus()\""));
    }
    SUBCASE("a search box that opens over it") {
        open(input("onclick=$('dialog').showModal()") + "<dialog><input id=real type=search></dialog>");
    }
    SUBCASE("an editor that opens on a click") {
        open("<span onclick='real.hidden = false; real.focus()'>F</span><input id=real hidden>");
    }
    CHECK(told(type("F", "tea")) == Contains("Typed into"));
    CHECK(evaluate("real.value") == "tea");
}

TEST_CASE_FIXTURE(Acting, "no text lands in a field that took the focus") {
    SUBCASE("on focus") {
        open("<input id=thief aria-label=Chat>" + input("onfocus=thief.focus()"));
    }
    SUBCASE("in a dialog about something else") {
        open(input("onclick=$('dialog').showModal()") + "<dialog><input id=thief aria-label=Chat></dialog>");
    }
    SUBCASE("after the first key") {
        open("<input id=thief aria-label=Chat>" + input("oninput=thief.focus()"));
    }
    const Outcome outcome = type("F", "private");
    CHECK(code_of(outcome) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(told(outcome) == Contains("Chat"));
    CHECK(evaluate("thief.value.length") == "0");
}

TEST_CASE_FIXTURE(Acting, "typing goes on in a field that is drawn anew for each key") {
    open("<p>" + input("") + R"html(</p><script>oninput = ({target}) => {
      const copy = target.cloneNode(); target.replaceWith(copy); copy.focus();
      copy.setSelectionRange(99, 99); }</script>)html");
    CHECK(code_of(type("F", "tea")) == "ok");
    CHECK(evaluate("f.value") == "tea");
}

TEST_CASE_FIXTURE(Acting, "a field in a closed shadow root is replaced and read back") {
    open("<x-a><template shadowrootmode=closed>" + input("value=old maxlength=5") + "</template></x-a>");
    CHECK(told(type("F", "green tea")) == Contains("holds \"green\""));
}

TEST_CASE_FIXTURE(Acting, "a frame in design mode takes text") {
    open(R"(<iframe style=position:fixed;left:0;top:0 srcdoc='<p>Old</p>'
                    onload="contentDocument.designMode = 'on'"></iframe>)");
    CHECK(code_of(perform("type", {{"x", 100}, {"y", 100}, {"text", "New"}})) == "ok");
    CHECK(evaluate("frames[0].document.body.innerText.trim()") == "New");
}

TEST_CASE_FIXTURE(Acting, "a field in a foreign frame takes text, also by having the focus") {
    open(foreign_frame("<form onsubmit='hit(f.value); return false'>" + input("") + "</form>"));
    type("F", "green");
    perform("type", {{"text", " tea"}, {"clear", false}, {"submit", true}});
    CHECK(site.hits() == R"(["green tea"])");
}

TEST_CASE_FIXTURE(Acting, "a field that turns text into tags has not refused it") {
    open(input("onkeydown=\"if (event.key == ',') { this.before(value); value = ''; return false }\""));
    CHECK(told(type("F", "red,green,")) == Contains("made tags"));
}

TEST_CASE_FIXTURE(Acting, "no password is told, whatever the page makes of it") {
    for (const std::string attributes : {"maxlength=6", "value=hunter onkeydown='return false'"}) {
        open(input("type=password " + attributes));
        CHECK(told(type("F", "hunter2")) != Contains("hunter"));
    }
}

TEST_CASE_FIXTURE(Acting, "a form that the browser will not send says why") {
    open("<form>" + input("type=email") + "</form>");
    CHECK(told(act("type", "F", {{"text", "ann"}, {"submit", true}})) == Contains("'@'"));
}

TEST_CASE_FIXTURE(Acting, "keys edit, move the focus and stop when the page is left") {
    site.page("/next", "<input autofocus onkeydown=hit(event.key)>");
    open("<form action=/next>" + input("value=old") + "<input name=b><button>Go</button></form>");
    click("F");
    perform("send_keys", {{"keys", "ctrl+a Delete Shift+a + Tab b Shift+Tab"}});
    CHECK(evaluate("[f.value, f.nextSibling.value, document.activeElement.id].join()") == "A+,b,f");
    CHECK(told(perform("send_keys", {{"keys", "Enter x"}})) == Contains("the first 1"));
    CHECK(failure_of(perform("send_keys", {{"keys", "x Hello"}})) == "INVALID_ACTION");
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "the camera is told of a secret however the action spells its field") {
    resources.secrets = Secrets({{"pin", "zebra-4711", {DomainPattern::parse("127.0.0.1")}}}, std::nullopt);
    open("<input aria-label=PIN>");
    REQUIRE(code_of(act("type", "PIN", {{"Text", "{{pin}}"}})) == "ok");
    CHECK(driver().secret_typing().load() == 2);
}

TEST_CASE_FIXTURE(Acting, "type finds a field by its name, and never types at plain words") {
    open("<input id=other autofocus><label>Town <input id=town value=Os></label><p>Notes");
    CHECK(code_of(act({{"action", "type"}, {"description", "\"Town\""}, {"text", "lo"}, {"clear", false}})) == "ok");
    CHECK(code_of(act({{"action", "type"}, {"description", "\"Notes\""}, {"text", "x"}})) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(code_of(act({{"action", "type"}, {"description", "\"Street\""}, {"text", "x"}})) == "NOT_FOUND");
    CHECK(evaluate("`${town.value},${other.value}.`") == "Oslo,.");
}

}  // namespace browser_agent::testing
