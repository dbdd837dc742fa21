// A browser that reads a report.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "cdp/page.h"
#include "cdp/targets/page_target.h"
#include "cdp/world.h"
#include "tests/support/browsing.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

struct Reader {
    void open(const fs::path& folder, const std::string& name = "report.html") {
        browsing.site.file("/report", {.body = read_file(folder / name)});
        browsing.go_to(browsing.site.url("/report"));
    }
    void report_and_open(const fs::path& folder) {
        const Run reported = program.call({"report", folder});
        REQUIRE_MESSAGE(reported.status == 0, reported.messages);
        open(folder);
    }

    Page& tab() { return *browsing.driver().context().current(browsing.progress); }
    std::string evaluate(const std::string& code) { return tab().evaluate(code, browsing.progress); }
    std::string text_of(const std::string& selector) {
        return evaluate(fmt::format("document.querySelector({}).textContent", in_quotes(selector)));
    }
    void press(const std::string& names) { REQUIRE(code_of(browsing.act(turn::keys(names))) == "ok"); }
    void focus(const std::string& selector) {
        evaluate(fmt::format("document.querySelector({}).focus()", in_quotes(selector)));
    }

    void emulate(int width, const std::string& scheme) {
        tab().target().call("Emulation.setDeviceMetricsOverride",
                            {{"width", width}, {"height", 720}, {"deviceScaleFactor", 1}, {"mobile", false}},
                            browsing.progress);
        const Json feature{{"name", "prefers-color-scheme"}, {"value", scheme}};
        tab().target().call("Emulation.setEmulatedMedia", {{"features", Json::array({feature})}}, browsing.progress);
    }
    // Of every impact, with all that is folded away opened.
    std::string accessibility_faults() {
        if (evaluate("typeof axe") == "undefined")
            run_long(read_file(PROJECT_ROOT "/node_modules/axe-core/axe.min.js"));
        return run_long(R"js(for (const each of document.querySelectorAll('details')) each.open = true;
            axe.run().then(({violations}) => 'Faults:' + violations.map(v => v.id + ' ' + v.nodes[0].html)))js");
    }
    // Past the tab, which on a busy machine would take the script for a freeze and stop it.
    std::string run_long(const std::string& code) {
        const Json answer =
            tab().target().connection().call(tab().target().ids().session, "Runtime.evaluate",
                                             {{"expression", code}, {"awaitPromise", true}}, browsing.progress);
        return text_at(evaluated(answer, tab().filter()), "value");
    }

    Program program;
    Browsing browsing;
};

}  // namespace browser_agent::testing
