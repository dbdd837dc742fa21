#include "cdp/approval_page.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "cdp/browser.h"
#include "cdp/extension/files.h"
#include "cdp/extension/link.h"
#include "cdp/targets/browser_target.h"

namespace browser_agent {
namespace {

constexpr Duration person_timeout = 2min;

Json words_of(const Asker& asker) {
    return {{"who", shorten(printable(asker.who), 80)}, {"purpose", shorten(printable(asker.purpose), 240)}};
}

}  // namespace

ApprovalPage::ApprovalPage(Connection& connection, const Progress& progress)
    : connection_(connection), subscription_(connection.listen([this](const BrowserEvent& event) {
          if (event.method != "Extension.answersChanged" || event.session != browser_session) return;
          const std::scoped_lock lock(mutex_);
          allowed_ = event.params.at("allowed").get<std::set<std::string>>();
          blocked_ = event.params.at("blocked").get<std::set<std::string>>();
          shared_tabs_ = event.params.at("sharedTabs").get<std::vector<std::string>>();
      })) {
    const Json hello = connection_.call(browser_session, "Extension.hello", Json::object(), progress);
    if (text_at(hello, "build") != extension_build())
        throw Error(Code::BrowserUnavailable, "The browser runs another version of the extension. {}", install_remedy);
    can_ask_ = flag_at(hello, "canAsk");
    profile_ = text_at(hello, "profile");
}

ApprovalPage::Answer ApprovalPage::answer_for(const std::string& origin) const {
    const std::scoped_lock lock(mutex_);
    if (blocked_.contains(origin)) return Answer::Blocked;
    return allowed_.contains(origin) ? Answer::Allowed : Answer::None;
}

std::vector<std::string> ApprovalPage::shared_tabs() const {
    const std::scoped_lock lock(mutex_);
    return shared_tabs_;
}

void ApprovalPage::introduce(const Asker& asker) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(asker_, asker) != asker)
        connection_.send(browser_session, "Extension.introduce", words_of(asker));
}

void ApprovalPage::ask_for_origin(const std::string& origin, const Asker& asker, const Progress& progress) {
    Json question = words_of(asker);
    question["origin"] = origin;
    ask("Extension.askForOrigin", std::move(question), origin, progress);
}

void ApprovalPage::require_tab(const std::string& id, const Progress& progress) {
    if (!can_ask_ && std::ranges::count(shared_tabs(), id) == 0)
        throw Error(Code::ApprovalDenied, "The browser has no window in which to ask the person for that tab.");
    if (!flag_at(ask("Extension.askForTab", {{"targetId", id}}, "tab", progress), "isGranted"))
        throw Error(Code::ApprovalDenied, "The person did not share that tab.");
}

Json ApprovalPage::ask(std::string_view method, Json params, const std::string& subject, const Progress& progress) {
    const Reply reply = connection_.send(browser_session, method, std::move(params));
    const Cleanup at_end = on_release([&] {
        if (!reply.arrived()) connection_.send(browser_session, "Extension.withdraw", {{"subject", subject}});
    });
    return connection_.wait(progress.within(person_timeout), [&] { return reply.arrived(); }) ? reply.take() : Json();
}

ApprovalPage* approval_page_of(const Browser& browser) {
    auto& page = browser.target().approval_page;
    return page ? &*page : nullptr;
}

void bind_to_profile(const Browser& browser, std::string& bound, std::string_view remedy) {
    const ApprovalPage* page = approval_page_of(browser);
    if (page == nullptr) return;
    if (bound.empty()) bound = page->profile();
    if (bound == page->profile()) return;
    throw Error(Code::BrowserUnavailable,
                "The extension now runs in another browser or profile than the one that this work began in, or was "
                "installed anew. Open that one. To go on in this one, {}.",
                remedy);
}

}  // namespace browser_agent
