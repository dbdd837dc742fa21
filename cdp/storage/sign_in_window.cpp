#include "cdp/storage/sign_in_window.h"

#include <algorithm>
#include <utility>

#include "cdp/identity/emulation.h"
#include "cdp/storage/storage_keeper.h"
#include "cdp/targets/browser_target.h"

namespace browser_agent {
namespace {

constexpr Duration cookie_timeout = 1min;

// A profile drops its session cookies with its last window. A context of our own keeps them for us to read.
std::string context_for(Browser& browser, const Options& options, const Progress& progress) {
    if (!options.user_data_dir.empty() && !browser.capabilities().belongs_to_person) return "";
    const Json created = browser.target().connection.call(browser_session, "Target.createBrowserContext",
                                                          {{"disposeOnDetach", true}}, progress);
    return text_at(created, "browserContextId");
}

}  // namespace

SignInWindow::SignInWindow(Browser& browser, const Options& options, std::shared_ptr<const StorageState> loaded,
                           const Log& log, const Progress& progress)
    : browser_(browser),
      identity_(options.identity),
      context_id_(context_for(browser, options, progress)),
      keeper_(std::make_unique<StorageKeeper>(browser, context_id_, std::move(loaded), log)),
      watch_(keeper_->watcher()),
      saves_profile_(context_id_.empty() && !options.save_storage_state.empty()),
      subscription_(browser.target().connection.listen([this](const BrowserEvent& event) {
          if (event.method == "Target.detachedFromTarget") sessions_.erase(text_at(event.params, "sessionId"));
      })),
      offers_(browser.target().pages.offer_to([this](const AttachedPage& page) {
          const bool is_ours = context_id_.empty() || page.context_id == context_id_;
          if (is_ours) add(page);
          return is_ours;
      })) {}

SignInWindow::~SignInWindow() = default;

void SignInWindow::open(const std::string& url, const Progress& progress) {
    const AttachedPage page = browser_.target().pages.open(context_id_, {{"newWindow", true}}, progress);
    keeper_->restore(page.session, progress);
    browser_.target().connection.locked([&] { add(page); });
    // Else the load would overtake the commands that watch it.
    browser_.target().connection.call(page.session, "Page.getFrameTree", Json::object(), progress);
    browser_.target().connection.send(page.session, "Page.navigate", {{"url", url}});
}

void SignInWindow::add(const AttachedPage& page) {
    sessions_.insert(page.session);
    watch_(page.session);
    emulate_in_page(browser_.target().connection, page.session, identity_);
    browser_.target().connection.send(page.session, "Runtime.runIfWaitingForDebugger");
}

bool SignInWindow::is_closed() const {
    return browser_.target().connection.locked([&] { return sessions_.empty(); });
}

bool SignInWindow::wait_until_closed(const Progress& progress) {
    if (saves_profile_) {
        auto cookies = keeper_->cookies(Progress(cookie_timeout, progress.stop_token()));
        if (!is_closed()) cookies_while_open_ = std::move(cookies);
    }
    return browser_.target().connection.wait(progress, [&] { return sessions_.empty(); });
}

StorageChange SignInWindow::change(const Progress& progress) const {
    StorageChange change = keeper_->collect(progress);
    if (!is_closed()) return change;
    StorageState& state = change.after;
    for (const Cookie& seen : cookies_while_open_) {
        const auto replaces_it = [&](const Cookie& cookie) {
            return cookie.name == seen.name && cookie.domain == seen.domain && cookie.path == seen.path &&
                   cookie.partition == seen.partition;
        };
        if (!seen.expires && std::ranges::none_of(state.cookies, replaces_it)) state.cookies.push_back(seen);
    }
    return change;
}

}  // namespace browser_agent
