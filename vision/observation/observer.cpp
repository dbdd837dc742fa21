#include "vision/observation/observer.h"

#include <set>

#include "base/error.h"
#include "cdp/settle.h"
#include "vision/observation/page_reader.h"

namespace browser_agent {
namespace {

constexpr int most_attempts = 3;
constexpr int most_attempts_when_silent = 2;

std::string identity_of(const Line& line) {
    return line.kind == Line::Kind::Control ? std::to_string(line.index) : gist_of(line);
}

// After a scroll, or where most of the page is new, the marks would say nothing.
void mark_news(const Observation& before, Observation& after) {
    if (member(before.remaining_scroll, "above") != member(after.remaining_scroll, "above")) return;
    std::set<std::string> known;
    for (const auto* lines : {&before.in_view, &before.offscreen}) {
        for (const Line& line : *lines) known.insert(identity_of(line));
    }
    const auto is_new = [&](const Line& line) { return !known.contains(identity_of(line)); };
    if (std::ranges::count_if(after.in_view, is_new) > std::max<std::ptrdiff_t>(std::ssize(after.in_view) * 3 / 4, 1))
        return;
    for (Line& line : after.in_view) line.is_new = is_new(line);
    if (before.leaves_out || after.leaves_out) return;
    for (Line& line : after.offscreen) line.is_new = is_new(line) && line.text != "…";
}

// What a slider or a colour does to the page is rarely put into words.
bool changes_only_looks(const Observation& before, const Observation& after) {
    if (before.in_view.size() != after.in_view.size()) return false;
    bool has_changed = before.look != after.look;
    for (std::size_t at = 0; at < after.in_view.size(); ++at) {
        const Line& line = after.in_view[at];
        if (gist_of(line) == gist_of(before.in_view[at])) continue;
        if (line.role != "slider" && line.role != "color") return false;
        has_changed = true;
    }
    return has_changed;
}

std::string loading_problem(const Page& tab) {
    const Loading loading = tab.loading();
    if (tab.main_frame().failed) return fmt::format("The page could not be loaded: {}", loading.failure);
    return loading.status >= 400 ? fmt::format("The server answered with HTTP {}.", loading.status) : "";
}

}  // namespace

const Observation& Observer::observe(const Progress& progress) {
    index_.forget_closed_documents();
    Observation observation = look(progress);
    if (observation.tab == shown_.tab && observation.document == shown_.document && !shown_.dialog) {
        mark_news(shown_, observation);
        observation.is_unchanged = gist_of(shown_) == gist_of(observation);
        observation.is_restyled = shown_.look != observation.look;
        observation.changed_only_in_looks = changes_only_looks(shown_, observation);
    }
    shown_ = std::move(observation);
    return shown_;
}

Observation Observer::look(const Progress& progress) {
    for (int attempt = 1;; ++attempt) {
        try {
            return read_current_tab(progress);
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);
            if (attempt < (error.code() == Code::Timeout ? most_attempts_when_silent : most_attempts)) continue;
            Observation observation = surroundings_of(*context_.current(progress), progress);
            observation.problem = fmt::format("The page cannot be read. {}", error.what());
            return observation;
        }
    }
}

Observation Observer::read_current_tab(const Progress& progress) {
    // The page may have gone somewhere by itself since the last action settled.
    if (context_.current(progress)->loading().has_unseen_page) Settler(context_).wait(progress);

    const auto tab = context_.current(progress);
    Observation observation = surroundings_of(*tab, progress);
    if (!observation.dialog) read_page(tab, index_, observation, progress);
    if (tab->main_frame().document != observation.document) throw Error(Code::PageChanged, "It keeps navigating.");
    tab->mark_shown();
    return observation;
}

Observation Observer::surroundings_of(Page& tab, const Progress& progress) {
    return {.tab = tab.number(),
            .document = tab.main_frame().document,
            .viewport = tab.viewport(),
            .url = tab.url(),
            .tabs = summarise_tabs(tab, progress),
            .dialog = tab.dialog(),
            .problem = loading_problem(tab),
            // Before the page is read, so that what ends meanwhile is not taken to be shown.
            .under_way = {.traffic = tab.main_frame().failed ? Traffic() : tab.traffic()}};
}

std::vector<TabSummary> Observer::summarise_tabs(const Page& current, const Progress& progress) {
    std::vector<TabSummary> summaries;
    const auto tabs = context_.tabs();
    if (tabs.size() < 2) return summaries;
    auto titles = context_.titles(progress);
    for (const auto& tab : tabs) {
        summaries.push_back({.number = tab->number(),
                             .title = titles[tab->number()],
                             .url = tab->url(),
                             .is_current = tab.get() == &current});
    }
    return summaries;
}

bool Observer::is_outdated(const Progress& progress) {
    const auto tab = context_.current(progress);
    return shown_.tab != 0 && (shown_.tab != tab->number() || shown_.document != tab->main_frame().document);
}

}  // namespace browser_agent
