#include "agent/resume/checkpoint.h"

#include "base/net/url.h"
#include "base/text.h"
#include "cdp/approval_page.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_text = 2000;
constexpr Duration last_look_timeout = 2s;

std::string words_in(const Observation& observation) {
    std::vector<std::string> texts;
    for (const Line& line : observation.in_view) {
        if (!line.text.empty()) texts.push_back(line.text);
    }
    return shorten(join(texts, " | "), longest_text);
}

}  // namespace

void Checkpoint::note(const RunEvent& event) {
    if (!point_) return;
    if (const auto* started = std::get_if<RunStarted>(&event)) {
        run_dir_ = started->run.run_dir;
        try {
            key_ = signing_key(resources_.environment);
        } catch (const Error& error) {
            resources_.log.debug("`resume` will not take this run's options. {}", error.what());
        }
        write();
    }
    if (driver_ == nullptr) return;
    if (std::holds_alternative<Acted>(event)) {
        if (login_) login_->refresh();
        note_tabs(nullptr);
    } else if (std::holds_alternative<Observed>(event)) {
        note_tabs(&driver_->observer().shown());
        // It was read while the page was, so this seldom waits.
        if (login_) login_->await_refresh();
    }
}

void Checkpoint::bind_to(const Browser& browser) {
    if (!point_) return;
    const std::string before = point_->profile;
    bind_to_profile(browser, point_->profile, "name its folder with --user-data-dir");
    if (point_->profile != before) write();
}

void Checkpoint::follow(Driver& driver) {
    if (!point_) return;
    driver_ = &driver;
    if (!point_->login.empty()) login_.emplace(driver.login(), point_->login, resources_);
}

void Checkpoint::finish() {
    if (driver_ == nullptr) return;
    try {
        const auto tab = driver_->context().current_if_any();
        if (tab && tab->is_posted() && tab->can_answer() && !tab->loading().is_navigating) {
            const Observation seen = driver_->look(Progress(last_look_timeout));
            note_tabs(&seen);
        } else {
            note_tabs(nullptr);
        }
    } catch (const Error& error) {
        resources_.log.debug("The last page could not be read. {}", error.what());
    }
    if (login_) login_->finish();
    login_.reset();
    driver_ = nullptr;
}

void Checkpoint::note_tabs(const Observation* seen) {
    const auto current = driver_->context().current_if_any();
    std::vector<KeptTab> tabs;
    for (const auto& page : driver_->context().tabs()) {
        const std::string url = page->url();
        if (!is_web_scheme(scheme_of(url))) continue;
        KeptTab& tab = tabs_[page->number()];
        if (url != tab.url || !page->is_posted()) tab.text.clear();
        tab.url = url;
        tab.is_current = page == current;
        tab.is_posted = page->is_posted();
        const bool is_redacted = url != without_password(page->main_frame().url);
        if (!tab.is_posted && !is_redacted) tab.reopen_at = url;
        if (tab.is_posted && seen != nullptr && seen->tab == page->number()) tab.text = words_in(*seen);
        tabs.push_back(tab);
    }
    // A browser that is gone has no tabs, and one whose pages did not open again has not left them.
    if (tabs.empty() || tabs == point_->tabs) return;
    point_->tabs = std::move(tabs);
    write();
}

void Checkpoint::write() {
    try {
        write_resume_point(run_dir_, *point_, key_);
    } catch (const Error& error) {
        resources_.log.debug("{}", error.what());  // The run's folder warns of its own failures.
    }
}

}  // namespace browser_agent
