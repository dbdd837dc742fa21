#include "cdp/extension/link.h"

#include <algorithm>
#include <atomic>

#include "base/error.h"
#include "base/json.h"
#include "base/os/sockets.h"
#include "base/text.h"
#include "cdp/transport/pipe.h"

namespace browser_agent {
namespace {

constexpr Duration starting_timeout = 10s;
constexpr Duration poll_interval = 50ms;

class ExtensionLink final : public Transport {
public:
    explicit ExtensionLink(Descriptor socket) : line_(transport_over(std::move(socket))) {}

    void send(std::string_view message) override { line_->send(message); }

    [[nodiscard]] std::optional<std::string> receive() override {
        auto message = line_->receive();
        if (!message && !is_closed_) {
            throw Error(Code::BrowserUnavailable,
                        "The browser has quit, or its extension or the native host was ended.");
        }
        if (message && message->starts_with(R"({"method":"Extension.ended")")) {
            const Json event = parse_json(*message).value_or(nullptr);
            throw Error(Code::BrowserUnavailable, "{}", text_at(member(event, "params"), "reason"));
        }
        return message;
    }

    void close() override {
        is_closed_ = true;
        line_->close();
    }

private:
    std::unique_ptr<Transport> line_;
    std::atomic<bool> is_closed_ = false;
};

std::string folders_of(const std::vector<HostRegistration>& browsers) {
    std::vector<std::string> folders;
    folders.reserve(browsers.size());
    for (const HostRegistration& browser : browsers) folders.push_back(browser.user_data_dir().string());
    return join(folders, ", ");
}

// Null if none is connected. Each profile has logins of its own, so one of several is never guessed.
std::unique_ptr<Transport> only_link(const std::vector<HostRegistration>& browsers) {
    std::vector<std::unique_ptr<Transport>> links;
    std::vector<HostRegistration> connected;
    for (const HostRegistration& browser : browsers) {
        auto own = links_to(browser);
        if (!own.empty()) connected.push_back(browser);
        std::ranges::move(own, std::back_inserter(links));
    }
    if (connected.size() > 1) {
        throw Error(Code::BrowserUnavailable,
                    "The extension runs in several browsers: {}. Give one as --user-data-dir.", folders_of(connected));
    }
    if (links.size() > 1) {
        throw Error(Code::BrowserUnavailable,
                    "The extension runs in several profiles of {}. Turn it off in all but one.", folders_of(connected));
    }
    return links.empty() ? nullptr : std::move(links.front());
}

}  // namespace

std::vector<std::unique_ptr<Transport>> links_to(const HostRegistration& browser) {
    std::vector<std::unique_ptr<Transport>> links;
    for (const auto& path : browser.sockets()) {
        if (Descriptor socket = connect_own_user(path); socket.is_open())
            links.push_back(std::make_unique<ExtensionLink>(std::move(socket)));
    }
    return links;
}

std::unique_ptr<Transport> reach_extension(const Environment& environment, const std::string& user_data_dir,
                                           const Progress& progress) {
    const auto browsers = HostRegistration::find(environment, user_data_dir);
    if (browsers.empty()) {
        throw Error(Code::BrowserUnavailable, "The extension is not installed{}. {}",
                    user_data_dir.empty() ? "" : " for " + user_data_dir, install_remedy);
    }
    const bool is_running = std::ranges::any_of(browsers, &HostRegistration::is_browser_running);
    for (const Progress waiting = progress.within(is_running ? starting_timeout : 0s);; progress.pause(poll_interval)) {
        if (auto link = only_link(browsers)) return link;
        if (waiting.remaining() <= poll_interval) break;
    }
    for (const HostRegistration& browser : browsers) {
        if (const std::string fault = browser.fault(); !fault.empty())
            throw Error(Code::BrowserUnavailable, "{} {}", fault, install_remedy);
    }
    throw Error(Code::BrowserUnavailable,
                "The extension is not connected. {}, and see that the extension is on at chrome://extensions. "
                "`browser-agent extension install` tells how to load it.",
                is_running ? "Open the profile that has it" : "Start the browser");
}

}  // namespace browser_agent
