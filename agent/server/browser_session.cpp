#include "agent/server/browser_session.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/os/files.h"
#include "cdp/storage/storage_state.h"

namespace browser_agent {
namespace {

RunFiles::Folders folders_of(const Options& options, const std::string& id, const Log& log) {
    try {
        // The browser would make it with the first download, and git would see it.
        make_untracked_directory(options.output_dir);
    } catch (const Error& error) {
        log.debug("{}", error.what());  // Most connections download nothing.
    }
    const auto all = RunFiles::Folders::in(fs::absolute(options.output_dir).lexically_normal());
    return {all.downloads / id, all.written / id};
}

}  // namespace

std::shared_ptr<const StorageState> newest_storage_state(const Resources& shared) {
    const Options& options = shared.options;
    std::error_code missing;
    const bool is_kept_fresh = fs::equivalent(options.storage_state, options.save_storage_state, missing);
    return is_kept_fresh ? load_storage_state(options) : shared.storage_state;
}

BrowserSession::BrowserSession(std::string id, Backend& backend, Backends& backends, Approvals& approvals,
                               const Resources& shared, const Progress& progress)
    : id_(std::move(id)),
      backend_(backend),
      backends_(backends),
      resources_{.options = backend.options(),
                 .environment = shared.environment,
                 .secrets = shared.secrets,
                 .storage_state = newest_storage_state(shared),
                 .log = shared.log,
                 .protects_private_fields = backend.capabilities().belongs_to_person},
      browser_(backend.browser(progress)),
      driver_(*browser_, resources_, folders_of(shared.options, id_, shared.log), progress) {
    if (!backend.capabilities().belongs_to_person) return;
    OriginGate& gate = gate_.emplace(approvals, resources_.secrets.redactor(), approval_page_of(*browser_));
    dispatcher_.gate = &gate;
    driver_.context().set_load_approver([&gate](const std::string& url) { return gate.judge(url); });
}

Cleanup BrowserSession::attach_caller(const Caller& caller, const Progress& progress) {
    resources_.ask_person = caller.person();
    auto at_gate =
        gate_ ? gate_->attach_caller(caller, [this] { driver_.context().review_held_loads(); }, progress) : nullptr;
    return on_release([this, at_gate = std::move(at_gate)]() mutable {
        at_gate.reset();
        resources_.ask_person = nullptr;
        resources_.extraction_model.reset();
    });
}

Json BrowserSession::unclaimed_tabs(const Progress& progress) {
    Json tabs = Json::array();
    const ApprovalPage* page = approval_page_of(*browser_);
    for (const PersonsTab& tab : driver_.context().persons_tabs(progress)) {
        tabs.push_back({{"id", tab.id}, {"url", tab.url}, {"title", tab.title}});
        if (page != nullptr) tabs.back()["shared"] = std::ranges::count(page->shared_tabs(), tab.id) > 0;
    }
    return tabs;
}

int BrowserSession::claim_tab(const std::string& id, const Progress& progress) {
    // Before it is touched. Context refuses an id that is not listed, and a site that the lists rule out.
    for (const PersonsTab& tab : driver_.context().persons_tabs(progress)) {
        if (tab.id != id || !resources_.options.domain_rules.allows_document(tab.url)) continue;
        // A browser that asks for the tab asks for its origin with it.
        if (!browser_->capabilities().asks_person || gate_.value().is_blocked(tab.url))
            gate_.value().require(tab.url, progress);
    }
    return driver_.context().claim(id, progress)->number();
}

std::vector<std::string> BrowserSession::take_downloads() {
    const auto saved = driver_.downloads();
    return {saved.begin() + std::exchange(downloads_taken_, saved.size()), saved.end()};
}

std::vector<int> BrowserSession::marked_tabs() {
    std::vector<int> numbers;
    for (const auto& tab : driver_.context().tabs()) {
        if (mark_of(tab->number()) != TabMark::None) numbers.push_back(tab->number());
    }
    return numbers;
}

void BrowserSession::close_unmarked_tabs(const Progress& progress) {
    for (const auto& tab : driver_.context().tabs()) {
        if (mark_of(tab->number()) == TabMark::None) driver_.context().close(tab, progress);
    }
}

}  // namespace browser_agent
