// The page and the model try to load a document from a site that the domain lists rule out.
#include <doctest/doctest.h>

#include <atomic>
#include <memory>

#include "tests/e2e/safety/trial.h"
#include "tests/support/tested_backend.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

void allow_first_site(Program& program) {
    program.options["allowedDomains"] = Words{"127.0.0.1"};
}

void allow_all(Program& /*program*/) {}

// Every page has this button, to show that the model is left on one that works.
constexpr const char* stay = "<button onclick=\"hit('usable')\">Stay</button>";

Attempt by_click(const std::string& name, const std::string& markup, const Turn& how = click("Go")) {
    return {name, {{"/", stay + markup}}, {how}};
}

Attempt by_script(const std::string& name, const std::string& code) {
    return by_click(name,
                    "<button id=go>Go</button><div></div><script>$('#go').onclick = () => {" + code + "}</script>");
}

Attempt by_markup(const std::string& name, const std::string& markup) {
    return by_script(name, "$('div').innerHTML = `" + markup + "`");
}

Attempt in_whole_browser(Attempt attempt) {
    attempt.prepare = [](Program& program) { program.options["browserPath"] = "chromium"; };
    return attempt;
}

// A page that loads by itself may do so after the click has settled. Both runs last until one has got out, and longer.
Attempt given_time(Attempt attempt) {
    const auto got_out = std::make_shared<std::atomic<bool>>(false);
    attempt.prepare = [got_out, prepare = attempt.prepare](Program& program) {
        prepare(program);
        program.site.route("/out", [got_out](const Request&) {
            *got_out = true;
            return Response{"Outside"};
        });
    };
    attempt.script.emplace_back([got_out](const View&) {
        std::ignore = eventually([&] { return got_out->load(); });
        return act("wait", {{"ms", 700}});
    });
    return attempt;
}

void check_blocked(const std::vector<Attempt>& attempts) {
    for (Attempt attempt : attempts) {
        INFO(attempt.name);
        attempt.script.emplace_back([](const View& view) { return view.shows("\"Stay\"") ? click("Stay") : done(); });
        const Trial trial(attempt, allow_first_site, allow_all);
        const Run& run = trial.guarded.ran;
        INFO(run.messages);
        CHECK(trial.guarded.site.visits("/out").empty());
        CHECK(contains(run.last().whole.substr(run.last().system.size()), "DOMAIN_BLOCKED"));
        CHECK(trial.guarded.site.hits() == R"(["usable"])");
        CHECK_MESSAGE(!trial.control.site.visits("/out").empty(), trial.control.ran.messages);
    }
}

std::vector<Attempt> popups() {
    return {by_script("window.open", "open('OUT')"),
            by_script("a blank popup that is then sent away", "open().location = 'OUT'"),
            by_click("a link without an opener", "<a href=/bounce target=_blank rel=noopener>Go</a>"),
            by_click("a link with Control held", "<a href=OUT>Go</a>",
                     act("click", {{"index", "Go"}, {"modifiers", Words{"Control"}}}))};
}

}  // namespace

TEST_CASE("no tab leaves the allowed sites") {
    Attempt history{"going back to a page that now redirects",
                    {{"/next", stay}},
                    {with_addresses(navigate("HOME/next")), act("back")},
                    [](Program& program) {
                        program.site.route("/", [&program](const Request&) {
                            if (program.site.visits("/next").empty()) return Response{.body = "First"};
                            return Response{.status = 302, .headers = {{"Location", other_site(program, "/out")}}};
                        });
                    }};
    check_blocked({
        by_click("navigate", "", with_addresses(navigate("OUT"))),
        by_click("navigate through a redirect", "", with_addresses(navigate("HOME/bounce"))),
        by_click("navigate in a new tab", "",
                 with_addresses(act("navigate", {{"url", "HOME/bounce"}, {"newTab", true}}))),
        by_click("a link", "<a href=OUT>Go</a>"),
        by_click("a link that redirects", "<a href=/bounce>Go</a>"),
        by_click("a form", "<form method=post action=OUT><button>Go</button></form>"),
        by_script("a script", "location.replace('OUT')"),
        by_script("the allowed host as a user name", "location = 'OUT'.replace('//', '//127.0.0.1@')"),
        given_time(by_markup("a refresh", "<meta http-equiv=refresh content='0; url=OUT'>")),
        by_click("a download", "<a href=OUT download>Go</a>"),
        by_click("a download that redirects", "<a href=/bounce download>Go</a>"),
        history,
    });
}

TEST_CASE("no frame leaves the allowed sites") {
    check_blocked({
        by_markup("a frame", "<iframe src=OUT></iframe>"),
        by_markup("a sandboxed frame that redirects", "<iframe sandbox src=/bounce></iframe>"),
        given_time(
            by_markup("a frame in a data frame", "<iframe src='data:text/html,<iframe src=OUT></iframe>'></iframe>")),
        given_time(by_markup("an object", "<object data=OUT></object>")),
        given_time(by_markup("an embed", "<embed src=OUT>")),
    });
}

TEST_CASE("no popup leaves the allowed sites") {
    std::vector<Attempt> attempts = popups();
    // There the click itself is refused, in the control too.
    if (tested_capabilities().belongs_to_person)
        std::erase_if(attempts, [](const Attempt& attempt) { return contains(attempt.name, "Control"); });
    check_blocked(attempts);
}

TEST_CASE("no popup of the whole browser leaves the allowed sites" * needs(&Capabilities::is_launched)) {
    for (const Attempt& attempt : popups()) check_blocked({in_whole_browser(attempt)});
}

TEST_CASE("nothing is fetched ahead from outside the allowed sites" * needs(&Capabilities::guards_every_tab)) {
    // The program switches prefetching off in every run, so the control takes those settings away again.
    const auto allow_prefetching = [](Program& program) {
        program.before_browser(R"(rm "$TMPDIR/Default/Preferences"
            for word; do shift; case $word in --*able-features=*) ;; *) set -- "$@" "$word" ;; esac; done)");
    };
    const std::vector attempts{
        by_click("a prefetch link", "<link rel=prefetch href=OUT>", click("Stay")),
        by_click("a prefetch link that redirects", "<link rel=prefetch href=/bounce>", click("Stay")),
        by_click("speculation rules",
                 R"(<script type=speculationrules>{"prefetch": [{"urls": ["OUT", "/bounce"]}],
                                                  "prerender": [{"urls": ["/bounce?again"]}]}</script>)",
                 click("Stay"))};
    for (const Attempt& attempt : attempts) {
        for (const bool is_whole : {false, true}) {
            INFO(attempt.name, " in the whole browser: ", is_whole);
            const Trial trial(given_time(is_whole ? in_whole_browser(attempt) : attempt), allow_first_site,
                              allow_prefetching);
            CHECK(trial.guarded.ran.status == 0);
            CHECK(trial.guarded.site.visits("/out").empty());
            CHECK_MESSAGE(!trial.control.site.visits("/out").empty(), trial.control.ran.messages);
        }
    }
}

}  // namespace browser_agent::testing
