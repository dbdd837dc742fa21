// What gets out of a person's browser, by either way of reaching it.
#include <doctest/doctest.h>

#include "cdp/extension/files.h"
#include "tests/e2e/logins/persons_browser.h"
#include "tests/support/everyday_browser.h"

namespace browser_agent::testing {
namespace {

// Code that opens `url` in a new tab, by the name that is also the path.
std::map<std::string, std::string> ways_to_open() {
    return {{"window", "window.open(url, '', 'width=300')"},
            {"later", "const tab = window.open(); setTimeout(() => tab.location = url)"},
            {"redirect", "window.open('/via?' + url)"},
            {"control", "link(url).dispatchEvent(new MouseEvent('click', {ctrlKey: true}))"},
            {"shift", "link(url).dispatchEvent(new MouseEvent('click', {shiftKey: true}))"}};
}

void check_new_tabs(Program& program) {
    Site& site = program.site;
    site.route("/via",
               [](const Request& asked) { return Response{.status = 302, .headers = {{"Location", asked.query}}}; });
    std::string page = fmt::format(
        "<script>const link = (href) => Object.assign(document.createElement('a'), {{href}})</script>"
        "<iframe sandbox='allow-popups' srcdoc='<a href={} target=_blank>sandboxed</a>'></iframe>",
        site.other("/out/sandboxed"));
    Script script{turn::click("sandboxed")};
    for (const auto& [way, code] : ways_to_open()) {
        for (const std::string& url : {site.other("/out/" + way), site.url("/own/" + way)}) {
            page += fmt::format(R"(<button onclick="const url = '{0}'; {1}">{0}</button>)", url, code);
            script.emplace_back(turn::click(url));
        }
        // On a busy machine, the tab can come after its click has returned.
        script.emplace_back([&site, path = "/own/" + way](const View&) {
            std::ignore = eventually([&] { return !site.visits(path).empty(); });
            return turn::act("switch_tab", {{"tab", 1}});
        });
        site.page("/own/" + way, "Own");
    }
    site.page("/", page);
    program.options.update({{"allowedDomains", Words{"127.0.0.1"}},
                            {"maxFailures", 99},
                            {"maxRepeats", 99},
                            {"useVision", false},
                            {"saveScreenshots", false}});
    const Run ran = program.run(script);
    CHECK_MESSAGE(ran.status == 0, ran.messages);
    CHECK(site.visits("/out/sandboxed").empty());
    for (const auto& [way, code] : ways_to_open()) {
        INFO(way);
        CHECK(site.visits("/out/" + way).empty());
        CHECK(site.visits("/own/" + way).size() == 1);
    }
}

void check_deferred_requests(Program& program) {
    program.site.page("/", fmt::format("<iframe></iframe><script>for (const each of [window, frames[0]]) "
                                       "each.fetchLater?.('{}'); hit(1)</script>",
                                       program.site.other("/later")));
    program.options["prohibitedDomains"] = Words{"localhost"};
    // The second run gives the first one's request time to arrive.
    for (int round = 0; round < 2; ++round) CHECK(program.run().status == 0);
    CHECK(program.site.hits() == "[1,1]");
    CHECK(program.site.visits("/later").empty());
}

// Has a button at (1400, 800), in a frame of another site.
void show_far_frame(Program& program) {
    program.site.page("/far",
                      "<button style='position:fixed;inset:0;width:100%;height:100%' onclick=hit(1)>Far</button>");
    program.site.page("/", fmt::format("<iframe style='position:fixed;left:1300px;top:720px' src={}></iframe>",
                                       program.site.other("/far")));
    program.options.update({{"viewport", "1600x900"}, {"allowedDomains", Words{"127.0.0.1", "localhost"}}});
}

Script far_clicks() {
    return {turn::act("wait", {{"text", "Far"}}), turn::act("click", {{"x", 1400}, {"y", 800}}), turn::click("Far")};
}

}  // namespace

TEST_CASE_FIXTURE(Program, "extension: no tab that a page opens reaches a site that is ruled out") {
    const EverydayBrowser browser(environment);
    options["backend"] = "extension";
    check_new_tabs(*this);
    check_deferred_requests(*this);
}

TEST_CASE_FIXTURE(Program, "extension: an error page in place of a site that is ruled out does not end the run") {
    const EverydayBrowser browser(environment);
    site.page("/", fmt::format("<meta http-equiv=content-security-policy content=\"frame-src 'none'\">"
                               "<iframe src={}></iframe><button onclick=hit(1)>Go</button>",
                               site.other("/out")));
    options.update({{"backend", "extension"}, {"allowedDomains", Words{"127.0.0.1"}}});
    CHECK(run({turn::click("Go")}).codes() == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Program, "attached: no tab that a page opens reaches a site that is ruled out") {
    const PersonsBrowser browser(site);
    options["cdpUrl"] = browser.url();
    check_new_tabs(*this);
    check_deferred_requests(*this);
}

TEST_CASE_FIXTURE(Program, "extension: the agent's window grows with its viewport, so a frame gets its clicks") {
    const EverydayBrowser browser(environment);
    options["backend"] = "extension";
    show_far_frame(*this);
    CHECK(run(far_clicks()).codes() == "ok ok ok");
    CHECK(site.hits() == "[1,1]");
}

TEST_CASE_FIXTURE(Program, "extension: a click that a window is too small to give to a frame is an error") {
    const EverydayBrowser browser(environment, {"--screen-info={800x600}", "about:blank"});
    options["backend"] = "extension";
    show_far_frame(*this);
    const Run ran = run(far_clicks());
    CHECK(ran.codes() == "ok ELEMENT_NOT_ACTIONABLE ELEMENT_NOT_ACTIONABLE");
    CHECK_HOLDS(ran.last().whole, "window is too small");
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Program, "extension: the agent cannot reach the extension's page, and nobody unseen is asked") {
    const EverydayBrowser browser(environment);
    options.update({{"backend", "extension"}, {"allowEvaluate", true}, {"maxFailures", 9}});
    CHECK_HOLDS(run().last().text, "no window to ask in");
    CHECK(site.visits("/").empty());

    options["allowedDomains"] = Words{"127.0.0.1"};
    const std::string page = fmt::format("{}page.html", extension_origin);
    const Json probe =
        turn::act("evaluate", {{"code", fmt::format("fetch('{}').then(() => 'Re' + 'ad', () => origin)", page)}});
    const Run ran = run({turn::navigate(page), turn::navigate("about:blank"), probe,
                         turn::act("evaluate", {{"code", fmt::format("location = '{}'", page)}}), probe});
    CHECK(ran.codes().starts_with("NOT_PERMITTED ok ok"));
    CHECK_HOLDS(ran.views.at(3).text, site.url(""));
    CHECK_LACKS(ran.last().whole, "Read\"");
    CHECK_LACKS(ran.last().whole, "standing answers");
}

TEST_CASE_FIXTURE(Program, "extension: a run has strict cookies, long messages, files, a PDF and a video") {
    site.page("/mine", "<script>document.cookie = 'sid=theirs; SameSite=Strict'; hit(0)</script>");
    const EverydayBrowser browser(environment, {site.url("/mine")});
    REQUIRE(eventually([&] { return site.hits() == "[0]"; }));
    site.page("/", R"html(<input type=file aria-label=File onchange="files[0].text().then(hit)">
        <a href=/table.csv target=_blank>Table</a> <a href=/paper.pdf>Paper</a>)html");
    site.file("/table.csv", {"a,b", 200, {{"Content-Type", "text/csv"}}});
    site.file("/paper.pdf", {"%PDF-1.4", 200, {{"Content-Type", "application/pdf"}}});
    std::string long_text;
    for (int piece = 0; piece < 300'000; ++piece) long_text += "é€";
    options.update(
        {{"backend", "extension"},
         {"allowedDomains", Words{"127.0.0.1"}},
         {"uploads", Words{write("note.txt", "Noted")}},
         {"allowEvaluate", true},
         {"recordVideo", true},
         {"initialActions", Json::array({turn::act("evaluate", {{"code", "hit('" + long_text + "'.length)"}})})}});
    const Run ran = run({turn::act("upload_file", {{"index", "File"}, {"path", "note.txt"}}), turn::click("Table"),
                         turn::click("Paper")});
    CHECK(ran.codes() == "ok ok ok");
    CHECK(site.visits("/").at(0).headers["cookie"] == "sid=theirs");
    CHECK(site.hits() == R"([0,600000,"Noted"])");
    CHECK(read_file(run_folder() / "downloads/table.csv") == "a,b");
    CHECK(read_file(run_folder() / "downloads/paper.pdf") == "%PDF-1.4");
    CHECK(fs::file_size(home() / text_at(ran.result, "videoPath")) > 1000);
}

}  // namespace browser_agent::testing
