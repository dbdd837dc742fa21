#include "cdp/settle.h"

#include <set>

#include "base/error.h"

namespace browser_agent {
namespace {

constexpr Duration download_start_patience = 1s;
constexpr Duration download_limit = 30s;
constexpr std::size_t most_watched_frames = 12;

// The deadline moves with the page, for a slow server must not leave the model looking at the page before.
Clock::time_point give_up_at(const Activity& activity, Clock::time_point start) {
    if (activity.navigating_since()) return start + navigation_limit;
    return std::min(std::max(start, activity.committed_at()), start + navigation_limit) + settle_limit;
}

}  // namespace

Settler::Settler(Context& context, Cause cause, const Progress& progress) : context_(context) {
    if (cause == Cause::Page) return;
    const auto tab = context.current(progress);
    try {
        // Input overtakes commands on its way to the page, so these have to be answered first.
        if (tab->with_state(
                [](const TabState& state) { return state.can_answer() && !state.activity.navigating_since(); })) {
            watched_ = worlds_of(tab, progress);
        }
        std::vector<Reply> replies;
        for (const World& world : watched_) replies.push_back(world.start("begin"));
        for (const Reply& reply : replies) tab->await(reply, progress);
    } catch (const Error& error) {
        // The action may be the one that leaves this page.
        if (error.ends_run()) throw;
    }
    context.with_state([&](ContextState& state) {
        state.follows_new_tabs = true;
        tab->locked_state().activity.enter(Activity::Phase::Input);
    });
}

Settler::~Settler() {
    for (const World& world : watched_) {
        // The script that opened a dialog goes on when it is answered, and is still the action's.
        if (!world.tab()->dialog()) world.start("end");
    }
    context_.with_state([](ContextState& state) {
        state.follows_new_tabs = false;
        for (const auto& tab : state.tabs) tab->locked_state().activity.enter(Activity::Phase::Idle);
    });
}

void Settler::wait(const Progress& progress) {
    const auto start = Clock::now();
    while (true) {
        const auto tab = context_.current(progress);
        TabState& state = tab->locked_state();
        const auto is_left = [&] { return context_.locked_state().current != tab; };
        const auto is_stuck = [&] { return !is_left() && !state.can_answer(); };
        const auto is_loading = [&] { return browser_busy_until(*tab, start) > Clock::now(); };
        Connection& connection = context_.connection();

        // The page is asked last, since what the browser delivers makes it start more.
        while (connection.locked([&] { return !is_left() && !is_stuck() && is_loading(); })) {
            const auto until = connection.locked([&] { return browser_busy_until(*tab, start); });
            connection.wait(progress.until(until),
                            [&] { return is_left() || is_stuck() || browser_busy_until(*tab, start) != until; });
            progress.check();
        }
        if (connection.locked(is_stuck)) return;
        if (connection.locked(is_left)) continue;

        const int changes = connection.locked([&] { return state.activity.changes(); });
        const auto page_until = page_busy_until(tab, progress);
        const auto limit = connection.locked([&] {
            state.activity.enter(Activity::Phase::Aftermath);
            return give_up_at(state.activity, start);
        });
        const auto has_moved_on = [&] {
            return is_left() || is_stuck() || is_loading() || state.activity.changes() != changes;
        };
        if (Clock::now() >= limit) return;
        if (page_until && *page_until <= Clock::now() && !connection.locked(has_moved_on)) return;
        // With the document gone and no word of another yet, the next event says what happened.
        connection.wait(progress.until(std::min(page_until.value_or(Clock::now() + 20ms), limit)), has_moved_on);
        progress.check();
    }
}

Clock::time_point Settler::browser_busy_until(Tab& tab, Clock::time_point start) const {
    const ContextState& context = context_.locked_state();
    const Activity& activity = tab.locked_state().activity;
    if (context.downloads.running_since(began_)) return start + download_limit;
    auto until = std::max(activity.busy_until(), context.tab_expected);
    if (context.downloads.last_began() < began_) until = std::max(until, download_expected_);
    return std::min(until, give_up_at(activity, start));
}

std::vector<World> Settler::worlds_of(const std::shared_ptr<Tab>& tab, const Progress& progress) {
    std::set<int> visited;
    for (const auto& [key, handle] : tab->script_handles) visited.insert(handle.document);
    std::vector<World> worlds;
    for (const Frame& frame : tab->frames()) {
        if (frame.parent_id.empty() || (visited.contains(frame.document) && worlds.size() < most_watched_frames)) {
            worlds.emplace_back(tab, frame, quiet_script(), progress);
        }
    }
    return worlds;
}

std::optional<Clock::time_point> Settler::page_busy_until(const std::shared_ptr<Tab>& tab, const Progress& progress) {
    try {
        watched_ = worlds_of(tab, progress);
        std::vector<Reply> replies;
        for (const World& world : watched_) replies.push_back(world.start("check"));
        double busy_ms = 0;
        for (std::size_t i = 0; i < replies.size(); ++i) {
            const Json report = watched_[i].finish(replies[i], progress);
            busy_ms = std::max(busy_ms, number_at(report, "busyMs"));
            if (flag_at(report, "download")) download_expected_ = Clock::now() + download_start_patience;
            context_.with_state([&](ContextState& state) {
                for (const Json& message : member(report, "invalid")) {
                    state.notices.add("The form was not sent. The browser says: " + to_text(message));
                }
            });
        }
        return Clock::now() + Duration(static_cast<int>(std::ceil(busy_ms)));
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged && error.code() != Code::ScriptError) throw;
        return std::nullopt;
    }
}

bool let_keystroke_land(const World& document, bool always, const Progress& progress) {
    try {
        return World(document.tab(), document.frame(), quiet_script(), progress).call("afterKey", {always}, progress) ==
               true;
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        return false;
    }
}

}  // namespace browser_agent
