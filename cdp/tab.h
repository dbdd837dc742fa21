// One tab: its frames, its dialog, and commands that give up when its page cannot answer.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "base/size.h"
#include "cdp/activity.h"
#include "cdp/connection.h"
#include "cdp/frame_tree.h"
#include "cdp/geometry.h"
#include "cdp/notices.h"
#include "cdp/posted_page.h"
#include "cdp/text_filter.h"
#include "config/browser_settings.h"

namespace browser_agent {

struct Dialog {
    enum class Purpose : std::uint8_t {
        OfPage,
        Closing,      // It asks about a load that goes nowhere, and a yes is to close the tab.
        Resubmission  // Our own, as the browser asks nothing when it is driven. A yes is to reload.
    };

    std::string kind;  // "confirm", "prompt" or "beforeunload". Alerts are accepted as they open.
    std::string message;
    std::string default_text;
    Purpose purpose = Purpose::OfPage;
};

// Where our input has left the mouse.
struct Pointer {
    ViewPoint at;
    int presses = 0;
};

// What the I/O thread knows of a tab.
struct TabState {
    FrameTree frames;
    Activity activity;
    PostedPage posted;
    std::optional<Dialog> dialog;
    std::optional<Pointer> pointer;
    std::optional<Json> file_chooser;     // The newest Page.fileChooserOpened.
    std::optional<Json> drag;             // The data of a drag that the page began.
    std::set<std::string> silent_frames;  // The sessions of other sites' frames that have stopped answering.
    int refusals = 0;                     // Loads of the main frame that the domain lists stopped.
    bool was_shown = false;               // To a model.
    bool crashed = false;
    bool closed = false;

    [[nodiscard]] bool can_answer() const { return !dialog && !crashed && !closed; }
};

struct TabIdentity {
    int number = 0;  // As the model knows it.
    std::string target_id;
    std::string session;
    std::string opener_id;
};

class Tab {
public:
    // On the I/O thread: sets up a paused target and lets it run.
    Tab(Connection& connection, TabIdentity identity, Size viewport, Identity browser_identity, TextFilter filter);

    // On the I/O thread. Returns whether the event is this tab's.
    bool apply(const BrowserEvent& event, Notices& notices);
    // With the connection's lock held, as in a listener or a condition.
    [[nodiscard]] TabState& locked_state() { return state_; }

    [[nodiscard]] const TabIdentity& identity() const { return identity_; }
    [[nodiscard]] Size viewport() const { return viewport_; }
    [[nodiscard]] double scale() const { return browser_identity_.device_scale_factor.value_or(1); }
    [[nodiscard]] const TextFilter& filter() const { return filter_; }
    [[nodiscard]] Connection& connection() const { return connection_; }

    template <typename Function>
    auto with_state(Function function) {
        return connection_.locked([&] { return function(state_); });
    }
    [[nodiscard]] std::string url();  // Filtered and without a password, unlike those of frames.
    [[nodiscard]] Frame main_frame();
    [[nodiscard]] std::vector<Frame> frames();
    [[nodiscard]] std::optional<Frame> find_frame(const std::string& id);
    [[nodiscard]] std::optional<Dialog> dialog();
    [[nodiscard]] bool can_answer();

    Reply send(std::string_view method, Json params = Json::object()) const;
    // Throws PageChanged if a dialog, a crash or the tab's closing is in the way.
    void require_answering();
    // Throws as require_answering does. A page that stays silent has its script or its navigation stopped, and Timeout
    // is thrown. One that keeps the browser itself at work, as a very large one does, is given longer.
    Json await(const Reply& reply, const Progress& progress);
    Json call(std::string_view method, Json params, const Progress& progress);

    // For commands that start a navigation, which the browser answers even for a crashed page.
    // Null if the page opened a dialog to ask about leaving.
    Json navigate(std::string_view method, Json params, const Progress& progress);
    void resize(Size viewport, const Progress& progress);
    // Only while we act, so that a person at the window can still choose files.
    void intercept_file_choosers(bool enabled);
    // Does nothing if none is open.
    void answer_dialog(bool accept, const std::string& text, const Progress& progress);

    // So that the tab can be navigated. A page that keeps opening new ones counts as frozen.
    void dismiss_dialogs(const Progress& progress);
    // If the page froze again after its script was stopped, ends its process so that the tab can be navigated.
    void abandon_if_frozen(const Progress& progress);
    // For good, in all its frames and workers. The page is silent once the replies have come.
    [[nodiscard]] std::vector<Reply> stop_scripts();

private:
    void set_up(const std::string& session);
    void apply_dialog_event(const BrowserEvent& event, Notices& notices);
    [[nodiscard]] Duration patience_for(const Reply& reply);
    [[nodiscard]] bool wait_while_busy(Clock::time_point asked_at, const Progress& progress);
    [[noreturn]] void give_up_on(const Reply& reply, const Progress& progress);

    Connection& connection_;
    TabIdentity identity_;
    std::atomic<Size> viewport_;
    Identity browser_identity_;
    TextFilter filter_;
    std::set<std::string> sessions_;
    std::set<std::string> worker_sessions_;
    TabState state_;
    std::atomic<bool> frozen_ = false;
};

}  // namespace browser_agent
