// A person at a browser that has windows and the extension. For want of a hand, they use a debugging port.
#pragma once

#include "cdp/launch/attach.h"
#include "cdp/protocol/connection.h"
#include "tests/support/display.h"
#include "tests/support/everyday_browser.h"

namespace browser_agent::testing {

// Their one tab is titled "Mine".
class Desk : public Program {
public:
    Desk();

    // Waits for a target whose address ends so, and returns its session.
    std::string attach(std::string_view address_end);
    [[nodiscard]] bool has_target(std::string_view address_end);
    // As text. Empty if the page has gone.
    std::string evaluate(const std::string& session, const std::string& code);
    // With the mouse, once the button of that name is there and enabled.
    void press(const std::string& session, const std::string& name);

    // The window that asks, once it shows those words.
    std::string question(const std::string& words);
    void choose(const std::string& words, const std::string& button) { press(question(words), button); }
    // The extension's page, in a tab of theirs.
    std::string open_options();
    // The same under the toolbar, over the tab that they look at.
    std::string open_toolbar();
    // Closes the browser's own bar about debugging, in the agent's window, which only a real pointer reaches.
    void cancel_debugging();
    std::string worker() { return attach("/worker.js"); }
    void close_target_at(std::string_view address_end);
    Json call(std::string_view session, std::string_view method, Json params = Json::object());

    VirtualDisplay display{*this};
    std::optional<EverydayBrowser> browser;

private:
    [[nodiscard]] std::string target_at(std::string_view address_end);

    std::optional<Connection> port_;
};

}  // namespace browser_agent::testing
