#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/pointer.h"
#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "an outcome holds the text that was asked for and the text that the field has") {
    open("<input aria-label=Name maxlength=5>");
    const Outcome outcome = type("Name", "Alexandra");
    const TextEntry& entry = outcome.result_of<TypeAction>()->entry;
    CHECK(entry.fate == TextEntry::Fate::Changed);
    CHECK(entry.asked == "Alexandra");
    CHECK(entry.held == "Alexa");
    CHECK(outcome.result_of<ClickAction>() == nullptr);
}

TEST_CASE_FIXTURE(Acting, "an action that waits for its target is confirmed once, and done once") {
    int questions = 0;
    options.confirm = true;
    resources.ask_person = [&](std::string_view, const Progress&) {
        return ++questions, std::optional<std::string>("y");
    };
    site.page("/", "<button disabled onclick=hit(1)>Pay</button>");
    const Dispatcher dispatcher{resources, driver()};
    const auto unasked = [&](const Json& action) {
        return dispatcher.perform({.action = Action::read(action, resources), .is_confirmed = true}, progress);
    };
    unasked({{"action", "navigate"}, {"url", site.url()}});
    observe();

    int looks = 0;
    const auto prepare = [&](ActionRequest& request) {
        if (++looks == 4)
            unasked({{"action", "evaluate"}, {"code", "document.querySelector('button').disabled = false"}});
        request.action = ClickAction{.target = {.index = control("Pay").index}};
    };
    CHECK(code_of(dispatcher.perform_when_ready({}, prepare, 1min, progress)) == "ok");
    CHECK(looks == 4);
    CHECK(questions == 1);
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Acting, "an action that failed after its input reached the page is not tried again") {
    open("<input aria-label=Code oninput=\"hit(1); value = ''\">");
    const auto prepare = [&](ActionRequest& request) {
        request.action = TypeAction{.target = {.index = control("Code").index}, .text = "7"};
    };
    CHECK(failure_of(Dispatcher{resources, driver()}.perform_when_ready({}, prepare, 1min, progress)) ==
          "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(site.hits() == "[1]");
}

}  // namespace browser_agent::testing
