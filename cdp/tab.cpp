#include "cdp/tab.h"

#include "base/error.h"
#include "base/text.h"
#include "base/url.h"
#include "cdp/identity/emulation.h"
#include "cdp/page_scripts.h"

namespace browser_agent {
namespace {

constexpr Duration page_patience = 8s;
// For a page that has frozen once already, and for frames of other sites, which are mostly advertisements.
constexpr Duration short_patience = 2s;
constexpr Duration probe_patience = 500ms;
// For work that is the browser's and not a script's, such as laying out a million nodes.
constexpr Duration busy_patience = 120s;
// Past this many, the further frames would add up to minutes.
constexpr std::size_t most_silent_frames = 3;
constexpr Duration least_patience = 200ms;
constexpr int most_dismissals = 3;

}  // namespace

Tab::Tab(Connection& connection, TabIdentity identity, Size viewport, Identity browser_identity, TextFilter filter)
    : connection_(connection),
      identity_(std::move(identity)),
      viewport_(viewport),
      browser_identity_(std::move(browser_identity)),
      filter_(std::move(filter)),
      state_{{identity_.target_id, identity_.session}, {identity_.target_id, identity_.session}} {
    send("Emulation.setDeviceMetricsOverride", device_metrics(viewport, scale(), 1));
    send("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    set_up(identity_.session);
}

void Tab::resize(Size viewport, const Progress& progress) {
    // PageZoom steps in only when the zoom changes.
    const double zoom = zoom_in(call("Page.getLayoutMetrics", Json::object(), progress));
    viewport_ = viewport;
    call("Emulation.setDeviceMetricsOverride", device_metrics(viewport, scale(), zoom), progress);
}

// Nothing here waits for a reply: a paused target gives none until it is resumed.
void Tab::set_up(const std::string& session) {
    sessions_.insert(session);
    connection_.send(session, "Page.enable");
    connection_.send(session, "Network.enable", {{"maxTotalBufferSize", 0}, {"maxPostDataSize", 1}});
    emulate_in_page(connection_, session, browser_identity_);
    install_settle_scripts(connection_, session, browser_identity_.stealth ? TimerWatch::Ids : TimerWatch::Hooks);
    // Dedicated workers are paused whether or not they are asked for.
    attach_to_new_targets(connection_, session, {"iframe", "worker"});
    connection_.send(session, "Runtime.runIfWaitingForDebugger");
}

bool Tab::apply(const BrowserEvent& event, Notices& notices) {
    if (event.method == "Target.detachedFromTarget") {
        const std::string session = text_at(event.params, "sessionId");
        sessions_.erase(session);
        worker_sessions_.erase(session);
        state_.silent_frames.erase(session);
        state_.closed = state_.closed || session == identity_.session;
    }
    if (!sessions_.contains(event.session)) return false;
    if (event.method == "Target.attachedToTarget" && text_at(member(event.params, "targetInfo"), "type") == "worker") {
        worker_sessions_.insert(text_at(event.params, "sessionId"));
        connection_.send(text_at(event.params, "sessionId"), "Runtime.runIfWaitingForDebugger");
        return true;
    }
    state_.frames.apply(event);
    state_.activity.apply(event);
    state_.posted.apply(event, identity_.target_id);
    apply_dialog_event(event, notices);
    if (event.method == "Target.attachedToTarget") {
        set_up(text_at(event.params, "sessionId"));
    } else if (event.method == "Page.fileChooserOpened") {
        state_.file_chooser = event.params;
        (*state_.file_chooser)["session"] = event.session;
    } else if (event.method == "Input.dragIntercepted") {
        state_.drag = member(event.params, "data");
    } else if (event.method.starts_with("Inspector.target") && event.session == identity_.session) {
        state_.crashed = event.method == "Inspector.targetCrashed";
        state_.dialog.reset();
    }
    return true;
}

void Tab::apply_dialog_event(const BrowserEvent& event, Notices& notices) {
    // The page runs on behind a dialog of our own, and can leave.
    const bool has_left = state_.dialog && state_.dialog->purpose == Dialog::Purpose::Resubmission &&
                          event.method == "Page.frameNavigated" &&
                          text_at(member(event.params, "frame"), "id") == identity_.target_id;
    if (event.method == "Page.javascriptDialogClosed" || has_left) state_.dialog.reset();
    if (event.method != "Page.javascriptDialogOpening") return;
    Dialog dialog{text_at(event.params, "type"), filtered(filter_, text_at(event.params, "message")),
                  filtered(filter_, text_at(event.params, "defaultPrompt"))};
    if (dialog.kind == "alert") {
        connection_.send(event.session, "Page.handleJavaScriptDialog", {{"accept", true}});
        notices.add("The page showed an alert, now closed: " + in_quotes(shorten(dialog.message, 1000)));
    } else {
        state_.dialog = std::move(dialog);
    }
}

std::string Tab::url() {
    return filtered(filter_, without_password(main_frame().url));
}

Frame Tab::main_frame() {
    return with_state([](const TabState& state) { return state.frames.main(); });
}

std::vector<Frame> Tab::frames() {
    return with_state([](const TabState& state) { return state.frames.all(); });
}

std::optional<Frame> Tab::find_frame(const std::string& id) {
    return with_state([&](const TabState& state) { return state.frames.find(id); });
}

std::optional<Dialog> Tab::dialog() {
    return with_state([](const TabState& state) { return state.dialog; });
}

bool Tab::can_answer() {
    return with_state([](const TabState& state) { return state.can_answer(); });
}

Reply Tab::send(std::string_view method, Json params) const {
    return connection_.send(identity_.session, method, std::move(params));
}

Json Tab::call(std::string_view method, Json params, const Progress& progress) {
    return await(send(method, std::move(params)), progress);
}

Json Tab::await(const Reply& reply, const Progress& progress) {
    const bool is_main = reply.session() == identity_.session;
    const Duration patience = patience_for(reply);
    const auto asked_at = Clock::now();
    auto start = asked_at;
    // The browser holds commands back during a navigation, so that time does not count against the page.
    const auto patience_ends = [&](const TabState& state) {
        if (state.activity.keeps_navigating()) return start + patience;
        const Duration limit = state.activity.navigation_limit();
        if (const auto since = state.activity.navigating_since()) return *since + limit;
        return std::max(start, std::min(state.activity.committed_at(), start + limit)) + patience;
    };
    const auto is_over = [&] { return reply.arrived() || !state_.can_answer(); };
    while (!connection_.wait(progress.until(with_state(patience_ends)), is_over)) {
        progress.check();
        if (Clock::now() < with_state(patience_ends)) continue;
        if (!is_main || frozen_) give_up_on(reply, progress);
        // The work may have ended just now, with the reply on its way.
        if (!wait_while_busy(asked_at, progress) && !connection_.wait(progress.within(probe_patience), is_over))
            give_up_on(reply, progress);
        start = Clock::now();
    }
    if (reply.arrived()) {
        frozen_ = frozen_ && !is_main;
        if (!is_main) with_state([&](TabState& state) { state.silent_frames.erase(reply.session()); });
        return reply.take();
    }
    require_answering();
    throw Error(Code::PageChanged, "A dialog came and went.");
}

Duration Tab::patience_for(const Reply& reply) {
    if (reply.session() == identity_.session) return frozen_ ? short_patience : page_patience;
    const std::size_t silent = with_state([](const TabState& state) { return state.silent_frames.size(); });
    return silent < most_silent_frames ? short_patience : least_patience;
}

// Returns whether the browser itself was at work, which ends by itself and which stopping a script would not shorten.
bool Tab::wait_while_busy(Clock::time_point asked_at, const Progress& progress) {
    if (with_state([](const TabState& state) { return state.activity.navigating_since().has_value(); })) return false;
    // This command is answered in the middle of a script, but not of parsing, layout or a synchronous request.
    const Reply probe = send("Performance.getMetrics");
    if (connection_.wait(progress.within(short_patience), [&] { return probe.arrived(); })) return false;
    const auto is_over = [&] { return probe.arrived() || !state_.can_answer(); };
    if (connection_.wait(progress.until(asked_at + busy_patience), is_over)) return true;
    progress.check();
    frozen_ = true;
    send("Runtime.terminateExecution");
    throw Error(Code::Timeout, "The page kept the browser busy for over {} s.", busy_patience / 1s);
}

void Tab::require_answering() {
    with_state([](const TabState& state) {
        if (state.closed) throw Error(Code::PageChanged, "The tab was closed.");
        if (state.crashed) throw Error(Code::PageChanged, "The tab has crashed. Reload it or navigate elsewhere.");
        if (state.dialog) throw Error(Code::PageChanged, "A dialog is open. Answer it with the dialog action first.");
    });
}

Json Tab::navigate(std::string_view method, Json params, const Progress& progress) {
    const Duration limit = with_state([](TabState& state) {
        state.activity.expect_navigation();
        return state.activity.navigation_limit();
    });
    const Reply reply = send(method, std::move(params));
    if (!connection_.wait(progress.within(limit), [&] { return reply.arrived() || state_.dialog; })) {
        progress.check();
        give_up_on(reply, progress);
    }
    return reply.arrived() ? reply.take() : Json();
}

void Tab::intercept_file_choosers(bool enabled) {
    with_state([](TabState& state) { state.file_chooser.reset(); });
    for (const std::string& session : connection_.locked([&] { return sessions_; })) {
        connection_.send(session, "Page.setInterceptFileChooserDialog", {{"enabled", enabled}});
    }
}

void Tab::answer_dialog(bool accept, const std::string& text, const Progress& progress) {
    // Forgotten before the answer, since the page may open the next dialog at once.
    const auto open = with_state([](TabState& state) { return std::exchange(state.dialog, std::nullopt); });
    if (!open) return;
    if (open->purpose != Dialog::Purpose::Resubmission) {
        connection_.call(identity_.session, "Page.handleJavaScriptDialog", {{"accept", accept}, {"promptText", text}},
                         progress);
    } else if (accept) {
        navigate("Page.reload", Json::object(), progress);
    }
}

void Tab::give_up_on(const Reply& reply, const Progress& progress) {
    if (with_state([](const TabState& state) { return state.activity.navigating_since().has_value(); })) {
        send("Page.stopLoading");
        throw Error(Code::Timeout, "The server did not answer within {} s, so loading was stopped.",
                    with_state([](const TabState& state) { return state.activity.navigation_limit(); }) / 1s);
    }
    const auto is_one_of_many = [&](TabState& state) {
        state.silent_frames.insert(reply.session());
        return state.silent_frames.size() > most_silent_frames;
    };
    if (reply.session() != identity_.session && with_state(is_one_of_many)) {
        connection_.send(reply.session(), "Runtime.terminateExecution");
        throw Error(Code::Timeout, "Several frames have stopped answering.");
    }
    // A page that answers something else is only keeping a promise waiting.
    const Reply probe = connection_.send(reply.session(), "Runtime.evaluate", {{"expression", "0"}});
    if (connection_.wait(progress.within(probe_patience), [&] { return probe.arrived(); })) {
        throw Error(Code::Timeout, "The page gave no answer in time.");
    }
    frozen_ = frozen_ || reply.session() == identity_.session;
    connection_.send(reply.session(), "Runtime.terminateExecution");
    throw Error(Code::Timeout, "The page froze, so its script was stopped.");
}

void Tab::dismiss_dialogs(const Progress& progress) {
    for (int dismissals = 0; dialog(); ++dismissals) {
        if (dismissals == most_dismissals) {
            frozen_ = true;
            return;
        }
        answer_dialog(false, "", progress);
        // A script that goes straight on to its next dialog leaves the page no turn to answer in.
        const Reply probe = send("Runtime.evaluate", {{"expression", "0"}});
        connection_.wait(progress.within(page_patience), [&] { return probe.arrived() || !state_.can_answer(); });
    }
}

void Tab::abandon_if_frozen(const Progress& progress) {
    if (!frozen_.exchange(false)) return;
    send("Page.crash");
    connection_.wait(progress.within(page_patience), [&] { return state_.crashed; });
    // A dialog outlives its process, and the browser would keep input from the next page.
    send("Page.handleJavaScriptDialog", {{"accept", false}});
}

std::vector<Reply> Tab::stop_scripts() {
    return with_state([&](const TabState& state) {
        std::vector<Reply> replies;
        if (state.closed || state.crashed) return replies;
        // A load or a dialog would hold the commands back.
        send("Page.stopLoading");
        for (const std::string& session : sessions_) {
            connection_.send(session, "Emulation.setScriptExecutionDisabled", {{"value", true}});
            // That is answered in the middle of a script, which then runs on. This is answered after it.
            replies.push_back(connection_.send(session, "Runtime.evaluate", {{"expression", "0"}}));
        }
        for (const std::string& session : worker_sessions_)
            replies.push_back(connection_.send(session, "Runtime.evaluate", {{"expression", "close()"}}));
        if (state.dialog) send("Page.handleJavaScriptDialog", {{"accept", false}});
        return replies;
    });
}

}  // namespace browser_agent
