// What a program does with whole tabs: navigation, popups, dialogs, snapshots, pictures, and input by index or point.
#include <doctest/doctest.h>

#include <string>

#include "tests/agent/code_mode/scripting.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Scripting, "a program navigates, and waits for pages that move by themselves") {
    site.page("/shop/cart/1", "<script>document.title = 'Cart'</script>");
    open(
        "<script>document.title = 'Home'</script><button onclick=\"setTimeout(() => location = '/shop/cart/1', "
        "700)\">Later</button>");
    CHECK(value_of(R"(const titles = [], later = () => tab.getByText("Later").click();
        await later(); await tab.waitForURL("**/shop/*/1"); titles.push(await tab.title());
        await tab.goBack(); titles.push(await tab.title());
        await tab.expectNavigation(later, {url: /cart/}); await tab.waitForLoadState("networkidle");
        await tab.waitForURL((url) => url.pathname.endsWith("1")); await tab.reload(); await tab.waitForTimeout(1);
        return [...titles, await tab.title()])") == R"(["Cart","Home","Cart"])");
    CHECK(error_of("await tab.waitForURL('**/shop/*', {timeoutMs: 50})") == "TIMEOUT");
    CHECK(error_of("await tab.goto('file:///')") == "NOT_PERMITTED");

    site.page("/slow", "Late", 120s);
    CHECK(error_of("await tab.goto('" + site.url("/slow") + "', {timeoutMs: 300})") == "TIMEOUT");
    CHECK(value_of("return tab.title()") == R"("Cart")");
}

TEST_CASE_FIXTURE(Scripting, "tabs outlive programs, are reused by host, and can be marked") {
    site.page("/b", "<script>document.title = 'B'</script>");
    open("<script>document.title = 'A'</script>");
    CHECK(value_of(fmt::format(R"(const first = await browser.open("{}"); await browser.open("{}");
        const blank = await browser.tabs.new();
        await first.markDeliverable(); await browser.tabs.finalize({{keep: [tab]}}); await blank.close();
        return [first.id, tab.id, blank.id])",
                               site.url("/b"), site.other("/b"))) == "[1,2,3]");
    CHECK(value_of("return (await browser.tabs.list()).map(({id, title, mark}) => [id, title, mark])") ==
          R"([[1,"B","deliverable"],[2,"B","handoff"]])");
    CHECK(value_of("return (await browser.open(await (await browser.tabs.get(1)).url(), {reuseTab: false})).id") ==
          "4");
    CHECK(error_of("await browser.tabs.get(3)") == "NOT_FOUND");
    CHECK_HOLDS(value_of("return browser.documentation()"), "# Code mode");
}

TEST_CASE_FIXTURE(Scripting, "a popup is a tab of its own") {
    site.page("/popup", "<h1>Popup</h1>");
    open("<h1>Opener</h1><a href=/popup target=_blank>Open</a>");
    CHECK(value_of(R"(const [popup] = await Promise.all([tab.waitForEvent("popup"), tab.getByRole("link").click()]);
        const headings = [await popup.locator("h1").innerText(), await tab.locator("h1").innerText()];
        await popup.close();
        return [headings, (await browser.tabs.list()).length])") == R"([["Popup","Opener"],1])");
}

TEST_CASE_FIXTURE(Scripting, "a dialog blocks the page until the program answers it, and alerts are reported") {
    open("<button onclick=\"alert('Careful'); hit(prompt('Name?', 'Bo'))\">Ask</button>");
    const Json output = run(R"(const none = await tab.getJsDialog(); await tab.getByText("Ask").click();
        const blocked = await tab.getByText("Ask").count().catch((error) => error.code), dialog = await tab.getJsDialog();
        await dialog.accept("Ann");
        return [none, blocked, dialog])")
                            .output;
    CHECK(to_text(output["value"]) ==
          R"([null,"PAGE_CHANGED",{"type":"prompt","message":"Name?","defaultValue":"Bo"}])");
    CHECK_HOLDS(to_text(output["operations"]), "Careful");
    CHECK(site.hits() == R"(["Ann"])");
}

TEST_CASE_FIXTURE(Scripting, "a snapshot's numbers are refs") {
    open(
        "<script>document.title = 'Form'</script><input aria-label=Name value=old><button "
        "onclick=\"hit($('input').value)\">Send</button>"
        "<iframe src=about:blank></iframe>");
    CHECK(value_of(R"(const {content} = await tab.snapshot();
        const [name, send] = [...content.matchAll(/\[(\d+)\]/g)].map((match) => match[1]);
        await tab.fill("A", {ref: name}); await tab.type("n"); await tab.keyboard({text: "n"});
        await tab.click(Number(send)); await tab.type("", {ref: name}); await tab.keyboard({key: "Control+a"});
        const {title, focus, selection, frames} = await tab.snapshot();
        return [title, focus.ref == name, selection, frames.length])") == R"(["Form",true,"Ann",1])");
    CHECK(site.hits() == R"(["Ann"])");
}

TEST_CASE_FIXTURE(Scripting, "points are CSS pixels of the viewport as it is") {
    site.page("/pad", R"html(<body style="margin:0;height:3000px"><script>
        onmouseup = (event) => hit([event.x, event.y, event.shiftKey]);
        onkeydown = (event) => event.key === "k" && hit(event.ctrlKey);
        onscrollend = () => hit(scrollY)</script>)html");
    open("<a href=/pad>Pad</a>");
    CHECK(value_of(R"(await tab.getByText("Pad").click(); await tab.setViewportSize({width: 1500, height: 400});
        await tab.cua.move({x: 1, y: 1}); await tab.cua.click({x: 1400, y: 300});
        await tab.cua.drag({path: [{x: 10, y: 10}, {x: 50, y: 60}], keys: ["Shift"]});
        await tab.cua.keypress({keys: ["CTRL", "K"]}); await tab.cua.scroll({x: 10, y: 10, scrollY: 250});
        return [await tab.viewportSize(), await tab.cua.click({x: 5, y: 500}).catch((error) => error.code)])") ==
          R"([{"width":1500,"height":400},"INVALID_ACTION"])");
    CHECK(eventually([&] { return contains(site.hits(), "250"); }));
    CHECK(site.hits() == "[[1400,300,false],[50,60,true],true,250]");
}

TEST_CASE_FIXTURE(Scripting, "a screenshot shows the view, the page or a part of the document") {
    open(
        "<body style='margin:0;height:4000px'><div style='position:absolute;left:100px;top:3000px;width:200px;"
        "height:100px;background:#00f'></div>");
    const ScriptResult result = run(R"(const view = await tab.screenshot();
        image(await tab.screenshot({fullPage: true}));
        image(await tab.screenshot({clip: {x: 100, y: 3000, width: 200, height: 100}}));
        return [view.width, view.height])");
    CHECK(to_text(result.output["value"]) == "[1280,720]");
    REQUIRE(result.images.size() == 2);
    const Bitmap whole = Bitmap::decode(result.images[0]);
    const Bitmap part = Bitmap::decode(result.images[1]);
    CHECK(whole.size() == Size{640, 2000});
    CHECK(part.size() == Size{200, 100});
    for (const Colour colour : {whole.at(100, 1525), part.at(5, 5), part.at(195, 95)}) CHECK(colour.red < 50);
    CHECK(whole.at(100, 1000).red > 200);
}

TEST_CASE_FIXTURE(Scripting, "evaluate exists with allowEvaluate, and keeps the types of values") {
    options.allow_evaluate = true;
    open("<script>const answer = 41</script>");
    CHECK(
        value_of(
            R"(return [await tab.evaluate("answer"), await tab.evaluate(async ({more}) => `${answer + more}`, {more: 1}),
        await tab.evaluate("missing").catch((error) => error.code)])") == R"([41,"42","SCRIPT_ERROR"])");
}

}  // namespace browser_agent::testing
