#include "vision/observer.h"

#include <set>

#include "base/error.h"
#include "cdp/settle.h"
#include "vision/page_reader.h"

namespace browser_agent {
namespace {

constexpr int most_attempts = 3;

std::string identity_of(const Line& line) {
    return line.kind == Line::Kind::Control ? std::to_string(line.index) : gist_of(line);
}

// After a scroll, or where most of the page is new, the marks would say nothing.
void mark_news(const Observation& before, Observation& after) {
    if (member(before.room, "above") != member(after.room, "above")) return;
    std::set<std::string> known;
    for (const Line& line : before.in_view) known.insert(identity_of(line));
    const auto is_new = [&](const Line& line) { return !known.contains(identity_of(line)); };
    if (std::ranges::count_if(after.in_view, is_new) > std::max<std::ptrdiff_t>(std::ssize(after.in_view) * 3 / 4, 1))
        return;
    for (Line& line : after.in_view) line.is_new = is_new(line);
}

std::string loading_problem(const TabState& state) {
    if (state.frames.main().failed) return fmt::format("The page could not be loaded: {}", state.activity.failure());
    if (state.activity.status() >= 400)
        return fmt::format("The server answered with HTTP {}.", state.activity.status());
    return "";
}

}  // namespace

const Observation& Observer::observe(const Progress& progress) {
    index_.forget_closed_documents();
    Observation observation = look(progress);
    if (shown_document_ && !is_outdated(progress) && !shown_.dialog) {
        mark_news(shown_, observation);
        observation.is_unchanged = gist_of(shown_) == gist_of(observation);
    }
    shown_document_ = current_document(progress);
    shown_ = std::move(observation);
    return shown_;
}

Observation Observer::look(const Progress& progress) {
    for (int attempt = 1;; ++attempt) {
        try {
            return read_current_tab(progress);
        } catch (const Error& error) {
            if (error.ends_run()) throw;
            progress.check();
            const auto tab = context_.current(progress);
            const bool may_recover = error.code() == Code::Timeout ? attempt == 1 : attempt < most_attempts;
            if (may_recover) continue;
            return {.viewport = tab->viewport(),
                    .url = tab->url(),
                    .tabs = summarise_tabs(*tab, progress),
                    .problem = fmt::format("The page cannot be read. {}", error.what())};
        }
    }
}

Observation Observer::read_current_tab(const Progress& progress) {
    // The page may have gone somewhere by itself since the last action settled.
    if (context_.current(progress)->with_state(
            [](const TabState& state) { return state.activity.has_unseen_page(); })) {
        Settler(context_, Settler::Cause::Page, progress).wait(progress);
    }
    const auto tab = context_.current(progress);
    Observation observation{
        .viewport = tab->viewport(), .tabs = summarise_tabs(*tab, progress), .dialog = tab->dialog()};
    if (!observation.dialog) read_page(tab, index_, observation, progress);
    observation.url = tab->url();
    observation.problem = tab->with_state(loading_problem);
    return observation;
}

std::vector<TabSummary> Observer::summarise_tabs(const Tab& current, const Progress& progress) {
    std::vector<TabSummary> summaries;
    const auto tabs = context_.tabs();
    if (tabs.size() < 2) return summaries;
    // The browser knows the titles, so a frozen tab cannot hold this up.
    const Json targets = context_.connection().call(browser_session, "Target.getTargets", Json::object(), progress);
    for (const auto& tab : tabs) {
        TabSummary summary{.number = tab->identity().number, .url = tab->url(), .is_current = tab.get() == &current};
        for (const Json& target : member(targets, "targetInfos")) {
            if (text_at(target, "targetId") == tab->identity().target_id)
                summary.title = filtered(tab->filter(), text_at(target, "title"));
        }
        summaries.push_back(std::move(summary));
    }
    return summaries;
}

bool Observer::is_outdated(const Progress& progress) {
    return shown_document_ && *shown_document_ != current_document(progress);
}

std::pair<int, int> Observer::current_document(const Progress& progress) {
    const auto tab = context_.current(progress);
    return {tab->identity().number, tab->main_frame().document};
}

}  // namespace browser_agent
