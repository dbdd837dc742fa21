#include "cdp/screencast.h"

#include <tuple>
#include <utility>

#include "base/cleanup.h"
#include "base/error.h"
#include "base/text.h"
#include "cdp/context/parts.h"

namespace browser_agent {
namespace {

constexpr int quality = 90;

}  // namespace

Screencast::Screencast(Context& context)
    : context_(context),
      subscription_(context.parts().connection.listen([this](const BrowserEvent& event) { apply(event); })) {}

std::optional<CastFrame> Screencast::next_change(const Progress& progress) {
    asked_at_ = Clock::now();
    const auto tab = context_.parts().connection.locked([&] { return filmed_ = context_.parts().tab_list.current; });
    if (!tab) return std::nullopt;
    {
        const Cleanup stopper = on_release([&] {
            context_.parts().connection.locked([&] { filmed_.reset(); });
            tab->target().send("Page.stopScreencast");
        });
        wait_for_change(tab, progress);
    }
    // With no tab being filmed, the listener leaves the members alone.
    auto bytes = std::exchange(has_changed_, false) ? from_base64(newest_) : std::nullopt;
    if (!bytes) return std::nullopt;
    return CastFrame{tab, document_, tab->viewport(), std::move(*bytes)};
}

void Screencast::forget_last() {
    newest_.clear();
}

void Screencast::wait_for_change(const std::shared_ptr<Page>& tab, const Progress& progress) {
    const Size size = tab->viewport();
    const Reply started = tab->target().send(
        "Page.startScreencast",
        {{"format", "jpeg"}, {"quality", quality}, {"maxWidth", size.width}, {"maxHeight", size.height}});
    const auto is_over = [&] { return has_changed_ || context_.parts().tab_list.current != tab; };
    context_.parts().connection.wait(progress, [&] { return started.arrived() || is_over(); });
    try {
        if (started.arrived()) std::ignore = started.take();
    } catch (const Error&) {
        return;  // The tab is between two processes, or has none.
    }
    context_.parts().connection.wait(progress, is_over);
}

void Screencast::apply(const BrowserEvent& event) {
    if (!filmed_ || event.method != "Page.screencastFrame" || event.session != filmed_->target().ids().session) return;
    filmed_->target().send("Page.screencastFrameAck", {{"sessionId", member(event.params, "sessionId")}});
    if (const auto asked_at = std::exchange(asked_at_, std::nullopt))
        latency_before_ = std::exchange(latency_, elapsed_since(*asked_at));
    std::string data = text_at(event.params, "data");
    if (data == newest_) return;
    newest_ = std::move(data);
    document_ = filmed_->target().locked_state().frames.main().document;
    has_changed_ = true;
}

void follow_pointer(Context& context, const std::function<void(ViewPoint, bool is_press)>& report,
                    const Progress& progress) {
    std::map<int, Pointer> known;  // By tab.
    context.parts().connection.locked([&] {
        // A tab can have been used before the recording.
        for (const auto& tab : context.parts().tab_list.tabs)
            known[tab->number()].presses = tab->target().locked_state().pointer.value_or(Pointer()).presses;
    });
    while (true) {
        std::optional<std::pair<int, Pointer>> news;
        // The answer to each input event wakes this.
        context.parts().connection.wait(progress, [&] {
            for (const auto& tab : context.parts().tab_list.tabs) {
                const auto& now = tab->target().locked_state().pointer;
                if (!now) continue;
                const Pointer& old = known[tab->number()];
                if (now->presses != old.presses || now->at.x != old.at.x || now->at.y != old.at.y)
                    news.emplace(tab->number(), *now);
            }
            return news.has_value();
        });
        progress.check();
        const auto& [tab, pointer] = news.value();
        report(pointer.at, std::exchange(known[tab], pointer).presses != pointer.presses);
    }
}

}  // namespace browser_agent
