// What an index means once the page has drawn its controls anew, or has filled them with something else.
#include <string>
#include <vector>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

namespace {

const std::string stale = "STALE_ELEMENT_REFERENCE";

// A list that is drawn from `names` by `row`, in new nodes unless `draw` is replaced.
std::string list_of(const std::string& names, const std::string& row) {
    return "<h1>Crew</h1><div id=list></div><script>var names = " + names + ", marks = {};" +
           "var draw = () => list.innerHTML = names.map((name, at) => `" + row + "`).join('');" +
           "function drop(at) { hit(names.splice(at, 1)[0]); draw(); } draw();</script>";
}

const std::string crew = "['Ada', 'Bo', 'Cy']";
const std::string dismiss = "<button onclick=drop(${at})>Dismiss</button>";

// As a list of actions does: with the indices of the last observation, and no new one.
Outcome click_unseen(Acting& acting, const std::string& name, std::size_t nth = 0) {
    return acting.dispatch({{"action", "click"}, {"index", acting.control(name, nth).index}}, acting.progress);
}

}  // namespace

TEST_CASE_FIXTURE(Acting, "an index follows its row through a redraw, and ends with it") {
    SUBCASE("in list items") {
        open(list_of(crew, "<li>${name} " + dismiss));
    }
    SUBCASE("in cards") {
        open(list_of(crew, "<div><h3>${name}</h3><div><a href=#>Edit</a>" + dismiss + "</div></div>"));
    }
    SUBCASE("in rows whose nodes are kept and filled again") {
        open(list_of(crew, "<li><b>${name}</b>" + dismiss) + R"(<script>draw = () =>
          [...list.children].forEach((row, at) => names[at] ? row.firstChild.textContent = names[at] : row.remove())
          </script>)");
    }
    CHECK(code_of(click_unseen(*this, "Dismiss", 0)) == "ok");
    CHECK(failure_of(click_unseen(*this, "Dismiss", 0)) == stale);
    CHECK(code_of(click_unseen(*this, "Dismiss", 1)) == "ok");
    CHECK(failure_of(click_unseen(*this, "Dismiss", 1)) == stale);
    CHECK(code_of(click_unseen(*this, "Dismiss", 2)) == "ok");
    CHECK(site.hits() == R"(["Ada","Bo","Cy"])");
}

TEST_CASE_FIXTURE(Acting, "an observation after a redraw lists the same controls under the same indices") {
    open(list_of(crew, "<li>${name} " + dismiss));
    const int first = control("Dismiss", 0).index;
    const int last = control("Dismiss", 2).index;
    evaluate("names = ['Cy', 'Di', 'Ada']; draw()");
    observe();
    CHECK(control("Dismiss", 0).index == last);
    CHECK(control("Dismiss", 1).index > last);
    CHECK(control("Dismiss", 2).index == first);
}

TEST_CASE_FIXTURE(Acting, "an index survives a change of its own row's state, which is read back") {
    open(list_of(crew,
                 "<li>${name} <i>${marks[name] ? 'aboard' : 'ashore'}</i><input type=checkbox aria-label=Here "
                 "${marks[name] ? 'checked' : ''} onclick='marks.${name} = checked; draw()'>" +
                     dismiss));
    CHECK(told(click_unseen(*this, "Here", 1)) == Contains("It is checked."));
    CHECK(code_of(click_unseen(*this, "Dismiss", 1)) == "ok");
    CHECK(site.hits() == R"(["Bo"])");
}

TEST_CASE_FIXTURE(Acting, "a removed control does not become one that cannot be told from it") {
    SUBCASE("equal rows") {
        open(list_of("['Ada', 'Ada']", "<li>${name} " + dismiss));
    }
    SUBCASE("an equal row far out of view") {
        open(list_of("['Ada', ...Array(40).keys(), 'Ada']", "<li style=height:90px>${name} " + dismiss));
    }
    SUBCASE("loose cells, with the name after the button") {
        open(list_of(crew, dismiss + "<span>${name}</span><br>"));
    }
    SUBCASE("rows that are numbered anew") {
        open(list_of(crew, "<li>Guest ${at + 1} <input value=${name}>" + dismiss));
    }
    CHECK(code_of(click_unseen(*this, "Dismiss")) == "ok");
    CHECK(failure_of(click_unseen(*this, "Dismiss")) == stale);
    CHECK(site.hits() == R"(["Ada"])");
}

TEST_CASE_FIXTURE(Acting, "another record's page does not pass for the one that was seen") {
    struct Case {
        std::string before;
        std::string change;
    };
    const std::string redraw = "view.innerHTML = view.innerHTML.replace('41', '42').replace('Ada', 'Bo')";
    const std::vector<Case> cases{{"<h2>Order 41</h2>", redraw},
                                  {"<p>Order 41</p>", redraw},
                                  {"<div><b>Ada</b></div>", redraw},
                                  {"<h2>Edit</h2>", "history.pushState(0, '', '?id=2'); " + redraw},
                                  {"<h2 id=name>Ada</h2>", "$('h2').textContent = 'Bo'"},
                                  {"<p>Ada</p>", "location.hash = '/people/2'; $('p').textContent = 'Bo'"}};
    for (const Case& each : cases) {
        CAPTURE(each.before);
        open("<div id=view>" + each.before + "<div><button onclick=hit(1)>Erase</button></div></div>");
        evaluate(each.change);
        CHECK(failure_of(click_unseen(*this, "Erase")) == stale);
    }
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "a control stays itself while counts and the steps that it leads through change") {
    const std::string script = "<script>var n = 0; function step() { hit(++n); draw(); }</script>";
    SUBCASE("a count, drawn anew") {
        open("<div id=view></div>" + script + R"html(<script>var draw = () => view.innerHTML =
          `<h2>Basket (${n})</h2><p>Items: ${n}</p><button onclick=step()>More</button>`; draw()</script>)html");
    }
    SUBCASE("a heading above a button that is kept") {
        open("<h2>March</h2><button onclick=step()>More</button>" + script +
             "<script>var draw = () => $('h2').textContent = ['April', 'May'][n - 1]</script>");
    }
    SUBCASE("a row's only number") {
        open("<li><b>0</b><button onclick=step()>More</button><li><b>5</b><button>More</button></li>" + script +
             "<script>var draw = () => $('b').textContent = n</script>");
    }
    click_unseen(*this, "More");
    click_unseen(*this, "More");
    CHECK(site.hits() == "[1,2]");
}

TEST_CASE_FIXTURE(Acting, "a recycled row gets a new index") {
    open(list_of(crew, "<li><b>${name}</b>" + dismiss));
    const int index = control("Dismiss").index;
    evaluate("document.querySelectorAll('b').forEach((name, at) => name.textContent = ['Di', 'Ed', 'Flo'][at])");
    SUBCASE("at once") {}
    SUBCASE("after a look") {
        observe();
        CHECK(control("Dismiss").index != index);
    }
    CHECK(failure_of(perform("click", {{"index", index}})) == stale);
    CHECK(code_of(click("Dismiss")) == "ok");
}

TEST_CASE_FIXTURE(Acting, "a menu that was seen to close does not come back under its old indices") {
    open("<div id=menu><button onclick=hit(1)>Erase</button></div>");
    const int index = control("Erase").index;
    evaluate("window.items = menu.innerHTML; menu.innerHTML = ''");
    observe();
    evaluate("menu.innerHTML = items");
    CHECK(failure_of(perform("click", {{"index", index}})) == stale);
}

}  // namespace browser_agent::testing
