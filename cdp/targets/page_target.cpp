#include "cdp/targets/page_target.h"

#include "base/error.h"
#include "base/text.h"
#include "cdp/identity/emulation.h"

namespace browser_agent {
namespace {

constexpr Duration page_timeout = 8s;
// For a page that has frozen once already, and for frames of other sites, which are mostly advertisements.
constexpr Duration short_timeout = 2s;
constexpr Duration probe_timeout = 500ms;
// For work that is the browser's and not a script's, such as laying out a million nodes.
constexpr Duration busy_timeout = 120s;
// Past this many, the further frames would add up to minutes.
constexpr std::size_t most_silent_frames = 3;
constexpr Duration least_timeout = 200ms;
// Only the body tells apart the questions to an endpoint that takes them all.
constexpr int longest_body = 32'768;
constexpr std::size_t most_reports = 30;

}  // namespace

void TargetState::add_report(std::string report) {
    if (reports.size() == most_reports) reports.pop_front();
    reports.push_back(std::move(report));
}

void TargetState::report_alert(const std::string& text) {
    add_report(to_text({{"pieces", Json::array({text})}, {"isAlert", true}, {"isTold", true}}));
}

void TargetState::require_answering() const {
    if (closed) throw Error(Code::PageChanged, "The tab was closed.");
    if (crashed) throw Error(Code::PageChanged, "The tab has crashed. Reload it or navigate elsewhere.");
    if (dialog) throw Error(Code::PageChanged, "A dialog is open. Answer it with the dialog action first.");
}

PageTarget::PageTarget(Connection& connection, TargetIds ids, Size viewport, Identity identity, PromptWatch prompts,
                       TextFilter filter)
    : connection_(connection),
      ids_(std::move(ids)),
      identity_(std::move(identity)),
      prompts_(std::move(prompts)),
      filter_(std::move(filter)),
      state_{{ids_.target, ids_.session}, {ids_.target, ids_.session}} {
    send("Emulation.setDeviceMetricsOverride", device_metrics(viewport, identity_.device_scale_factor.value_or(1), 1));
    send("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    set_up(ids_.session);
}

// Nothing here waits for a reply: a paused target gives none until it is resumed.
void PageTarget::set_up(const std::string& session) {
    sessions_.insert(session);
    connection_.send(session, "Page.enable");
    connection_.send(session, "Network.enable", {{"maxTotalBufferSize", 0}, {"maxPostDataSize", longest_body}});
    emulate_in_page(connection_, session, identity_);
    install_settle_scripts(connection_, session, identity_.stealth ? TimerWatch::Ids : TimerWatch::Hooks, prompts_);
    // Dedicated workers are paused whether or not they are asked for.
    attach_to_new_targets(connection_, session, {"iframe", "worker"});
    connection_.send(session, "Runtime.runIfWaitingForDebugger");
}

bool PageTarget::apply(const BrowserEvent& event, Notices& notices) {
    if (event.method == "Target.detachedFromTarget") {
        const std::string session = text_at(event.params, "sessionId");
        sessions_.erase(session);
        worker_sessions_.erase(session);
        state_.silent_frames.erase(session);
        state_.closed = state_.closed || session == ids_.session;
    }
    if (!sessions_.contains(event.session)) return false;
    if (event.method == "Target.attachedToTarget" && text_at(member(event.params, "targetInfo"), "type") == "worker") {
        worker_sessions_.insert(text_at(event.params, "sessionId"));
        connection_.send(text_at(event.params, "sessionId"), "Runtime.runIfWaitingForDebugger");
        return true;
    }
    state_.frames.apply(event);
    state_.activity.apply(event);
    state_.posted.apply(event, ids_.target);
    state_.race.apply(event, ids_.target);
    apply_dialog_event(event, notices);
    if (event.method == "Target.attachedToTarget") {
        set_up(text_at(event.params, "sessionId"));
    } else if (event.method == "Page.fileChooserOpened") {
        note_file_chooser(event.params);
    } else if (event.method == "Runtime.bindingCalled") {
        state_.add_report(text_at(event.params, "payload"));
    } else if (event.method == "Input.dragIntercepted") {
        state_.drag = member(event.params, "data");
    } else if (event.method.starts_with("Inspector.target") && event.session == ids_.session) {
        state_.crashed = event.method == "Inspector.targetCrashed";
        state_.dialog.reset();
    }
    return true;
}

void PageTarget::apply_dialog_event(const BrowserEvent& event, Notices& notices) {
    // The page runs on behind a dialog of our own, and can leave.
    const bool has_left = state_.dialog && state_.dialog->purpose == Dialog::Purpose::Resubmission &&
                          event.method == "Page.frameNavigated" &&
                          text_at(member(event.params, "frame"), "id") == ids_.target;
    if (event.method == "Page.javascriptDialogClosed" || has_left) state_.dialog.reset();
    if (event.method != "Page.javascriptDialogOpening") return;
    Dialog dialog{text_at(event.params, "type"), filtered(filter_, text_at(event.params, "message")),
                  filtered(filter_, text_at(event.params, "defaultPrompt"))};
    if (dialog.kind == "alert") {
        connection_.send(event.session, "Page.handleJavaScriptDialog", {{"accept", true}});
        notices.add(notice::Message{notice::Message::Kind::Alert, dialog.message});
        state_.report_alert(shorten(dialog.message, 1000));
    } else {
        state_.dialog = std::move(dialog);
    }
}

void PageTarget::note_file_chooser(const Json& opened) {
    const auto frame = state_.frames.find(text_at(opened, "frameId"));
    if (!frame) return;
    FileChooser chooser{.number = state_.file_chooser ? state_.file_chooser->number + 1 : 1,
                        .frame = *frame,
                        .takes_several = text_at(opened, "mode") == "selectMultiple"};
    if (opened.contains("backendNodeId")) chooser.input = integer_at(opened, "backendNodeId");
    state_.has_cancelled_picker = !chooser.input;
    state_.file_chooser = std::move(chooser);
    state_.is_chooser_of_action = true;
}

Reply PageTarget::send(std::string_view method, Json params) const {
    return connection_.send(ids_.session, method, std::move(params));
}

Json PageTarget::call(std::string_view method, Json params, const Progress& progress) {
    return await(send(method, std::move(params)), progress);
}

Json PageTarget::await(const Reply& reply, const Progress& progress) {
    const bool is_main = reply.session() == ids_.session;
    const Duration timeout = timeout_for(reply);
    const auto asked_at = Clock::now();
    auto start = asked_at;
    // The browser holds commands back during a navigation, so that time does not count against the page.
    const auto deadline = [&](const TargetState& state) {
        if (state.activity.keeps_navigating()) return start + timeout;
        const Duration limit = state.activity.navigation_limit();
        if (const auto since = state.activity.navigating_since()) return *since + limit;
        return std::max(start, std::min(state.activity.committed_at(), start + limit)) + timeout;
    };
    const auto is_over = [&] { return reply.arrived() || !state_.can_answer(); };
    while (!connection_.wait(progress.until(with_state(deadline)), is_over)) {
        progress.check();
        if (Clock::now() < with_state(deadline)) continue;
        if (!is_main || frozen_) give_up_on(reply, progress);
        // The work may have ended just now, with the reply on its way.
        if (!wait_while_busy(asked_at, progress) && !wait_for_script(asked_at, progress) &&
            !connection_.wait(progress.within(probe_timeout), is_over))
            give_up_on(reply, progress);
        start = Clock::now();
    }
    if (reply.arrived()) {
        frozen_ = frozen_ && !is_main;
        if (!is_main) with_state([&](TargetState& state) { state.silent_frames.erase(reply.session()); });
        return reply.take();
    }
    with_state([](const TargetState& state) { state.require_answering(); });
    throw Error(Code::PageChanged, "A dialog came and went.");
}

Duration PageTarget::timeout_for(const Reply& reply) {
    if (reply.session() == ids_.session) return frozen_ ? short_timeout : page_timeout;
    const std::size_t silent = with_state([](const TargetState& state) { return state.silent_frames.size(); });
    return silent < most_silent_frames ? short_timeout : least_timeout;
}

// Returns whether the browser itself was at work, which ends by itself and which stopping a script would not shorten.
bool PageTarget::wait_while_busy(Clock::time_point asked_at, const Progress& progress) {
    if (with_state([](const TargetState& state) { return state.activity.navigating_since().has_value(); }))
        return false;
    // This command is answered in the middle of a script, but not of parsing, layout or a synchronous request.
    const Reply probe = send("Performance.getMetrics");
    if (connection_.wait(progress.within(short_timeout), [&] { return probe.arrived(); })) return false;
    const auto is_over = [&] { return probe.arrived() || !state_.can_answer(); };
    if (connection_.wait(progress.until(asked_at + busy_timeout), is_over)) return true;
    progress.check();
    frozen_ = true;
    send("Runtime.terminateExecution");
    throw Error(Code::Timeout, "The page kept the browser busy for over {} s.", busy_timeout / 1s);
}

// Returns whether a script was running and has ended. Stopping one that would have, such as an application's start on a
// busy machine, leaves the page broken.
bool PageTarget::wait_for_script(Clock::time_point asked_at, const Progress& progress) {
    const bool is_hopeless = with_state([&](const TargetState& state) {
        return state.activity.navigating_since() || state.activity.keeps_navigating() ||
               state.frames.main().document == stopped_document_;
    });
    if (is_hopeless) return false;
    const Reply probe = send("Runtime.evaluate", {{"expression", "0"}});
    const auto is_over = [&] { return probe.arrived() || !state_.can_answer(); };
    if (connection_.wait(progress.within(probe_timeout), is_over)) return false;
    if (connection_.wait(progress.until(asked_at + script_limit_), is_over)) return true;
    progress.check();
    return false;
}

Json PageTarget::navigate(std::string_view method, Json params, const Progress& progress) {
    const Duration limit = with_state([](TargetState& state) {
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

void PageTarget::intercept_input(bool enabled) {
    with_state([](TargetState& state) { state.is_chooser_of_action = false; });
    for (const std::string& session : connection_.locked([&] { return sessions_; })) {
        connection_.send(session, "Page.setInterceptFileChooserDialog", {{"enabled", enabled}});
    }
    send("Input.setInterceptDrags", {{"enabled", enabled}});
}

void PageTarget::give_up_on(const Reply& reply, const Progress& progress) {
    if (with_state([](const TargetState& state) { return state.activity.navigating_since().has_value(); })) {
        send("Page.stopLoading");
        throw Error(Code::Timeout, "The server did not answer within {} s, so loading was stopped.",
                    with_state([](const TargetState& state) { return state.activity.navigation_limit(); }) / 1s);
    }
    const auto is_one_of_many = [&](TargetState& state) {
        state.silent_frames.insert(reply.session());
        return state.silent_frames.size() > most_silent_frames;
    };
    if (reply.session() != ids_.session && with_state(is_one_of_many)) {
        connection_.send(reply.session(), "Runtime.terminateExecution");
        throw Error(Code::Timeout, "Several frames have stopped answering.");
    }
    // A page that answers something else is only keeping a promise waiting.
    const Reply probe = connection_.send(reply.session(), "Runtime.evaluate", {{"expression", "0"}});
    if (connection_.wait(progress.within(probe_timeout), [&] { return probe.arrived(); })) {
        throw Error(Code::Timeout, "The page gave no answer in time.");
    }
    if (reply.session() == ids_.session) {
        frozen_ = true;
        stopped_document_ = with_state([](const TargetState& state) { return state.frames.main().document; });
    }
    connection_.send(reply.session(), "Runtime.terminateExecution");
    throw Error(Code::Timeout, "The page froze, so its script was stopped.");
}

void PageTarget::let_script_end(const Progress& progress) {
    const Reply probe = send("Runtime.evaluate", {{"expression", "0"}});
    connection_.wait(progress.within(page_timeout), [&] { return probe.arrived() || !state_.can_answer(); });
}

void PageTarget::abandon_if_frozen(const Progress& progress) {
    if (!frozen_.exchange(false)) return;
    send("Page.crash");
    connection_.wait(progress.within(page_timeout), [&] { return state_.crashed; });
    // A dialog outlives its process, and the browser would keep input from the next page.
    send("Page.handleJavaScriptDialog", {{"accept", false}});
}

std::vector<Reply> PageTarget::stop_scripts() {
    return with_state([&](const TargetState& state) {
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
