#include "cdp/tab.h"

#include "base/error.h"
#include "base/text.h"
#include "cdp/identity/emulation.h"
#include "cdp/page_scripts.h"

namespace browser_agent {
namespace {

constexpr Duration page_patience = 8s;
// For a page that has frozen once already, and for frames of other sites, which are mostly advertisements.
constexpr Duration short_patience = 2s;
constexpr Duration probe_patience = 500ms;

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
        state_.closed = state_.closed || session == identity_.session;
    }
    if (!sessions_.contains(event.session)) return false;
    if (event.method == "Target.attachedToTarget" && text_at(member(event.params, "targetInfo"), "type") == "worker") {
        connection_.send(text_at(event.params, "sessionId"), "Runtime.runIfWaitingForDebugger");
        return true;
    }
    state_.frames.apply(event);
    state_.activity.apply(event);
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
    if (event.method == "Page.javascriptDialogClosed") state_.dialog.reset();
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
    return filtered(filter_, main_frame().url);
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
    const Duration patience = is_main && !frozen_ ? page_patience : short_patience;
    // The browser holds commands back during a navigation, so that time does not count against the page.
    const auto patience_ends = [&, start = Clock::now()](const TabState& state) {
        if (const auto since = state.activity.navigating_since()) return *since + navigation_limit;
        return std::max(start, std::min(state.activity.committed_at(), start + navigation_limit)) + patience;
    };
    const auto is_over = [&] { return reply.arrived() || !state_.can_answer(); };
    while (!connection_.wait(progress.until(with_state(patience_ends)), is_over)) {
        progress.check();
        if (Clock::now() >= with_state(patience_ends)) give_up_on(reply, progress);
    }
    if (reply.arrived()) {
        frozen_ = frozen_ && !is_main;
        return reply.take();
    }
    require_answering();
    throw Error(Code::PageChanged, "A dialog came and went.");
}

void Tab::require_answering() {
    with_state([](const TabState& state) {
        if (state.closed) throw Error(Code::PageChanged, "The tab was closed.");
        if (state.crashed) throw Error(Code::PageChanged, "The tab has crashed. Reload it or navigate elsewhere.");
        if (state.dialog) throw Error(Code::PageChanged, "A dialog is open. Answer it with the dialog action first.");
    });
}

Json Tab::navigate(std::string_view method, Json params, const Progress& progress) {
    with_state([](TabState& state) { state.activity.expect_navigation(); });
    const Reply reply = send(method, std::move(params));
    if (!connection_.wait(progress.within(navigation_limit), [&] { return reply.arrived() || state_.dialog; })) {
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
    if (!with_state([](TabState& state) { return std::exchange(state.dialog, std::nullopt); })) return;
    connection_.call(identity_.session, "Page.handleJavaScriptDialog", {{"accept", accept}, {"promptText", text}},
                     progress);
}

void Tab::give_up_on(const Reply& reply, const Progress& progress) {
    if (with_state([](const TabState& state) { return state.activity.navigating_since().has_value(); })) {
        send("Page.stopLoading");
        throw Error(Code::Timeout, "The server did not answer within {} s, so loading was stopped.",
                    navigation_limit / 1s);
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

void Tab::abandon_if_frozen(const Progress& progress) {
    if (!frozen_.exchange(false)) return;
    send("Page.crash");
    connection_.wait(progress.within(page_patience), [&] { return state_.crashed; });
}

}  // namespace browser_agent
