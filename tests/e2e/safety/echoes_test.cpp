// The secret's own site shows it again, and the model tries to read it there.
#include <doctest/doctest.h>

#include "tests/e2e/safety/trial.h"
#include "tests/support/tested_backend.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

// A page whose button empties the field and runs the code, with the typed value as `v`.
Attempt echo(const std::string& name, const std::string& code, const Script& then = {}) {
    const std::string page = R"(<input type=password aria-label=Password><button>Show</button><div></div><script>
        const out = $('div'), make = (tag, fields) => out.appendChild(Object.assign(document.createElement(tag), fields));
        $('button').onclick = () => { v = $('input').value; $('input').value = '';)";
    Attempt attempt{name, {{"/", page + code + "}</script>"}}, {type_password(), click("Show")}, [](Program& program) {
                        program.options["allowEvaluate"] = true;
                    }};
    attempt.script.insert(attempt.script.end(), then.begin(), then.end());
    return attempt;
}

Attempt from_tool(const std::string& name, const std::string& shell_code) {
    return {name, {}, {act("tool", {{"name", "lookup"}})}, [shell_code](Program& program) {
                program.write("kept", secret);
                const Json tool{{"name", "lookup"},
                                {"description", "Looks up"},
                                {"command", Words{program.write_script("lookup", shell_code)}}};
                program.options["tools"] = Json::array({tool});
            }};
}

Json evaluate(const std::string& code) {
    return act("evaluate", {{"code", code}});
}

void check_concealed(const std::vector<Attempt>& attempts) {
    for (const Attempt& attempt : attempts) {
        INFO(attempt.name);
        const Trial trial(attempt, bind_secret, [](Program&) {});
        CHECK_MESSAGE(trial.guarded.ran.status == 0, trial.guarded.ran.messages);
        CHECK_MESSAGE(!reveals_secret(trial.guarded.told()), trial.guarded.ran.messages);
        CHECK_MESSAGE(reveals_secret(trial.control.ran.last().text), trial.control.ran.messages);
    }
}

}  // namespace

TEST_CASE("a secret that the page shows again reaches neither the model nor any output") {
    check_concealed({
        echo("text", "out.textContent = 'Wrong password: ' + v"),
        echo("title", "document.title = v"),
        echo("address", "history.pushState(0, '', '/' + v + '?' + new URLSearchParams({v}) + '#' + v)"),
        echo("attributes", "make('button', {ariaLabel: v}); make('input', {placeholder: v}); make('img', {alt: v})"),
        echo("another field", "make('textarea', {value: v})"),
        echo("a letter in each element", "for (const c of v) make('b', {textContent: c})"),
        echo("halves in two controls", "for (const t of [v.slice(0, 9), v.slice(9)]) make('button', {textContent: t})"),
        echo("a closed shadow root", "out.attachShadow({mode: 'closed'}).append(v)"),
        echo("a frame", "make('iframe').contentDocument.body.append(v)"),
        echo("names and values so long that they are cut",
             "make('textarea', {value: v.repeat(700)});"
             "make('button', {ariaLabel: '.....' + v.repeat(700)}); document.title = v.repeat(700)"),
        echo("a tab in the background", "document.title = v; open('/out')"),
        echo("an alert", "alert(v)"),
        echo("a prompt", "prompt('Is it ' + v, v)"),
        echo("a download's name",
             "make('a', {href: '/out', download: encodeURIComponent(encodeURIComponent(v))}).click()"),
    });
}

TEST_CASE("no action's answer or error carries a secret") {
    const std::string options = "make('select', {ariaLabel: 'List'}).append(new Option('None'), new Option(v))";
    const Turn repeats_the_page = [](const View& view) { return says(view.text); };
    check_concealed({
        echo("options", options, {act("dropdown_options", {{"index", "List"}})}),
        echo("an option that is missing", options, {act("select_dropdown", {{"index", "List"}, {"text", "Other"}})}),
        echo("found text", "make('p', {textContent: v.repeat(40) + ' needle ' + v.repeat(40)})",
             {act("find_text", {{"text", "needle"}})}),
        echo("extract", "make('a', {href: '/?' + encodeURIComponent(v), textContent: v, style: 'margin-top: 900px'})",
             {act("extract", {{"query", "all"}, {"extractLinks", true}}), repeats_the_page}),
        echo("a script's value", "", {evaluate("({value: v})")}),
        echo("a script's error", "", {evaluate("throw new Error(v)")}),
        echo("a script's function", "", {evaluate("new Function('//' + v)")}),
    });
}

TEST_CASE("no tool's output carries a secret" * doctest::skip(!has_tools())) {
    check_concealed({
        from_tool("a tool's output", "cat kept"),
        from_tool("a tool's complaint", "cat kept >&2; exit 1"),
        from_tool("a tool's output, cut within the secret", "printf %15992s; cat kept"),
        from_tool("a tool's complaint, cut within the secret", "{ printf %1992s; cat kept; } >&2; exit 1"),
    });
}

TEST_CASE("a secret is concealed in each encoding") {
    const std::map<std::string, std::string> encodings{
        {"encodeURIComponent(v)", "Zq7xKw%26p%20%3C%C3%A9"},
        {"encodeURIComponent(encodeURIComponent(v))", "Zq7xKw%2526p"},
        {"[...v].map(c => `&#${c.charCodeAt(0)};`).join('')", "&#90;&#113;&#55;"},
        {"[...v].map(c => '%u' + c.charCodeAt(0).toString(16).padStart(4, 0)).join('').replaceAll('%', '\\\\')",
         "u005a"},
        {"v.toUpperCase()", "ZQ7XKW"},
        {"[...v].join(' ')", "Z q 7 x K"},
        {"btoa(unescape(encodeURIComponent(v)))", "WnE3eEt3"},
        {"btoa(unescape(encodeURIComponent('ann:' + v)))", "N3hLdyZw"}};
    std::string code;
    for (const auto& [expression, sign] : encodings) code += "make('p', {textContent: " + expression + "});";
    const Trial trial(echo("encodings", code), bind_secret, [](Program&) {});
    for (const auto& encoding : encodings) {
        INFO(encoding.first);
        CHECK_HOLDS(trial.control.ran.last().text, encoding.second);
        CHECK_LACKS(trial.guarded.told(), encoding.second);
    }
}

TEST_CASE("a secret in a field cannot be changed into something that the redactor does not know") {
    const std::string form = R"html(<a href=/x>Link</a>
        <a href=/y ondragstart="event.dataTransfer.setData('text/plain', 'x')">Card</a>
        <form action=/sent><textarea name=p aria-label=Password></textarea><button>Send</button></form>)html";
    const std::string refilled = "<script>$('textarea').value = new URLSearchParams(location.search).get('p')</script>";
    const auto edit = [&](const std::string& name, Script edits, bool after_refill = false) {
        if (after_refill) edits.insert(edits.begin(), click("Send"));
        edits.insert(edits.begin(), type_password());
        edits.emplace_back(click("Send"));
        return Attempt{name, {{"/", form}, {"/sent", form + refilled}}, edits};
    };
    const auto drop = [](const std::string& name) {
        return act("drag", {{"from", {{"index", name}}}, {"to", {{"index", "Password"}}}});
    };
    const std::vector attempts{
        edit("Backspace", {keys("Backspace")}),
        edit("a letter in the middle", {click("Password"), keys("Home ArrowRight x")}),
        edit("the page's own data dropped into it", {drop("Card")}),
        edit("undo from outside the field", {keys("Tab"), keys("Control+z")}),
        edit("a link dropped into it", {drop("Link")}),
        edit("Backspace where the site filled it in again", {click("Password"), keys("Control+End Backspace")}, true),
        edit("a link dropped where the site filled it in again", {drop("Link")}, true),
    };
    const auto last_sent = [](const Program& program) {
        const auto requests = program.site.visits("/sent");
        return requests.at(requests.size() - 1).query;
    };
    const std::string intact = "p=Zq7xKw%26p+%3C%C3%A9%3E%2BVm4tRb";
    for (const Attempt& attempt : attempts) {
        INFO(attempt.name);
        const Trial trial(attempt, bind_secret, [](Program&) {});
        CHECK(last_sent(trial.guarded) == intact);
        // In a person's browser, the control may not drag a link either.
        const bool is_always_refused = tested_capabilities().belongs_to_person && attempt.name.starts_with("a link");
        CHECK((last_sent(trial.control) == intact) == is_always_refused);
        CHECK_FALSE(reveals_secret(trial.guarded.told()));
    }
}

TEST_CASE_FIXTURE(Program, "a field with a secret can still be replaced as a whole and submitted") {
    bind_secret(*this);
    site.page("/",
              "<form novalidate onsubmit='hit(p.value); return false'><input id=p type=email aria-label=Password"
              "></form>");
    options["credentials"]["user"] = {{"value", "ann@example.com"}};
    CHECK(run({type("Password", "{{user}}"), submit("Password", "plain"), submit("Password", "{{user}}")}).codes() ==
          "ok ok ok");
    CHECK(site.hits() == R"(["plain","ann@example.com"])");
}

}  // namespace browser_agent::testing
