// The protocol's side of a Page: what events tell of it, and commands that give up when it cannot answer.
#pragma once

#include <atomic>
#include <deque>
#include <optional>
#include <set>
#include <string>

#include "cdp/page.h"
#include "cdp/protocol/connection.h"
#include "cdp/settle/activity.h"
#include "cdp/settle/load_race.h"
#include "cdp/settle/posted_page.h"
#include "cdp/settle/timer_scripts.h"
#include "cdp/targets/frame_tree.h"
#include "cdp/targets/keyboard.h"
#include "cdp/targets/notices.h"
#include "config/browser_settings.h"

namespace browser_agent {

// Where our input has left the mouse.
struct Pointer {
    ViewPoint at;
    int presses = 0;
};

// What the I/O thread knows of a tab.
struct TargetState {
    FrameTree frames;
    Activity activity;
    PostedPage posted;
    LoadRace race;
    std::optional<Dialog> dialog;
    Keyboard keyboard;
    std::optional<Pointer> pointer;
    std::optional<FileChooser> file_chooser;
    bool is_chooser_of_action = false;
    bool has_cancelled_picker = false;    // One that a script opened without an input.
    std::optional<Json> drag;             // The data of a drag that the page began.
    std::set<std::string> silent_frames;  // The sessions of other sites' frames that have stopped answering.
    std::deque<std::string> reports;      // The newest from our scripts, unfiltered.
    int refusals = 0;                     // Loads of the main frame that the domain lists stopped.
    bool was_shown = false;               // To a model.
    bool crashed = false;
    bool closed = false;

    [[nodiscard]] bool can_answer() const { return !dialog && !crashed && !closed; }
    // Throws PageChanged, with what is in the way.
    void require_answering() const;
    void add_report(std::string report);
    // For what the browser itself shows in the page's name, as our scripts report a page's own alerts.
    void report_alert(const std::string& text);
};

struct TargetIds {
    std::string target;  // Also that of the main frame.
    std::string session;
    std::string opener;
};

class PageTarget {
public:
    // On the I/O thread: sets up a paused target and lets it run.
    PageTarget(Connection& connection, TargetIds ids, Size viewport, Identity identity, PromptWatch prompts,
               TextFilter filter);

    // On the I/O thread. Returns whether the event is this tab's.
    bool apply(const BrowserEvent& event, Notices& notices);
    // With the connection's lock held, as in a listener or a condition.
    [[nodiscard]] TargetState& locked_state() { return state_; }
    [[nodiscard]] bool has_session(const std::string& session) const { return sessions_.contains(session); }

    [[nodiscard]] const TargetIds& ids() const { return ids_; }
    [[nodiscard]] const TextFilter& filter() const { return filter_; }
    [[nodiscard]] Connection& connection() const { return connection_; }

    template <typename Function>
    auto with_state(Function function) {
        return connection_.locked([&] { return function(state_); });
    }

    Reply send(std::string_view method, Json params = Json::object()) const;
    // Throws as TargetState::require_answering does. A page that stays silent has its script or its navigation stopped,
    // and Timeout is thrown. One that keeps the browser itself at work, as a very large one does, is given longer.
    Json await(const Reply& reply, const Progress& progress);
    Json call(std::string_view method, Json params, const Progress& progress);

    // For commands that start a navigation, which the browser answers even for a crashed page.
    // Null if the page opened a dialog to ask about leaving.
    Json navigate(std::string_view method, Json params, const Progress& progress);
    // File choosers and drags. Only while we act, so that a person at the window can still choose files and drag.
    void intercept_input(bool enabled);

    // How long a script may run without a pause before it is stopped, the first time in a document.
    void set_script_limit(Duration limit) { script_limit_ = limit; }
    // For a page that keeps opening dialogs.
    void count_as_frozen() { frozen_ = true; }
    // Returns once the page has had a turn after its script, or cannot answer.
    void let_script_end(const Progress& progress);
    // If the page froze again after its script was stopped, ends its process so that the tab can be navigated.
    void abandon_if_frozen(const Progress& progress);
    // For good, in all its frames and workers. The page is silent once the replies have come.
    [[nodiscard]] std::vector<Reply> stop_scripts();

private:
    void set_up(const std::string& session);
    void note_file_chooser(const Json& opened);
    void apply_dialog_event(const BrowserEvent& event, Notices& notices);
    [[nodiscard]] Duration timeout_for(const Reply& reply);
    [[nodiscard]] bool wait_while_busy(Clock::time_point asked_at, const Progress& progress);
    [[nodiscard]] bool wait_for_script(Clock::time_point asked_at, const Progress& progress);
    [[noreturn]] void give_up_on(const Reply& reply, const Progress& progress);

    Connection& connection_;
    TargetIds ids_;
    Identity identity_;
    PromptWatch prompts_;
    TextFilter filter_;
    std::set<std::string> sessions_;
    std::set<std::string> worker_sessions_;
    TargetState state_;
    std::atomic<bool> frozen_ = false;
    std::atomic<int> stopped_document_ = -1;  // The last one that had a script stopped.
    Duration script_limit_ = 30s;
};

}  // namespace browser_agent
