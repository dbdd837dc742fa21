// What the tests of actions share.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "base/json.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {

using doctest::Contains;

// What the model is told, in the form that Contains compares with.
inline doctest::String told(const Outcome& outcome) {
    return outcome_text(outcome).c_str();
}

// The error's code, and whether input reached the page.
inline std::string failure_of(const Outcome& outcome) {
    if (!outcome.error) return "none: " + output_text(outcome);
    return code_of(outcome) + (outcome.error->committed() == Committed::No ? "" : ", committed");
}

class Acting : public Browsing {
public:
    Acting() { options.allow_evaluate = true; }

    // Runs code in the page without observing, so that the newest observation stays as it was.
    std::string evaluate(const std::string& code) {
        return outcome_text(dispatch({{"action", "evaluate"}, {"code", code}}, progress));
    }
    Outcome perform(const std::string& action, Json fields = Json::object()) {
        fields["action"] = action;
        return act(fields);
    }
    Outcome choose(const std::string& name, const std::string& text) {
        return act("select_dropdown", name, {{"text", text}});
    }
    // Markup for a frame of another site that shows `html`.
    std::string foreign_frame(const std::string& html, const std::string& style = "width:600px;height:400px") {
        site.page("/frame", html);
        return "<iframe style='" + style + "' src=" + site.other("/frame") + "></iframe>";
    }
};

}  // namespace browser_agent::testing
