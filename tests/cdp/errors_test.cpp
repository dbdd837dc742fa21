// Chromium's own words decide what a failed command means, so they are checked against the real browser.
#include <doctest/doctest.h>

#include "cdp/targets/page_target.h"
#include "tests/support/browsing.h"
#include "vision/page_script.h"

namespace browser_agent::testing {
namespace {

std::string outcome_of(const std::function<void()>& attempt) {
    try {
        attempt();
        return "ok";
    } catch (const Error& error) {
        return fmt::format("{} {}", code_name(error.code()), error.what());
    }
}

}  // namespace

TEST_CASE_FIXTURE(Browsing, "a command for what went away is a change of the page, and another refusal is not") {
    open("<iframe srcdoc=Near></iframe>");
    const auto tab = driver().context().current(progress);
    const auto answer_to = [&](std::string_view method, const Json& params) {
        return outcome_of([&] { tab->target().call(method, params, progress); });
    };
    const std::vector<std::pair<const char*, Json>> for_the_gone{
        {"Page.createIsolatedWorld", {{"frameId", "gone"}}},
        {"Page.navigateToHistoryEntry", {{"entryId", 999'999}}},
        {"Page.handleJavaScriptDialog", {{"accept", true}}},
        {"DOM.getFrameOwner", {{"frameId", "gone"}}},
        {"DOM.describeNode", {{"backendNodeId", 999'999}}},
        {"DOM.resolveNode", {{"backendNodeId", 999'999}}},
        {"DOM.getBoxModel", {{"backendNodeId", 999'999}}},
        {"Runtime.evaluate", {{"expression", "0"}, {"contextId", 999'999}}}};
    for (const auto& [method, params] : for_the_gone) {
        const std::string answer = answer_to(method, params);
        CHECK_MESSAGE(answer.starts_with("PAGE_CHANGED"), answer);
    }
    const std::vector<std::pair<const char*, Json>> mistaken{
        {"Page.noSuchMethod", Json::object()},
        {"Page.navigate", Json::object()},
        {"Page.navigate", {{"url", "no address"}}},
        {"Emulation.setTimezoneOverride", {{"timezoneId", "No/Where"}}}};
    for (const auto& [method, params] : mistaken) {
        const std::string answer = answer_to(method, params);
        CHECK_MESSAGE(answer.starts_with("ACTION_OUTCOME_UNKNOWN The browser refused"), answer);
    }

    const World frame = page_world(tab, tab->frames().at(1), progress);
    const World main = page_world(tab, tab->main_frame(), progress);
    std::ignore = tab->evaluate("document.querySelector('iframe').remove()", progress);
    CHECK(outcome_of([&] { std::ignore = frame.origin(progress); }).starts_with("PAGE_CHANGED"));
    site.page("/next", "Next");
    go_to(site.other("/next"));
    CHECK(outcome_of([&] { std::ignore = main.origin(progress); }).starts_with("PAGE_CHANGED"));
}

}  // namespace browser_agent::testing
