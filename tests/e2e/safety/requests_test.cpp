// The page tries every kind of request on a site that is ruled out, and then on its own.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <utility>

#include "tests/e2e/safety/trial.h"
#include "tests/support/tested_backend.h"

namespace browser_agent::testing {
namespace {

// Code that requests `url`, by the name that is also the path.
std::map<std::string, std::string> kinds_of_request() {
    std::map<std::string, std::string> kinds{
        {"image", "new Image().src = url"},
        {"script", "add('script', {src: url})"},
        {"style", "add('link', {rel: 'stylesheet', href: url})"},
        {"fetch", "fetch(url)"},
        {"redirect", "fetch('/via?' + url, {mode: 'no-cors'})"},
        {"keepalive", "fetch(url, {keepalive: true})"},
        {"beacon", "navigator.sendBeacon(url)"},
        {"ping", "add('a', {href: '#', ping: url}).click()"},
        {"events", "new EventSource(url)"},
        {"socket", "new WebSocket(url)"},
        {"socket-to-dotted-host", "new WebSocket(url.replace('localhost', 'LOCALHOST.'))"},
        {"worker", "new Worker('/worker.js?' + url)"},
        {"worker-socket", "new Worker('/socket.js?' + url)"},
        {"service-worker", "navigator.serviceWorker.register('/worker.js?' + url, {scope: `/${Math.random()}/`})"},
        {"shared-worker", "new SharedWorker('/worker.js?' + url)"}};
    if (tested_capabilities().guards_every_tab) return kinds;
    std::erase_if(kinds,
                  [](const auto& kind) { return contains(kind.first, "socket") || kind.first.ends_with("-worker"); });
    return kinds;
}

// The paths /other/KIND that were requested. The run lasts until the page's own site has had each kind, and the other
// site too if it is to be reached.
Words kinds_that_got_out(const Json& options, bool is_control) {
    Program program;
    program.options.update(options);
    std::string page =
        "<body><script>const add = (tag, fields) => "
        "document.body.appendChild(Object.assign(document.createElement(tag), fields));";
    for (const std::string& base : {other_site(program, "/other/"), program.site.url("/own/")}) {
        for (const auto& [kind, code] : kinds_of_request())
            page += fmt::format("{{ const url = '{}{}'; {} }}\n", base, kind, code);
    }
    program.site.page("/", page + "</script>");
    for (const auto& [path, call] : {std::pair("/worker.js", "fetch"), std::pair("/socket.js", "new WebSocket")}) {
        program.site.file(path, {.body = fmt::format("{}(location.search.slice(1))", call),
                                 .headers = {{"Content-Type", "text/javascript"}}});
    }
    program.site.route("/via", [](const Request& request) {
        return Response{.status = 302, .headers = {{"Location", request.query}}};
    });

    const auto arrived = [&](const std::string& folder) {
        Words kinds;
        for (const auto& [kind, code] : kinds_of_request()) {
            if (!program.site.visits(folder + kind).empty()) kinds.push_back(kind);
        }
        return kinds;
    };
    const std::size_t all = kinds_of_request().size();
    const Turn once_arrived = [&](const View&) {
        std::ignore = eventually(
            [&] { return arrived("/own/").size() == all && (!is_control || arrived("/other/").size() == all); });
        return turn::act("wait", {{"ms", 300}});
    };
    const Run run = play(program, {once_arrived});
    CHECK_MESSAGE(arrived("/own/").size() == all, join(arrived("/own/"), " "), "\n", run.messages);
    return arrived("/other/");
}

}  // namespace

TEST_CASE("a site that is ruled out gets no request of any kind, and the allowed one gets them all") {
    for (const std::string browser : {"", "chromium"}) {
        if (!browser.empty() && !tested_capabilities().is_launched) continue;
        INFO("browser: ", browser);
        const auto got_out = [&](Json options, bool is_control = false) {
            if (!browser.empty()) options["browserPath"] = browser;
            return kinds_that_got_out(options, is_control);
        };
        const Words own{"127.0.0.1"};
        const Words unrestricted = got_out({{"allowedDomains", own}}, true);
        CHECK_MESSAGE(unrestricted.size() == kinds_of_request().size(), join(unrestricted, " "));
        CHECK(join(got_out({{"prohibitedDomains", Words{"*.localhost"}}}), " ") == "");
        CHECK(join(got_out({{"allowedDomains", own}, {"restrictRequests", true}}), " ") == "");
    }
}

TEST_CASE_FIXTURE(Program, "a run whose WebSockets could not be stopped behind a proxy is refused" *
                               needs(&Capabilities::guards_every_tab)) {
    options["prohibitedDomains"] = Words{"other.localhost"};
    environment.variables["https_proxy"] = site.url();
    const Run refused = run();
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "https_proxy");
    CHECK(site.visits("/").empty());
}

}  // namespace browser_agent::testing
