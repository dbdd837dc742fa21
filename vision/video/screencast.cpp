#include "vision/video/screencast.h"

#include <tuple>
#include <utility>

#include "base/cleanup.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr int quality = 90;

}  // namespace

Screencast::Screencast(Context& context)
    : context_(context),
      subscription_(context.connection().listen([this](const BrowserEvent& event) { apply(event); })) {}

std::optional<CastFrame> Screencast::next_change(const Progress& progress) {
    asked_at_ = Clock::now();
    const auto tab = context_.with_state([&](const ContextState& state) { return filmed_ = state.current; });
    if (!tab) return std::nullopt;
    {
        const Cleanup stopper = on_release([&] {
            context_.connection().locked([&] { filmed_.reset(); });
            tab->send("Page.stopScreencast");
        });
        wait_for_change(tab, progress);
    }
    // With no tab being filmed, the listener leaves the members alone.
    auto bytes = std::exchange(has_changed_, false) ? from_base64(newest_) : std::nullopt;
    if (!bytes) return std::nullopt;
    return CastFrame{tab, document_, {PictureFormat::Jpeg, tab->viewport(), std::move(*bytes)}};
}

void Screencast::forget_last() {
    newest_.clear();
}

void Screencast::wait_for_change(const std::shared_ptr<Tab>& tab, const Progress& progress) {
    const Size size = tab->viewport();
    const Reply started =
        tab->send("Page.startScreencast",
                  {{"format", "jpeg"}, {"quality", quality}, {"maxWidth", size.width}, {"maxHeight", size.height}});
    const auto is_over = [&] { return has_changed_ || context_.locked_state().current != tab; };
    context_.connection().wait(progress, [&] { return started.arrived() || is_over(); });
    try {
        if (started.arrived()) std::ignore = started.take();
    } catch (const Error&) {
        return;  // The tab is between two processes, or has none.
    }
    context_.connection().wait(progress, is_over);
}

void Screencast::apply(const BrowserEvent& event) {
    if (!filmed_ || event.method != "Page.screencastFrame" || event.session != filmed_->identity().session) return;
    filmed_->send("Page.screencastFrameAck", {{"sessionId", member(event.params, "sessionId")}});
    if (const auto asked_at = std::exchange(asked_at_, std::nullopt))
        latency_before_ = std::exchange(latency_, elapsed_since(*asked_at));
    std::string data = text_at(event.params, "data");
    if (data == newest_) return;
    newest_ = std::move(data);
    document_ = filmed_->locked_state().frames.main().document;
    has_changed_ = true;
}

}  // namespace browser_agent
