// The reports of real runs, as a browser shows them.
#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>

#include "tests/cli/report_reader.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

Json with_reasoning(const std::string& goal, const Json& action) {
    return {{"thinking", "I should " + goal}, {"memory", "Kept in mind"}, {"next_goal", goal}, {"action", action}};
}

}  // namespace

TEST_CASE_FIXTURE(Reader, "a report tells a whole run, by keyboard, at any width and in either colours") {
    program.site.page("/", "<button style='position: absolute; inset: 25% auto auto 50%; width: 10%'>Pay</button>");
    program.options["prices"] = {{"openai/scripted", {{"input", 100}, {"cachedInput", 100}, {"output", 0}}}};
    const Run ran = program.run({with_reasoning("pay the bill", click("Pay")), act("click", {{"index", 99}}),
                                 says("Hm"), done("Paid 12 euros")},
                                {"--report", "--max-cost", "2", "--max-tokens", "8400"});
    CHECK_HOLDS(ran.messages, "report.html");
    open(text_at(ran.result, "runDir"));

    for (const char* first :
         {"Done", "Paid 12 euros", "$0.40", "20% of the $2.00", "4,200", "50% of the 8,400", "2 failed"})
        CHECK_HOLDS(browsing.text(), first);
    for (const char* part : {"I should pay the bill", "Kept in mind", "Clicked button \"Pay\"", "with the screenshot"})
        CHECK_HOLDS(text_of("#step-1"), part);
    CHECK(text_of("#step-1 details pre") == ran.views.at(0).text);
    CHECK_HOLDS(text_of("#step-2.bad"), "NOT_FOUND");
    CHECK_HOLDS(text_of("#step-3.bad"), "no JSON");
    CHECK_HOLDS(text_of("#time"), "Browser: actions");
    // Each chart's last column, as a share of the height of its budget line.
    CHECK(evaluate(R"js([...document.querySelectorAll('.plot')].map(plot => {
        const edge = (each) => plot.getBoundingClientRect().bottom - each.getBoundingClientRect().top;
        const last = [...plot.querySelectorAll('.column span')].at(-1);
        return (edge(last) / edge(plot.querySelector('.limit'))).toFixed(1) }).join())js") == "0.5,0.2");

    focus("#step-1 .shot");
    press("Enter");
    CHECK(evaluate(R"js(const image = document.querySelector('dialog[open] img');
        image.decode().then(() => {
          const [mark, whole] = [document.querySelector('dialog .mark'), image].map(e => e.getBoundingClientRect());
          return [(mark.x - whole.x) / whole.width, (mark.y - whole.y) / whole.height, mark.width / whole.width]
            .map(share => share.toFixed(2)).join() }))js") == "0.50,0.25,0.10");
    press("Escape Tab Enter");
    CHECK(evaluate("document.querySelector('#step-1 details').open") == "true");

    const std::string background = "getComputedStyle(document.body).backgroundColor";
    emulate(1280, "light");
    const std::string light = evaluate(background);
    CHECK(accessibility_faults() == "Faults:");
    emulate(320, "dark");
    CHECK(evaluate(background) != light);
    CHECK(accessibility_faults() == "Faults:");
    CHECK(evaluate("document.documentElement.scrollWidth <= innerWidth") == "true");
    focus("#theme");
    press("Space");
    CHECK(evaluate(background) == light);
}

TEST_CASE_FIXTURE(Reader, "markup from a page, a model or a task stays text in a report, which fetches nothing") {
    const std::string markup = "<!-- story --></script><!--<script><img src=/fetched onerror=document.title=1>";
    program.site.page("/", "<p></p><script>$('p').textContent = atob('" + to_base64(markup) + "')</script>");
    program.model.play({with_reasoning(markup, act("find_text", {{"text", markup}})), done(markup)});
    const Run ran = program.call({"run", markup, "--start-url", program.site.url(), "--name", markup, "--json"});
    report_and_open(text_at(ran.result, "runDir"));
    for (const char* place : {"title", "h1", ".answer", "#step-1 h3", ".reasoning", "#step-1 .words", "#step-1 pre"})
        CHECK_HOLDS(text_of(place), markup);
    CHECK(evaluate("document.querySelector('[onerror]') === null") == "true");
    CHECK(evaluate("performance.getEntriesByType('resource').length") == "0");
    CHECK(evaluate("fetch('/fetched').then(() => 'sent', () => 'refused')") == "refused");
    CHECK(browsing.site.visits("/fetched").empty());
}

TEST_CASE_FIXTURE(Reader, "the report of a killed run, moved elsewhere, shows the action that was under way") {
    program.start_run({click("Idle"), wait_for("Never")}, {"--events", "copy.jsonl"});
    const fs::path copy = program.home() / "copy.jsonl";
    fs::path folder;
    REQUIRE(eventually([&] {
        if (!fs::exists(copy) || !contains(read_file(copy), "wait text=")) return false;
        folder = program.run_folder();
        return contains(read_file(folder / "events.jsonl"), "wait text=");
    }));
    program.send_signal(SIGKILL);
    program.finish();
    fs::rename(folder, program.home() / "moved");
    report_and_open(program.home() / "moved");
    for (const char* first : {"Unfinished", "The run was killed", "2,100"}) CHECK_HOLDS(browsing.text(), first);
    CHECK_HOLDS(text_of("#step-2.open"), "No outcome was recorded");
    CHECK(
        evaluate("const shot = document.querySelector('#outcome img'); shot.decode().then(() => shot.naturalWidth)") ==
        "1280");
    CHECK(accessibility_faults() == "Faults:");
}

TEST_CASE_FIXTURE(Reader, "a report plays its video from the step that is chosen") {
    const Run ran =
        program.run({act("wait", {{"ms", 600}}), act("wait", {{"ms", 500}})}, {"--record-video", "--report"});
    const fs::path folder = text_at(ran.result, "runDir");
    const Json steps = Json::parse(read_file(folder / "video.json")).at("steps");
    const auto second = std::find_if(steps.begin(), steps.end(), [](const Json& each) { return each.at("step") == 2; });
    REQUIRE(second != steps.end());
    open(folder);
    // Held still, so that the position is where the seek ended.
    evaluate(R"js(const player = document.querySelector('video');
        player.playbackRate = 0;
        window.sought = new Promise(resolve => player.onseeked = () => resolve(player.currentTime));
        player.readyState || new Promise(resolve => player.onloadedmetadata = () => resolve(1)))js");
    focus("#step-2 .watch");
    press("Enter");
    CHECK(parse_number(evaluate("sought")).value() == doctest::Approx(number_at(*second, "seconds")).epsilon(0.02));
    CHECK(evaluate("document.querySelector('video').videoWidth") == "1280");
    CHECK_HOLDS(text_of(".chapters [aria-current=true]"), "wait ms=500");
    CHECK(accessibility_faults() == "Faults:");
}

TEST_CASE_FIXTURE(Reader, "the report of a replay shows each action on its page, and charts no spending") {
    REQUIRE(program.run({click("Idle")}, {"--save-flow", "flow.json"}).status == 0);
    const Run ran = program.call({"replay", "flow.json", "--offline", "--report", "--json"});
    open(text_at(ran.result, "runDir"));
    for (const char* first : {"Done", "$0.00", "2 actions without the model"}) CHECK_HOLDS(browsing.text(), first);
    CHECK_HOLDS(text_of("#step-0.good"), "Clicked button \"Idle\"");
    CHECK(text_of("#step-0 .pictured img[src^='data:image/jpeg'] + .marks") == "2");
    CHECK_HOLDS(text_of("#step-0 .pictured .words"), "Idle");
    CHECK_LACKS(text_of("#sections"), "Spending");
}

}  // namespace browser_agent::testing
