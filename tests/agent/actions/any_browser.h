// For tests of what differs between the kinds of browser that the program starts.
#pragma once

#include <string>
#include <vector>

#include "base/os/files.h"
#include "tests/agent/actions/acting.h"
#include "tests/support/tested_backend.h"

namespace browser_agent::testing {

class InAnyBrowser : public Acting {
public:
    // Runs the rest of the test once for each kind.
    void choose_kind() {
        if (!tested_capabilities().is_launched) return;
        SUBCASE("in the headless shell") {}
        SUBCASE("in the whole browser") {
            options.browser_path = "chromium";
        }
        SUBCASE("with stealth") {
            use_stealth();
        }
    }
    void use_stealth() {
        options.browser_path = "chromium";
        options.identity.stealth = true;
    }

    // What an action tells, with what is told up to the next look.
    doctest::String all_told(const Outcome& outcome) {
        std::string all = outcome_text(outcome);
        for (const std::string& notice : driver().take_notices()) all += " " + notice;
        return all.c_str();
    }
    // Opens a page whose button runs the code, and clicks that.
    doctest::String run_by_click(const std::string& code, const std::string& more = "") {
        open("<button id=go>Go</button> <button onclick=hit('usable')>Next</button>" + more +
             "<script>go.onclick = async () => {" + code + "}</script>");
        std::ignore = driver().take_notices();
        return all_told(click("Go"));
    }
    bool is_usable() {
        const std::string before = site.hits();
        return code_of(click("Next")) == "ok" && site.hits() != before && site.hits().ends_with("\"usable\"]");
    }
    std::string last_download() { return driver().downloads().empty() ? "" : read_file(driver().downloads().back()); }
};

}  // namespace browser_agent::testing
