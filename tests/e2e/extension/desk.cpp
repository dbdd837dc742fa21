#include "tests/e2e/extension/desk.h"

#include <doctest/doctest.h>

#include "cdp/extension/files.h"

namespace browser_agent::testing {

Desk::Desk() {
    site.page("/mine",
              "<title>Mine</title><script>document.title = 'Mine'</script><button onclick=hit(1)>Own</button>");
    browser.emplace(environment, Words{"--remote-debugging-port=0", site.url("/mine")});
    Options port;
    port.cdp_url = "auto";
    port.user_data_dir = browser->profile();
    port_.emplace(reach_browser(port, environment, Progress(60s)));
    const std::string mine = attach("/mine");
    REQUIRE(eventually([&] { return !site.visits("/mine").empty() && evaluate(mine, "document.title") == "Mine"; }));
    options["backend"] = "extension";
}

Json Desk::call(std::string_view session, std::string_view method, Json params) {
    return port_.value().call(session, method, std::move(params), Progress(60s));
}

std::string Desk::target_at(std::string_view address_end) {
    const Json targets = call(browser_session, "Target.getTargets");
    for (const Json& target : member(targets, "targetInfos")) {
        if (text_at(target, "url").ends_with(address_end)) return text_at(target, "targetId");
    }
    return "";
}

bool Desk::has_target(std::string_view address_end) {
    return !target_at(address_end).empty();
}

std::string Desk::attach(std::string_view address_end) {
    std::string id;
    REQUIRE_MESSAGE(eventually([&] { return !(id = target_at(address_end)).empty(); }), address_end);
    return text_at(call(browser_session, "Target.attachToTarget", {{"targetId", id}, {"flatten", true}}), "sessionId");
}

void Desk::close_target_at(std::string_view address_end) {
    call(browser_session, "Target.closeTarget", {{"targetId", target_at(address_end)}});
}

std::string Desk::evaluate(const std::string& session, const std::string& code) {
    try {
        const Json request{
            {"expression", code}, {"awaitPromise", true}, {"returnByValue", true}, {"userGesture", true}};
        const Json value = member(evaluated(call(session, "Runtime.evaluate", request), {}), "value");
        return value.is_string() ? value.get<std::string>() : to_text(value);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        return "";
    }
}

void Desk::press(const std::string& session, const std::string& name) {
    const std::string find = fmt::format(R"([...document.querySelectorAll('button')]
        .find((each) => (each.ariaLabel ?? each.textContent) == {} && each.ariaDisabled != 'true')
        ?.getBoundingClientRect().toJSON())",
                                         in_quotes(name));
    Json box;
    REQUIRE_MESSAGE(
        eventually([&] { return (box = parse_json(evaluate(session, find)).value_or(nullptr)).is_object(); }), name);
    Json click{{"x", number_at(box, "x") + 8}, {"y", number_at(box, "y") + 8}, {"button", "left"}, {"clickCount", 1}};
    for (const char* type : {"mousePressed", "mouseReleased"}) {
        click["type"] = type;
        call(session, "Input.dispatchMouseEvent", click);
    }
}

std::string Desk::question(const std::string& words) {
    std::string session;
    const bool is_asked = eventually([&] {
        std::string text = session.empty() ? "" : evaluate(session, "document.querySelector('.question')?.textContent");
        if (text.empty()) session = attach("/page.html");
        return contains(text, words);
    });
    REQUIRE_MESSAGE(is_asked, words);
    return session;
}

std::string Desk::open_options() {
    call(browser_session, "Target.createTarget", {{"url", fmt::format("{}page.html?options", extension_origin)}});
    return attach("?options");
}

std::string Desk::open_toolbar() {
    // The page takes the active tab of its own window for the one under the toolbar.
    evaluate(worker(), R"(chrome.tabs.query({title: 'Mine'}).then(([{windowId}]) =>
        chrome.tabs.create({windowId, url: 'page.html?toolbar', active: false})))");
    return attach("?toolbar");
}

void Desk::cancel_debugging() {
    // The button is at the bar's right end, and the bar is just under the toolbar.
    const Words place = split(evaluate(worker(), R"(chrome.tabGroups.query({})
        .then(([{windowId}]) => chrome.windows.get(windowId))
        .then(({left, top, width}) => `${left + width - 30} ${top + 115}`))"),
                              " ");
    const Command click{{"xdotool", "mousemove", place.at(0), place.at(1), "click", "1"}, environment};
    REQUIRE(run_command(click, "", 4096, Progress(60s)).status == 0);
}

}  // namespace browser_agent::testing
