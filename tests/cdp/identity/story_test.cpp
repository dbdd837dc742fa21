// What the browser says of itself, wherever a site can ask.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

constexpr std::size_t places = 5;

struct Story {
    Json told;    // The same everywhere.
    Json window;  // The same in the page and its cross-site frame.
    std::map<std::string, std::string> headers;
};

// Without their weights, which the shell leaves out of a worker's requests.
std::string languages_of(const Request& request) {
    Words tags;
    for (const std::string& item : split(request.headers.at("accept-language"), ","))
        tags.push_back(split(item, ";")[0]);
    return join(tags, ",");
}

// Checks that a page, a cross-site frame, the three kinds of worker and their requests agree.
Story story_of(const Json& options) {
    Program program;
    program.options.update(options);
    const std::string script = "<script src=/story.js></script>";
    program.site.page("/", fmt::format("{}<iframe src={}></iframe>", script, program.site.other("/frame")));
    program.site.page("/frame", script);
    program.site.file("/story.js", {.body = read_file(PROJECT_ROOT "/tests/cdp/identity/story.js"),
                                    .headers = {{"Content-Type", "text/javascript"}}});
    const Run run = program.run({[&](const View&) {
        program.site.page("/turn", "");
        std::ignore = eventually([&] { return program.site.visits("/story").size() == places; });
        return turn::done();
    }});
    const auto reports = program.site.visits("/story");
    REQUIRE_MESSAGE(reports.size() == places, run.messages);

    const Request& page = *std::ranges::find(reports, "page", &Request::query);
    const Json first = Json::parse(page.body);
    for (const Request& report : reports) {
        INFO(report.query);
        const Json other = Json::parse(report.body);
        CHECK(to_text(other["told"]) == to_text(first["told"]));
        if (report.query == "frame") CHECK(to_text(other["window"]) == to_text(first["window"]));
    }
    for (const char* path : {"/", "/frame", "/story.js", "/story"}) {
        for (const Request& request : program.site.visits(path)) {
            INFO(request.path, "?", request.query);
            CHECK(request.headers.at("user-agent") == text_at(first["told"], "agent"));
            CHECK(languages_of(request) == languages_of(page));
        }
    }
    return {first["told"], first["window"], page.headers};
}

}  // namespace

TEST_CASE("stealth tells one story in pages, frames, workers and headers") {
    const auto [told, window, headers] =
        story_of({{"stealth", {{"locale", "de-DE"}, {"timezone", "Europe/Berlin"}, {"deviceScaleFactor", 2}}}});
    CHECK_LACKS(to_text(told) + headers.at("sec-ch-ua"), "Headless");
    CHECK_HOLDS(text_at(told, "renderer"), "ANGLE (Intel");
    CHECK(told["locale"] == "de-DE");
    CHECK(told["timeZone"] == "Europe/Berlin");
    CHECK(told["languages"][0] == "de-DE");
    CHECK(headers.at("accept-language").starts_with("de-DE,de;"));

    const Json& versions = told["hints"]["fullVersionList"];
    const auto chromium =
        std::ranges::find(versions, "Chromium", [](const Json& one) { return text_at(one, "brand"); });
    REQUIRE(chromium != versions.end());
    const auto version = split(text_at(*chromium, "version"), ".");
    CHECK(version.at(2) != "0");
    CHECK_HOLDS(text_at(told, "agent"), "Chrome/" + version[0] + ".0.0.0");
    CHECK_HOLDS(headers.at("sec-ch-ua"), "\"Chromium\";v=\"" + version[0]);

    CHECK(window["webdriver"] == false);
    for (const char* trait : {"hasPlugins", "hasChrome", "hasMouse"}) CHECK(window[trait] == true);
    CHECK(to_text(window["screen"]) == "[1920,1080,1080,2]");
    CHECK(window["outer"][1] > 720);
}

TEST_CASE("the user agent, locale, time zone and scale hold without stealth, and the client hints follow") {
    const std::string agent =
        "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 "
        "Safari/537.36";
    const auto [told, window, headers] =
        story_of({{"userAgent", agent}, {"locale", "fr-CA"}, {"timezone", "Asia/Tokyo"}, {"deviceScaleFactor", 1.5}});
    CHECK(told["agent"] == agent);
    CHECK(told["locale"] == "fr-CA");
    CHECK(told["timeZone"] == "Asia/Tokyo");
    CHECK(window["platform"] == "Win32");
    CHECK(window["screen"][3] == 1.5);
    CHECK(window["webdriver"] == true);
    CHECK(headers.at("sec-ch-ua-platform") == "\"Windows\"");
    CHECK(headers.at("sec-ch-ua") == R"("Google Chrome";v="131", "Chromium";v="131", "Not_A Brand";v="24")");
}

TEST_CASE_FIXTURE(Program, "stealth leaves the page's own functions as they are") {
    site.page("/", R"(<iframe></iframe><script>
const hooked = [setTimeout, setInterval, clearTimeout, requestAnimationFrame, Function.prototype.toString];
const namesItself = (f) => frames[0].Function.prototype.toString.call(f) == `function ${f.name}() { [native code] }`;
const refusesCycle = (f) => !Reflect.setPrototypeOf(f, Object.create(f));
const ownFramesOnly = (stack) => stack.split("\n").slice(1).every((line) => line.includes(location.host));
let stack;
setTimeout(() => {}, { valueOf() { stack = new Error().stack; return 0; } });
const verdicts = [hooked.every(namesItself), ownFramesOnly(stack)];
try { setTimeout.call({}); } catch (error) { verdicts.push(ownFramesOnly(error.stack)); }
hit([...verdicts, refusesCycle(clearInterval)]);
</script>)");
    run({}, {"--stealth"});
    run();
    CHECK(site.hits() == "[[true,true,true,true],[false,false,false,false]]");
}

TEST_CASE_FIXTURE(Program, "stealth keeps the PDF viewer that sites look for, and still saves a linked PDF") {
    site.page("/", "<a href=/plain.pdf>Plain</a> <a href=/named target=_blank>Named</a>");
    site.file("/plain.pdf", {.body = "%PDF-1.4 plain", .headers = {{"Content-Type", "application/pdf"}}});
    site.file("/named",
              {.body = "%PDF-1.4 named",
               .headers = {{"Content-Type", "application/pdf"}, {"Content-Disposition", "inline; filename=bill.pdf"}}});
    const Run ran = run({turn::click("Plain"), turn::click("Named")}, {"--stealth"});
    Words saved;
    for (const fs::path path : ran.result.at("downloads").get<Words>()) {
        saved.push_back(path.filename().string() + ": " + read_file(path));
    }
    CHECK(join(saved, ", ") == "plain.pdf: %PDF-1.4 plain, bill.pdf: %PDF-1.4 named");
}

TEST_CASE_FIXTURE(Program, "stealth refuses the headless shell, which it cannot hide") {
    const Run refused = run({}, {"--stealth", "--browser-path", write_script("chrome-headless-shell", "")});
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "stealth needs the whole browser");
}

}  // namespace browser_agent::testing
