#include "cdp/settle.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "cdp/context/parts.h"
#include "cdp/context/watched_frames.h"
#include "cdp/settle/timer_scripts.h"

namespace browser_agent {
namespace {

constexpr Duration download_start_timeout = 10s;
constexpr Duration download_limit = 30s;
// When a document has gone and there is no word of another yet.
constexpr Duration next_document_timeout = 20ms;

// Null if the page has moved on.
Json call_quiet_script(const World& document, std::string_view function, const World::Arguments& arguments,
                       const Progress& progress) {
    try {
        return World(document.tab(), document.frame(), quiet_script(), progress).call(function, arguments, progress);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        return nullptr;
    }
}

}  // namespace

Settler::~Settler() {
    if (acted_on_) acted_on_->target().intercept_input(false);
    for (const World& world : watched_) {
        // The script that opened a dialog goes on when it is answered, and is still the action's.
        if (!world.tab()->dialog()) world.start("end");
    }
    ContextParts& context = context_.parts();
    context.connection.locked([&] {
        context.tab_list.follows_new_tabs = false;
        for (const auto& tab : context.tab_list.tabs) tab->target().locked_state().activity.end_action();
    });
}

void Settler::expect_input(const std::shared_ptr<Page>& tab, const Progress& progress) {
    if (!std::exchange(acted_on_, tab)) {
        tab->target().intercept_input(true);
        const auto can_be_asked = [](const TargetState& state) {
            return state.can_answer() && !state.activity.navigating_since();
        };
        try {
            // Input overtakes commands on its way to the page, so this has to be answered first.
            if (tab->target().with_state(can_be_asked)) ask_frames(tab, "begin", {}, progress);
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);  // Otherwise the action may be the one that leaves this page.
        }
    }
    tab->target().with_state([&](TargetState& state) {
        context_.parts().tab_list.follows_new_tabs = true;
        state.activity.begin_input();
    });
}

void Settler::wait(const Progress& progress) {
    waiting_since_ = Clock::now();
    if (acted_on_) acted_on_->target().with_state([](TargetState& state) { state.activity.end_input(); });
    while (wait_in(context_.current(progress), progress) == Verdict::LookAgain) progress.check();
    ContextParts& context = context_.parts();
    context.connection.locked([&] {
        if (context.downloads.running_since(began_))
            context.tab_list.notices.add(notice::Download{.state = notice::Download::State::Running});
    });
}

Settler::Verdict Settler::wait_in(const std::shared_ptr<Page>& tab, const Progress& progress) {
    Connection& connection = context_.parts().connection;
    const TargetState& state = tab->target().locked_state();
    const auto is_current = [&] { return context_.parts().tab_list.current == tab; };
    const auto is_past_waiting = [&] { return !state.can_answer() || state.activity.keeps_navigating(); };
    if (connection.locked([&] { return is_current() && is_past_waiting() && !state.closed; })) return Verdict::Settled;

    // The page is asked last, since what the browser delivers makes it start more.
    const auto before =
        connection.locked([&] { return std::pair(browser_busy_until(*tab), state.activity.changes()); });
    const auto busy_until = before.first;
    const auto has_news = [&] {
        return !is_current() || !state.can_answer() || state.activity.changes() != before.second ||
               browser_busy_until(*tab) != busy_until;
    };
    if (busy_until > Clock::now()) {
        connection.wait(progress.until(busy_until), has_news);
        return Verdict::LookAgain;
    }

    const auto page_until = page_busy_until(tab, progress);
    const auto limit = connection.locked([&] { return give_up_at(state.activity); });
    const bool is_quiet = page_until && *page_until <= Clock::now() && !connection.locked(has_news);
    if (is_quiet || Clock::now() >= limit) return Verdict::Settled;
    connection.wait(progress.until(std::min(page_until.value_or(Clock::now() + next_document_timeout), limit)),
                    has_news);
    return Verdict::LookAgain;
}

// With the connection's lock held.
Clock::time_point Settler::browser_busy_until(const Page& tab) const {
    const ContextParts& context = context_.parts();
    const Activity& activity = tab.target().locked_state().activity;
    if (context.downloads.running_since(began_)) return waiting_since_ + download_limit;
    auto until = std::max(activity.busy_until(), context.tab_list.tab_expected);
    if (context.downloads.last_began() < began_) until = std::max(until, download_expected_);
    return std::min(until, give_up_at(activity));
}

// The limit moves with the page, for a slow server must not leave the model looking at the page before.
Clock::time_point Settler::give_up_at(const Activity& activity) const {
    const auto latest = waiting_since_ + activity.navigation_limit();
    if (activity.navigating_since()) return latest;
    return std::clamp(activity.committed_at(), waiting_since_, latest) + settle_limit;
}

std::optional<Clock::time_point> Settler::page_busy_until(const std::shared_ptr<Page>& tab, const Progress& progress) {
    double busy_ms = 0;
    const bool awaits_greeting =
        tab->target().with_state([](const TargetState& state) { return state.activity.sockets().awaits_greeting(); });
    try {
        const Json expected{{"tooltip", expects_tooltip_}, {"greeting", awaits_greeting}};
        for (const Json& report : ask_frames(tab, "check", {expected}, progress)) {
            std::optional<std::vector<std::string>> read;
            if (const Json& bodies = member(report, "bodiesRead"); bodies.is_array())
                read = bodies.get<std::vector<std::string>>();
            tab->target().with_state([&](TargetState& state) { state.activity.requests().note_readers(read); });
            busy_ms = std::max(busy_ms, number_at(report, "busyMs"));
            if (flag_at(report, "download")) download_expected_ = Clock::now() + download_start_timeout;
            for (const Json& message : member(report, "invalid")) {
                context_.parts().connection.locked([&] {
                    context_.parts().tab_list.notices.add(
                        notice::Message{notice::Message::Kind::InvalidForm, message.get<std::string>()});
                    tab->target().locked_state().report_alert(message.get<std::string>());
                });
            }
        }
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged && error.code() != Code::ScriptError) throw;
        return std::nullopt;
    }
    return Clock::now() + Duration(static_cast<int>(std::ceil(busy_ms)));
}

std::vector<Json> Settler::ask_frames(const std::shared_ptr<Page>& tab, std::string_view function,
                                      const World::Arguments& arguments, const Progress& progress) {
    watched_.clear();
    watched_ = watched_frames(tab, progress);
    std::vector<PendingCall> replies;
    replies.reserve(watched_.size());
    for (const World& world : watched_) replies.push_back(world.start(function, arguments));
    std::vector<Json> answers;
    for (std::size_t i = 0; i < replies.size(); ++i) {
        try {
            answers.push_back(watched_[i].finish(replies[i], progress));
        } catch (const Error& error) {
            // A frame that is frozen or on its way out is no reason to fail an action on the page around it.
            if (watched_[i].frame().parent_id.empty()) throw;
            rethrow_if_fatal(error, progress);
        }
    }
    return answers;
}

void let_pointer_land(const World& document, Duration patience, const Progress& progress) {
    call_quiet_script(document, "afterPointer", {patience.count()}, progress);
}

bool is_input_blocked(const std::shared_ptr<Page>& tab, const Progress& progress) {
    return !takes_input(tab, progress);
}

bool is_being_drawn(const World& document, const Progress& progress) {
    return World(document.tab(), document.frame(), quiet_script(), progress).call("isBeingDrawn", {}, progress) == true;
}

bool let_keystroke_land(const World& document, bool always, const Progress& progress) {
    return call_quiet_script(document, "afterKey", {always}, progress) == true;
}

}  // namespace browser_agent
