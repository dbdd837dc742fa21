#include "cdp/context/popup_flood.h"

namespace browser_agent {
namespace {

constexpr int most_refusals = 20;

}  // namespace

bool PopupFlood::begins_with_refusal(PageTarget& opener) {
    if (!timer_ || timer_->arrived() || timer_->session() != opener.ids().session) {
        timer_ = opener.send("Runtime.evaluate",
                             {{"expression", "new Promise((done) => setTimeout(done))"}, {"awaitPromise", true}});
        refusals_ = 0;
    }
    if (++refusals_ < most_refusals) return false;
    timer_.reset();
    source_id_ = opener.ids().target;
    source_document_ = opener.locked_state().frames.main().document;
    return true;
}

bool PopupFlood::comes_from(PageTarget& opener) const {
    return opener.ids().target == source_id_ && opener.locked_state().frames.main().document == source_document_;
}

bool PopupFlood::includes(PageTarget& tab) const {
    return popups_.contains(tab.ids().target) && tab.ids().opener == source_id_ && !tab.locked_state().was_shown;
}

}  // namespace browser_agent
