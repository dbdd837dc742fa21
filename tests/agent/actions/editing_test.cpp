#include <string>

#include "agent/actions/handlers/keyboard.h"
#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

namespace {

constexpr auto code = "def f(x):\n    if x:\n\treturn [x]\n\nf(\"1\")";

// Keeps its text in a variable, reads keys from a speck, closes brackets, and draws only its last two lines.
std::string hidden_editor(const std::string& more = "") {
    return R"html(<div style="width:400px;height:90px" onmousedown="keys.focus(); return false">
      <textarea id=keys aria-label=Source style="position:absolute;width:1px;height:1px;padding:0;border:0"></textarea>
      <pre id=view></pre></div><script>
      let text = 'old\nlines', all = false, tidy = (part) => part;
      const draw = () => view.textContent = text.split('\n').slice(-2).join('\n');
      function put(part) { text = (all ? '' : text) + tidy(part); all = false; keys.value = ''; draw(); }
      keys.oninput = () => put(keys.value.replace('(', '()'));
      keys.onkeydown = (e) => { if (e.key != 'Control') all = e.ctrlKey && e.key == 'a'; };
      keys.onpaste = (e) => { put(e.clipboardData.getData('text/plain')); return false; };
      keys.oncut = keys.oncopy = (e) => { if (all) e.clipboardData.setData('text/plain', text); return false; };
      draw();)html" +
           more + "</script>";
}

// Each section takes digits for as long as it has the focus, and is drawn anew when it gets it.
std::string date_sections() {
    return R"html(<div id=row role=group aria-label=Due tabindex=0 style=width:200px></div><script>
      const parts = [['Day', '09', 31], ['Month', '02', 12], ['Year', '2029', 9999]];
      let digits = '', current;
      row.innerHTML = parts.map(([name, text, most]) =>
        `<span role=spinbutton contenteditable aria-label=${name} aria-valuemax=${most}>${text}</span>`).join('.');
      row.addEventListener('focusin', ({target}) => {
        if (target.ariaLabel == current || target == row) return;
        [current, digits] = [target.ariaLabel, ''];
        setTimeout(() => { const twin = target.cloneNode(true); target.replaceWith(twin); twin.focus(); });
      });
      row.onbeforeinput = (e) => {
        e.target.textContent = (digits += e.data).padStart(e.target.textContent.length, '0');
        return false;
      };</script>)html";
}

Json typed(const std::string& text, bool clear) {
    return {{"text", text}, {"clear", clear}};
}

}  // namespace

TEST_CASE_FIXTURE(Acting, "a line break is never a key") {
    const std::string watch = " id=f aria-label=F onkeydown=\"event.key == 'Enter' && hit('Enter')\"";
    SUBCASE("in a textarea") {
        open("<textarea" + watch + "></textarea>");
        CHECK(told(type("F", code)) == "Typed into textbox \"F\".");
        CHECK(evaluate("f.value == " + Json(code).dump()) == "true");
    }
    SUBCASE("in an editable element") {
        open("<div contenteditable" + watch + "></div>");
        CHECK(told(type("F", "tea\ncake")) == "Typed into textbox \"F\".");
        CHECK(evaluate("f.innerText") == "tea\ncake");
    }
    SUBCASE("at the end of an input") {
        open("<input" + watch + ">");
        CHECK(told(type("F", "tea\n")) == Contains("left out"));
        CHECK(evaluate("f.value") == "tea");
    }
    SUBCASE("in a terminal") {
        open("<textarea style=opacity:0 oninput=hit(value)" + watch + "></textarea>");
        CHECK(told(type("F", "cd old\nrm *")) == Contains("one line at a time"));
    }
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "a rich editor gets a paragraph for each line, and no empty ones where it spaces them") {
    open(R"html(<div id=f contenteditable aria-label=F><p>One<p>Two</div><script>
      f.onpaste = (e) => { f.innerHTML = e.clipboardData.getData('text/html'); return false; }</script>)html");
    CHECK(told(type("F", "A <b>\nB\n\nC")) == Contains("replaced all 2 lines"));
    CHECK(evaluate("f.innerHTML") == R"(<meta charset="utf-8">A &lt;b&gt;<p>B</p><p>C</p>)");
}

TEST_CASE_FIXTURE(Acting, "an editor that forbids pasting still gets its lines") {
    open("<div id=f contenteditable aria-label=F onpaste='return false'><p>Old</div>");
    CHECK(code_of(type("F", "A\nB")) == "ok");
    CHECK(evaluate("f.innerHTML") == "<p>A</p><p>B</p>");
}

TEST_CASE_FIXTURE(Acting, "words that were selected are typed over, and the rest stays") {
    open("<div id=f contenteditable aria-label=F><p>Tea at <b>four</b>, please.<p>Thanks.</div>");
    REQUIRE(code_of(perform("find_text", {{"text", "four"}, {"select", true}})) == "ok");
    Outcome outcome;
    SUBCASE("as it is meant to be written") {
        outcome = perform("type", typed("six", false));
    }
    SUBCASE("without clear") {
        outcome = perform("type", {{"text", "six"}});
    }
    SUBCASE("with the editor as the target") {
        outcome = type("F", "six");
    }
    CHECK(told(outcome) == Contains("the selected \"four\""));
    CHECK(evaluate("f.innerHTML") == "<p>Tea at <b>six</b>, please.</p><p>Thanks.</p>");
}

TEST_CASE_FIXTURE(Acting, "text goes to the caret without a target, and to the end with one") {
    open("<input id=f aria-label=F value=ac>");
    click("F");
    perform("send_keys", {{"keys", "Home ArrowRight"}});
    CHECK(told(perform("type", typed("b", false))) == "Typed into textbox \"F\".");
    CHECK(told(act("type", "F", typed("d", false))) == "Typed into textbox \"F\".");
    CHECK(evaluate("f.value") == "abcd");
}

TEST_CASE_FIXTURE(Acting, "a block or a terminal gets no key that its neighbours or a shell would act on") {
    const std::string watch = " id=f aria-label=F onkeydown='hit(event.key)'";
    SUBCASE("a block with text") {
        open("<h2 contenteditable" + watch + ">Old</h2>");
    }
    SUBCASE("a block with only a placeholder") {
        open("<h2 contenteditable" + watch + ">&#x200B;<i contenteditable=false aria-hidden=true>Title</i></h2>");
    }
    SUBCASE("a terminal with scraps") {
        open("<textarea style=opacity:0" + watch + ">LS</textarea>");
    }
    CHECK(code_of(type("F", "a")) == "ok");
    CHECK(code_of(act("type", "F", typed("b", false))) == "ok");
    CHECK(site.hits() == R"(["a","b"])");
}

TEST_CASE_FIXTURE(Acting, "an editor with a hidden input takes code as it is, and is read back") {
    const Json place{{"x", 200}, {"y", 60}};
    const auto type_there = [&](const std::string& text, bool clear) {
        Json fields = typed(text, clear);
        fields.update(place);
        return perform("type", fields);
    };
    SUBCASE("replaced and appended to") {
        open(hidden_editor());
        CHECK(type_there(code, true).result_of<TypeAction>()->entry.held == code);
        CHECK(type_there("\ng(2)", false).result_of<TypeAction>()->entry.fate == TextEntry::Fate::Kept);
        CHECK(evaluate("text == " + Json(std::string(code) + "\ng(2)").dump()) == "true");
    }
    SUBCASE("changed in a line that is not drawn") {
        open(hidden_editor("tidy = (part) => part.replace('    ', '  ')"));
        const Outcome outcome = type_there(code, true);
        CHECK(failure_of(outcome) == "ELEMENT_NOT_ACTIONABLE, committed");
        CHECK(told(outcome) == Contains("\\n  if x"));
    }
    SUBCASE("read-only") {
        open(hidden_editor("put = () => {}"));
        CHECK(failure_of(type_there(code, true)) == "ELEMENT_NOT_ACTIONABLE, committed");
    }
}

TEST_CASE_FIXTURE(Acting, "a field that is left on a part of its template is an error") {
    open(R"html(<input id=f aria-label=F value=11-22><script>let digits = '1122';
      f.onbeforeinput = (e) => {
        digits = e.data ? (digits + e.data.replace(/\D/, '')).slice(0, 2) : '';
        f.value = (digits + 'HHMM'.slice(digits.length)).replace(/../, '$&-');
        return false;
      }</script>)html");
    const Outcome outcome = type("F", "09-30");
    CHECK(failure_of(outcome) == "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(told(outcome) == Contains("09-MM"));
}

TEST_CASE_FIXTURE(Acting, "each part of a date goes into its own section") {
    open(date_sections());
    CHECK(code_of(type("Month", "1")) == "ok");
    CHECK(evaluate("row.innerText") == "09.01.2029");
    CHECK(code_of(type("Month", "1.3.2031")) == "ok");
    CHECK(evaluate("row.innerText") == "01.03.2031");
    CHECK(code_of(type("Day", "24122030")) == "ok");
    const Outcome refused = type("Day", "2032-05-06");
    CHECK(failure_of(refused) == "INVALID_ACTION");
    CHECK(told(refused) == Contains("Day, Month, Year"));
    CHECK(evaluate("row.innerText") == "24.12.2030");
}

TEST_CASE_FIXTURE(Acting, "a drawn slider is moved to the number by its keys, or says where it stopped") {
    open(R"html(<div id=f role=slider tabindex=0 aria-label=F aria-valuenow=10 style=height:20px onkeydown="
      ariaValueNow = Math.min(50, +ariaValueNow + ({ArrowRight: 5, ArrowLeft: -5}[event.key] ?? 0))"></div>)html");
    CHECK(code_of(type("F", "35")) == "ok");
    CHECK(evaluate("f.ariaValueNow") == "35");
    CHECK(told(type("F", "80")) == Contains("is at 50"));
}

TEST_CASE_FIXTURE(Acting, "a cell of a grid takes text if the first key opens its editor") {
    open(R"html(<table role=grid><tr><td tabindex=0 onkeydown="
      if (event.target == this) { innerHTML = '<input id=f>'; f.focus(); }">Open
      <td tabindex=0 onkeydown=hit(event.key)>Fixed</table>)html");
    CHECK(code_of(type("Open", "Oslo")) == "ok");
    CHECK(evaluate("f.value") == "Oslo");
    CHECK(told(type("Fixed", "Oslo")) == Contains("opened no editor"));
    CHECK(site.hits() == R"(["O"])");
}

TEST_CASE_FIXTURE(Acting, "no text is typed into the middle of a secret") {
    resources.secrets = Secrets({{"pin", "zebra-4711", {DomainPattern::parse("127.0.0.1")}}}, std::nullopt);
    open("<input id=f aria-label=F value=zebra-4711 onclick='setSelectionRange(3, 3)'>");
    click("F");
    CHECK(failure_of(perform("type", typed("x", false))) == "NOT_PERMITTED");
}

TEST_CASE_FIXTURE(Acting, "words are selected by the pointer in an editor with a hidden input") {
    open(hidden_editor(R"js(let start, end;
      view.onmousedown = (e) => {
        end = document.caretPositionFromPoint(e.x, e.y).offset;
        if (!e.shiftKey) start = end;
      };
      keys.oncopy = (e) => { e.clipboardData.setData('text/plain', text.slice(start, end)); return false; };
      put = (part) => { text = text.slice(0, start) + part + text.slice(end); start = end; draw(); };)js"));
    SUBCASE("and typed over") {
        REQUIRE(code_of(perform("find_text", {{"text", "ine"}, {"select", true}})) == "ok");
        CHECK(code_of(perform("type", {{"text", "amp"}})) == "ok");
        CHECK(evaluate("text") == "old\nlamps");
    }
    SUBCASE("unless it selects others") {
        evaluate("view.onmousedown = () => [start, end] = [0, 3]");
        CHECK(code_of(perform("find_text", {{"text", "ine"}, {"select", true}})) == "ELEMENT_NOT_ACTIONABLE");
    }
}

TEST_CASE_FIXTURE(Acting, "a paste that the page takes in a later task, and does not cancel, is entered once") {
    open(R"html(<div id=f contenteditable aria-label=F><p>Old</div><script>f.onpaste = (e) => {
      const markup = e.clipboardData.getData('text/html');
      setTimeout(() => document.execCommand('insertHTML', false, markup), 50);
    }</script>)html");
    CHECK(code_of(type("F", "A\nB")) == "ok");
    CHECK(evaluate("f.textContent") == "AB");
}

TEST_CASE_FIXTURE(Acting, "appended prose keeps the space or the line break that it starts with") {
    open(R"html(<div id=f contenteditable aria-label=F><p>Tea.</div><script>f.onpaste = (e) => {
      document.execCommand('insertText', false, e.clipboardData.getData('text/plain').trim());
      return false;
    }</script>)html");
    CHECK(code_of(act("type", "F", typed(" Cake.\nJam.", false))) == "ok");
    CHECK(code_of(act("type", "F", typed("\nToast.", false))) == "ok");
    CHECK(evaluate("f.innerHTML") == "<p>Tea. Cake.</p><p>Jam.</p><p>Toast.</p>");
}

TEST_CASE_FIXTURE(Acting, "a slider with a hidden input gets the key on which it passes its value on") {
    open(R"html(<div style=width:20px;height:20px><input type=range aria-label=F value=10
      style="position:absolute;clip:rect(0 0 0 0)" onkeyup="window.kept = value"></div>)html");
    CHECK(code_of(type("F", "65")) == "ok");
    CHECK(evaluate("kept") == "65");
}

}  // namespace browser_agent::testing
