// Acting and reading through locators. differential_test.cpp checks what they match.
#include <doctest/doctest.h>

#include <string>

#include "base/os/files.h"
#include "tests/agent/code_mode/scripting.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Scripting, "a locator fills in a form") {
    open(R"html(<form onsubmit="hit([...new FormData(this).values()]); return false">
        <label>Name <input name=n value=old></label> <label><input type=checkbox name=c> Agree</label>
        <input type=checkbox name=d checked aria-label=News> <input type=date name=w aria-label=When>
        <select name=s aria-label=Size><option value=s>Small<option value=l>Large</select>
        <select name=m multiple aria-label=OptionalParameters><option selected>a<option>b<option>c</select><button>Send</button></form>)html");
    CHECK(value_of(R"(const name = tab.getByLabel("Name");
        await name.fill("Ann"); await name.type(" Lee");
        await tab.getByLabel("Agree").check(); await tab.getByLabel("Agree").check(); await tab.getByLabel("News").uncheck();
        await tab.getByLabel("When").fill("2030-12-31");
        const chosen = [await tab.getByLabel("Size").selectOption("Large"),
                        await tab.getByLabel("OptionalParameters").selectOption([{index: 1}, {value: "c"}])];
        await name.press("Enter");
        return [chosen, await name.inputValue(), await tab.getByLabel("News").isChecked()])") ==
          R"([[["l"],["b","c"]],"Ann Lee",false])");
    CHECK(site.hits() == R"([["Ann Lee","on","2030-12-31","l","b","c"]])");
}

TEST_CASE_FIXTURE(Scripting, "a click has buttons and modifiers, and takes the one visible match") {
    open(R"html(<button hidden>Go</button><p style=height:2000px></p><button oncontextmenu="hit('menu')"
        onclick="hit([event.ctrlKey, event.detail])">Go</button><p onmouseenter="hit('over')">Rest</p>)html");
    CHECK(value_of(R"(const go = tab.locator("button");
        await go.click({modifiers: ["ControlOrMeta"]}); await go.click({button: "right"}); await go.dblclick();
        await tab.getByText("Rest").hover())") == "null");
    CHECK(site.hits() == R"([[true,1],"menu",[false,1],[false,2],"over"])");
    CHECK(error_of("await tab.locator('button').innerText()") == "NOT_UNIQUE");
}

TEST_CASE_FIXTURE(Scripting, "an action waits for its element to be there, enabled and uncovered") {
    open(R"html(<div id=veil style="position:fixed;inset:0" onclick="hit('veil')"></div><script>
        const steps = [() => document.body.insertAdjacentHTML("beforeend", "<button disabled onclick=hit(1)>Go</button>"),
                       () => $("button").disabled = false, () => $("#veil").remove()];
        onkeydown = () => setInterval(() => steps.shift()?.(), 600)</script>)html");
    CHECK(value_of("await tab.keyboard('a'); await tab.getByText('Go').click({timeoutMs: 60000});"
                   "await tab.locator('#veil').waitFor({state: 'detached'})") == "null");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Scripting, "a failed action says why, and whether input reached the page") {
    open(
        R"html(<button onclick=hit(1)>Under</button><p style=height:200px></p><input type=checkbox onclick="return false">
        <select onchange="selectedIndex = 0"><option>a<option>b</select>
        <div style="position:fixed;top:0;width:300px;height:100px" onclick="hit('cover')"></div>)html");
    const auto failure_of = [&](const std::string& call) {
        const Json error = run("await tab." + call).output["error"];
        return text_at(error, "code") + (flag_at(error, "committed") ? ", committed" : "");
    };
    CHECK(failure_of("getByText('Under').click({timeoutMs: 1})") == "ELEMENT_NOT_ACTIONABLE");
    CHECK(failure_of("locator('input').check()") == "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(failure_of("locator('select').selectOption('b')") == "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(failure_of("locator('select').selectOption('z', {timeoutMs: 1})") == "NOT_FOUND");
    CHECK(failure_of("locator('button').waitFor({state: 'hidden', timeoutMs: 1})") == "TIMEOUT");
    for (const char* call : {"locator('button').click({timeoutMs: 0})", "locator('button').click({timeoutMs: 120001})",
                             "locator('a[').count()", "locator('a:nope').count()", "locator('//a[').count()",
                             "locator('a >').count()", "locator('').count()", "locator('button').inputValue()",
                             "locator('button').contentFrame().locator('a').count()", "click('twelve')"}) {
        CHECK_MESSAGE(failure_of(call) == "INVALID_ACTION", std::string(call));
    }
    CHECK(site.hits() == "[]");
    CHECK(value_of("await tab.getByText('Under').click({force: true})") == "null");
    CHECK(site.hits() == R"(["cover"])");
}

TEST_CASE_FIXTURE(Scripting, "frames and closed roots are entered only when asked") {
    site.page("/inner", "<label>Code <input oninput=hit(value)></label>");
    site.page("/outer", "<iframe src=" + site.url("/inner") + "></iframe>");
    open("<iframe width=500 height=300 src=" + site.other("/outer") +
         R"html(></iframe><div id=host>Light</div><input type=password value=hunter22><script>
        const root = $("#host").attachShadow({mode: "closed"});
        root.innerHTML = "<p></p>";
        root.firstChild.attachShadow({mode: "closed"}).innerHTML = "<button onclick=hit(2)>Deep</button>"</script>)html");
    CHECK(value_of(R"(await tab.frameLocator("iframe").locator("iframe").contentFrame().getByLabel("Code").fill("1");
        await tab.locator("#host").closedShadow().locator("//p").closedShadow().getByRole("button").click();
        return Promise.all([tab.getByLabel("Code"), tab.getByText("Deep"), tab.locator("#host p"),
          tab.frameLocator("#none").locator("*"), tab.locator("input").closedShadow().locator("*")].map((each) => each.count())))") ==
          "[0,0,0,0,0]");
    CHECK(site.hits() == R"(["1",2])");
}

TEST_CASE_FIXTURE(Scripting, "file inputs take offered files only, directly or through a chooser") {
    for (const char* name : {"a.txt", "b.txt"}) write_atomically(folder.path() / name, "content");
    write_atomically(folder.path() / "private.txt", "not offered");
    options.uploads = {folder.path() / "a.txt", folder.path() / "b.txt"};
    open(R"html(<script>const tell = ({target}) => hit([...target.files].map((file) => file.name).join())</script>
        <input type=file multiple hidden onchange=tell(event)><button onclick="$('input').click()">Kept</button>
        <button onclick="Object.assign(document.createElement('input'), {type: 'file', onchange: tell}).click()">Made</button>)html");
    CHECK(
        value_of(
            R"(await tab.locator("input").setInputFiles(["a.txt", "b.txt"]); await tab.locator("input").setInputFiles([]);
        const multiple = [];
        for (const name of ["Kept", "Made"]) {
          const [, chooser] = await Promise.all([tab.getByText(name).click(), tab.waitForEvent("filechooser")]);
          await chooser.setFiles("b.txt");
          multiple.push(chooser.isMultiple());
        }
        return multiple)") == "[true,false]");
    CHECK(error_of("await tab.locator('input').setInputFiles(['a.txt', " +
                   in_quotes((folder.path() / "private.txt").string()) + "])") == "NOT_PERMITTED");
    CHECK(site.hits() == R"(["a.txt,b.txt","","b.txt","b.txt"])");

    open("<button>Attach</button><script>ondragover = ondrop = (event) => event.preventDefault()</script>");
    CHECK_HOLDS(to_text(run("await tab.getByText('Attach').setInputFiles('a.txt')").output["operations"]),
                "Only the page around it answered");
}

TEST_CASE_FIXTURE(Scripting, "downloads are saved, also a picture of another site") {
    const std::string drawing = "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'/>";
    site.file("/logo.svg", {.body = drawing, .headers = {{"Content-Type", "image/svg+xml"}}});
    site.file("/report.csv", {.body = "a,b", .headers = {{"Content-Type", "text/csv"}}});
    open("<a href=/report.csv download>Report</a><img src=" + site.other("/logo.svg") + ">");
    const Json output = run(R"(const coming = tab.waitForEvent("download");
        await tab.getByText("Report").click();
        const download = await coming;
        return [download.suggestedFilename(), download.path(), await tab.locator("a").downloadMedia({timeoutMs: 30000}),
                await tab.locator("img").downloadMedia({timeoutMs: 30000})])")
                            .output;
    const Json& value = output["value"];
    REQUIRE_MESSAGE(value.is_array(), to_text(output));
    CHECK(value[0] == "report.csv");
    CHECK(read_file(value[1].get<std::string>()) == "a,b");
    CHECK(read_file(value[2].get<std::string>()) == "a,b");
    CHECK(read_file(value[3].get<std::string>()) == drawing);
    CHECK(driver().url() == site.url());
}

}  // namespace browser_agent::testing
