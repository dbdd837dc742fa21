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
            <option disabled>Mate<option value=e>Earl&nbsp;Grey<option>Lady Grey</select>)");
    CHECK(told(act("dropdown_options", "Tea")) ==
          Contains(R"("Sencha extra"; under "Black": "Assam" (disabled); "Mate")"));
    for (const char* text : {"sencha", "extra", "Earl Grey", "s"}) CHECK(code_of(choose("Tea", text)) == "ok");
    CHECK(failure_of(choose("Tea", "Grey")) == "NOT_UNIQUE");
    CHECK(failure_of(choose("Tea", "Assam")) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(failure_of(choose("Tea", "Mate")) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(told(choose("Tea", "Coffee")) == Contains("The options are"));
    CHECK(site.hits() == R"(["s","sx","e","s"])");
}

TEST_CASE_FIXTURE(Acting, "a fragment of a word or a number names no option and no control") {
    open(
        "<select aria-label=Kind onchange=hit(value)><option>-<option>Female<option>Size 10<option>東京都</select>"
        "<button onclick=hit(1)>Unsubscribe</button>");
    for (const char* text : {"Male", "Fem", "Size 1", "0"}) CHECK(failure_of(choose("Kind", text)) == "NOT_FOUND");
    for (const char* text : {"female", "10", "京都"}) CHECK(code_of(choose("Kind", text)) == "ok");
    CHECK(failure_of(perform("click", {{"description", "\"Subscribe\""}})) == "NOT_FOUND");
    CHECK(site.hits() == R"(["Female","Size 10","東京都"])");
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
      f.oninput = () => setTimeout(() => l.innerHTML = ['Lima', 'Limoges', 'Oslo', 'Oslo #20', 'Oslo #2']
        .filter((city) => city.startsWith(f.value)).slice(0, 2)
        .map((city) => `<li role=option>${city}`).join(''), 100);
      l.onclick = ({target}) => { hit(f.value = target.textContent); l.innerHTML = ''; };</script>)html");
    CHECK(code_of(choose("City", "Limoges")) == "ok");
    CHECK(code_of(choose("City", "Oslo")) == "ok");
    CHECK(code_of(choose("City", "Oslo #2")) == "ok");
    CHECK(site.hits() == R"(["Limoges","Oslo","Oslo #2"])");
}

TEST_CASE_FIXTURE(Acting, "an option is found in a list that holds only the rows in view") {
    open(R"html(<div id=l role=listbox tabindex=0 aria-label=Year style=height:200px;overflow:auto>
      <div id=rows style=height:4000px;position:relative></div></div><script>
      l.onscroll = () => rows.innerHTML = Array.from({length: 11}, (_, n) => n + Math.floor(l.scrollTop / 20))
        .map((n) => `<div role=option style=position:absolute;top:${n * 20}px>${1900 + n}</div>`).join('');
      l.onscroll();
      l.onclick = ({target}) => hit(target.textContent);</script>)html");
    CHECK(told(act("dropdown_options", "Year")) == Contains(R"("1910", "1911", "1912")"));
    CHECK(told(act("dropdown_options", "Year")) == Contains(R"("2098", "2099")"));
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

TEST_CASE_FIXTURE(Acting, "equal labels are told apart by their group or their number, and never guessed between") {
    SUBCASE("in a select") {
        open(R"(<select aria-label=Town onchange=hit(value)><option>-<optgroup label=Spain><option value=1>Toledo
          </optgroup><optgroup label=Ohio><option value=2>Toledo<option value=3>Toledo</optgroup></select>)");
    }
    SUBCASE("under headings") {
        open(R"(<div role=listbox tabindex=0 aria-label=Town onclick=hit(event.target.id)><h4>Spain</h4>
          <p role=option id=1>Toledo<h4>Ohio</h4><p role=option id=2>Toledo<p role=option id=3>Toledo</div>)");
    }
    const std::string name = controls("Town").empty() ? "Toledo" : "Town";
    const Outcome refused = choose(name, "Toledo");
    CHECK(failure_of(refused) == "NOT_UNIQUE");
    CHECK(told(refused) == Contains(R"("Spain > Toledo", "Ohio > Toledo #1", "Ohio > Toledo #2")"));
    CHECK(failure_of(choose(name, "Ohio > Toledo")) == "NOT_UNIQUE");
    CHECK(code_of(choose(name, "Spain > Toledo")) == "ok");
    CHECK(code_of(choose(name, "Ohio > Toledo #2")) == "ok");
    CHECK(site.hits() == R"(["1","3"])");
}

TEST_CASE_FIXTURE(Acting, "options without roles are those that the click brings up") {
    const std::string style = "<style>b, .row { display: block; cursor: pointer } .list { background: white }</style>";
    const std::string rows = "<div class=row>Rail</div><div class=row>Road</div><div class=row>Sea</div>";
    const std::string pick = "onclick=\"hit(event.target.textContent); hidden = true\"";
    SUBCASE("in the flow") {
        open(style + "<b onclick='list.hidden ^= 1'>Ship by</b><div id=list hidden " + pick + ">" + rows +
             "</div><p>Notes");
    }
    SUBCASE("as links in the dropdown") {
        open(
            "<div tabindex=0 role=combobox aria-label='Ship by' onclick='list.hidden = false'>Choose<div id=list "
            "hidden " +
            pick +
            " style=position:absolute><a href=#>Rail</a><br><a href=#>Road</a><br><a href=#>Sea</a></div></div>");
    }
    SUBCASE("on a page that is drawn anew") {
        open(style +
             "<div id=view></div><script>var isOpen; function draw() { view.innerHTML = `<p>Parcel<p>Notes</p>" +
             "<b onclick='isOpen ^= 1; draw()'>Ship by</b>` + (isOpen ? `<div " + pick + ">" + rows +
             "</div>` : '') } draw()</script>");
    }
    SUBCASE("beside a list for screen readers") {
        open(
            style +
            "<input role=combobox readonly aria-label='Ship by' aria-controls=twin onclick='window.list.hidden ^= 1'>" +
            "<div id=list hidden " + pick + "><ul id=twin role=listbox style=height:0;overflow:hidden>" +
            "<li role=option>Rail<li role=option>Road</ul>" + rows + "</div>");
    }
    CHECK(told(act("dropdown_options", "Ship by")) == Contains(R"(: "Rail", "Road", "Sea".)"));
    CHECK(code_of(choose("Ship by", "Road")) == "ok");
    click("Ship by");
    CHECK(code_of(choose("Ship by", "Sea")) == "ok");
    CHECK(site.hits() == R"(["Road","Sea"])");
}

TEST_CASE_FIXTURE(Acting, "a button that opens no list is clicked once, and the page's text is no option") {
    open(
        "<button onclick='hit(1); far.hidden = false'>More</button><p style=height:200px></p>"
        "<div id=far hidden onclick=hit(2)><p>Erase<p>Keep</div>");
    CHECK(code_of(choose("More", "Erase")) == "NOT_FOUND");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "a dropdown whose input is parked is worked and read through the box that is drawn for it") {
    open(R"html(<div style=width:200px onmousedown='list.hidden = false'><span id=choice>Any</span>
      <input role=combobox aria-label=Colour aria-controls=list readonly style=width:0;padding:0;border:0;position:absolute></div>
      <ul id=list role=listbox hidden onclick="choice.textContent = 'Red'; hidden = true">
      <li role=option>Red<li role=option>Blue</ul>)html");
    CHECK(code_of(choose("Colour", "Red")) == "ok");
    CHECK(told(choose("Colour", "Blue")) == Contains("refused or undid the choice. It shows \"Red\"."));
}

TEST_CASE_FIXTURE(Acting, "a ticked option stays ticked, and a list that stays open is told of") {
    open(R"html(<button onclick='list.hidden ^= 1'>Days</button><div id=list hidden style=position:absolute>
      <label><input type=checkbox>Mon</label><br><label><input type=checkbox>Tue</label></div>)html");
    CHECK(told(choose("Days", "Tue")) == Contains("still open"));
    CHECK(told(choose("Days", "Tue")) == Contains("already chosen"));
    CHECK(evaluate("$(':checked').parentNode.textContent") == "Tue");
}

TEST_CASE_FIXTURE(Acting, "a select that a click at a point opens tells its options and its index") {
    open("<select aria-label=Size><option>Small<option>Large</select>");
    const Line select = control("Size");
    CHECK(outcome_text(perform("click", {{"x", select.point.value().x}, {"y", select.point.value().y}}))
              .ends_with(fmt::format(
                  R"("Small" (selected), "Large". Choose one with select_dropdown and the index {}.)", select.index)));
}

TEST_CASE_FIXTURE(Acting, "a choice that stands in a dropdown as an option is not taken for its list") {
    open(R"html(<div id=d role=combobox aria-label=Tea aria-expanded=false style=padding:20px
      onclick="ariaExpanded = l.hidden; l.hidden ^= 1">
      <div role=listbox><div id=c role=option aria-selected=true>Assam</div></div>
      <div id=l role=listbox hidden style=position:absolute onclick="hit(c.textContent = event.target.textContent)">
        <div role=option>Assam</div><div role=option>Sencha</div></div></div>)html");
    CHECK(told(act("dropdown_options", "Tea")) == R"(The options of combobox "Tea": "Assam", "Sencha".)");
    CHECK(code_of(choose("Tea", "Sencha")) == "ok");
    CHECK(site.hits() == R"(["Sencha"])");
}

}  // namespace browser_agent::testing
