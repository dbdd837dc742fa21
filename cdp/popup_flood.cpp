#include "cdp/popup_flood.h"

namespace browser_agent {
namespace {

constexpr int most_refusals = 20;

}  // namespace

bool PopupFlood::is_endless_after_refusal(const Tab& opener) {
    if (!timer_ || timer_->arrived() || timer_->session() != opener.identity().session) {
        timer_ = opener.send("Runtime.evaluate",
                             {{"expression", "new Promise((done) => setTimeout(done))"}, {"awaitPromise", true}});
        refusals_ = 0;
    }
    if (++refusals_ < most_refusals) return false;
    timer_.reset();
    return true;
}

}  // namespace browser_agent
