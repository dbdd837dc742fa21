#include <string>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

namespace {

// A list that is made when it opens, at the end of the body, and that nothing ties to its button.
const std::string portal = R"html(<button id=b aria-haspopup=listbox aria-label=Size>Pick</button><script>
  b.onclick = () => {
    if ($('ul')) return $('ul').remove();
    document.body.insertAdjacentHTML('beforeend', '<ul role=listbox style=height:100px;overflow:auto></ul>');
    for (let size = 1; size < 60; size++) $('ul').innerHTML += `<li role=option>Size ${size}`;
    $('ul').onclick = ({target}) => { hit(b.textContent = target.textContent); $('ul').remove(); };
  };</script>)html";

}  // namespace

TEST_CASE_FIXTURE(Acting, "an option of a select is found by label, value or a part that only it has") {
    open(R"(<select aria-label=Tea onchange=hit(value)><option>-<optgroup label=Green><option value=s>Sencha
            <option value=sx>Sencha extra</optgroup><optgroup label=Black disabled><option>Assam</optgroup>
            <option disabled>Mate<option value=e>Earl&nbsp;Grey</select>)");
    CHECK(told(act("dropdown_options", "Tea")) == Contains(R"("Sencha extra", "Assam" (disabled))"));
    for (const char* text : {"sencha", "extra", "Earl Grey", "s"}) CHECK(code_of(choose("Tea", text)) == "ok");
    CHECK(failure_of(choose("Tea", "Sen")) == "NOT_UNIQUE");
    CHECK(failure_of(choose("Tea", "Assam")) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(failure_of(choose("Tea", "Mate")) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(told(choose("Tea", "Coffee")) == Contains("The options are"));
    CHECK(site.hits() == R"(["s","sx","e","s"])");
}

TEST_CASE_FIXTURE(Acting, "choices in a multiple select add up") {
    open("<select multiple aria-label=Days><option>Mon<option>Tue<option>Wed</select>");
    choose("Days", "Mon");
    choose("Days", "Wed");
    CHECK(evaluate("[...$('select').selectedOptions].map(({text}) => text).join()") == "Mon,Wed");
}

TEST_CASE_FIXTURE(Acting, "a choice that the page undoes is an error") {
    const std::string plans = "<option>Free<option>Gold</select>";
    SUBCASE("at once") {
        open("<select aria-label=Plan onchange='selectedIndex = 0'>" + plans);
    }
    SUBCASE("later") {
        open("<select aria-label=Plan onchange='setTimeout(() => selectedIndex = 0, 150)'>" + plans);
    }
    SUBCASE("to a blank") {
        open("<select aria-label=Plan onchange='selectedIndex = 0'><option></option>" + plans);
    }
    SUBCASE("in an ARIA list that closes") {
        open(R"(<div role=combobox tabindex=0 aria-label=Plan aria-controls=l onclick='l.hidden = false'>Free</div>
                <ul id=l role=listbox hidden onclick='hidden = true'><li role=option>Free<li role=option>Gold</ul>)");
    }
    CHECK(failure_of(choose("Plan", "Gold")) == "ELEMENT_NOT_ACTIONABLE, committed");
}

TEST_CASE_FIXTURE(Acting, "any option stands for a list that is always open") {
    open(R"html(<ul role=listbox aria-label=Plan><li id=free role=option aria-selected=true>Free
      <li role=option aria-selected=false>Gold
      <li role=option onclick="free.ariaSelected = false; ariaSelected = true">Plus</ul>)html");
    CHECK(failure_of(choose("Free", "Gold")) == "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(told(choose("Free", "Plus")) == R"(Chose option "Plus" in listbox "Plan".)");
}

TEST_CASE_FIXTURE(Acting, "a choice that leaves the page is no error") {
    site.page("/b", "Second");
    open(R"html(<select aria-label=Go onchange="location = '/b'"><option>-<option>On</select>)html");
    CHECK(code_of(choose("Go", "On")) == "ok");
    CHECK(shows("Second"));
}

TEST_CASE_FIXTURE(Acting, "a disabled select is refused, and a click on a select leaves the page usable") {
    open(
        "<select disabled aria-label=Off><option>A<option>B</select>"
        "<select aria-label=On><option>A</select><button onclick=hit(1)>Go</button>");
    CHECK(failure_of(choose("Off", "B")) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(told(click("On")) == Contains("select_dropdown"));
    click("Go");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "a suggestion of a datalist is typed in") {
    open("<input aria-label=City list=l value=x><datalist id=l><option value=Oslo><option value=Lima></datalist>");
    CHECK(code_of(choose("City", "lima")) == "ok");
    CHECK(evaluate("$('input').value") == "Lima");
}

TEST_CASE_FIXTURE(Acting, "an option is chosen far down a list that lives elsewhere in the page") {
    open(portal);
    SUBCASE("closed") {}
    SUBCASE("opened by a click") {
        click("Size");
    }
    SUBCASE("opened to list it") {
        CHECK(told(act("dropdown_options", "Size")) == Contains("Size 59"));
    }
    SUBCASE("opened by a wrong choice") {
        CHECK(code_of(choose("Size", "Huge")) == "NOT_FOUND");
    }
    CHECK(told(choose("Size", "Size 50")) == Contains("Chose"));
    CHECK(site.hits() == R"(["Size 50"])");
}

TEST_CASE_FIXTURE(Acting, "a list that shows only what matches is typed into") {
    open(R"html(<input id=f role=combobox aria-label=City aria-controls=l><ul id=l role=listbox></ul><script>
      f.oninput = () => setTimeout(() => l.innerHTML = ['Lima', 'Limoges', 'Oslo']
        .filter((city) => city.startsWith(f.value)).map((city) => `<li role=option>${city}`).join(''), 100);
      l.onclick = ({target}) => { hit(f.value = target.textContent); l.innerHTML = ''; };</script>)html");
    CHECK(code_of(choose("City", "Limoges")) == "ok");
    CHECK(code_of(choose("City", "Oslo")) == "ok");
    CHECK(site.hits() == R"(["Limoges","Oslo"])");
}

TEST_CASE_FIXTURE(Acting, "an option is found in a list that holds only the rows in view") {
    open(R"html(<div id=l role=listbox tabindex=0 aria-label=Year style=height:200px;overflow:auto>
      <div id=rows style=height:4000px;position:relative></div></div><script>
      l.onscroll = () => rows.innerHTML = Array.from({length: 11}, (_, n) => n + Math.floor(l.scrollTop / 20))
        .map((n) => `<div role=option style=position:absolute;top:${n * 20}px>${1900 + n}</div>`).join('');
      l.onscroll();
      l.onclick = ({target}) => hit(target.textContent);</script>)html");
    CHECK(told(choose("Year", "1984")) == Contains("Chose"));
    CHECK(site.hits() == R"(["1984"])");
}

TEST_CASE_FIXTURE(Acting, "choosing what is chosen in an ARIA list does not switch it off") {
    open(R"(<ul role=listbox tabindex=0 aria-multiselectable=true aria-label=Tags>
            <li role=option aria-selected=true onclick=hit(1)>Red</ul>)");
    CHECK(code_of(choose("Red", "Red")) == "ok");
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "a link is not clicked in search of options") {
    open("<a href=# onclick=hit(1)>Delete</a>");
    CHECK(failure_of(act("dropdown_options", "Delete")) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(site.hits() == "[]");
}

}  // namespace browser_agent::testing
