#include "vision/video/camera.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "vision/masks.h"
#include "vision/screenshot.h"

namespace browser_agent {
namespace {

// A picture costs the browser about 25 ms of processor time.
constexpr Duration shortest_rest = 100ms;
constexpr Duration longest_rest = 1s;
// Less than any patience of Tab::await, so that it is never the camera that stops a slow page's script or its loading.
constexpr Duration shot_limit = 1900ms;

std::optional<Shot> unless_page_fails(const std::function<std::optional<Shot>()>& attempt) {
    try {
        return attempt();
    } catch (const Error& error) {
        if (error.ends_run()) throw;
        return std::nullopt;
    }
}

}  // namespace

void Camera::film(const std::function<void(Shot)>& deliver, const Progress& progress) {
    while (true) {
        auto frame = screencast_.next_change(progress);
        const auto start = Clock::now();
        auto shot = unless_page_fails(
            [&] { return frame ? shot_for(std::move(*frame), progress.within(shot_limit)) : std::nullopt; });
        if (shot) {
            deliver(std::move(*shot));
        } else {
            screencast_.forget_last();
        }
        // On a slow machine or a heavy page, the video gets fewer pictures and the run keeps its pace.
        progress.pause(std::clamp(3 * screencast_.latency() + elapsed_since(start), shortest_rest, longest_rest));
    }
}

std::optional<Shot> Camera::still(const Progress& progress) const {
    const auto tab = subject_.context.with_state([](const ContextState& state) { return state.current; });
    return tab ? unless_page_fails([&] { return masked_shot(tab, progress.within(shot_limit)); }) : std::nullopt;
}

std::optional<Shot> Camera::shot_for(CastFrame frame, const Progress& progress) {
    const bool has_something_to_hide = needs_masks(frame.tab, subject_.redactor, progress);
    if (!has_something_to_hide && !had_something_to_hide_) {
        if (frame.tab->main_frame().document != frame.document) return std::nullopt;
        return Shot{std::move(frame.picture)};
    }
    // The frame can be older than the answer, so it is trusted again only after a screenshot of the harmless page.
    had_something_to_hide_ = true;
    auto shot = masked_shot(frame.tab, progress);
    if (shot) had_something_to_hide_ = has_something_to_hide;
    return shot;
}

std::optional<Shot> Camera::masked_shot(const std::shared_ptr<Tab>& tab, const Progress& progress) const {
    // Half a secret matches nothing, so a page that echoes it as it is typed would show it.
    const int typing = subject_.secret_typing;
    if (typing % 2 == 1) return std::nullopt;
    const MaskWatch watch(tab, subject_.redactor, progress);
    auto picture = capture(*tab, PictureFormat::Jpeg, progress);
    if (!watch.end(progress) || !picture || subject_.secret_typing != typing) return std::nullopt;
    return Shot{std::move(*picture), watch.masks()};
}

void follow_pointer(Context& context, const std::function<void(ViewPoint, bool is_press)>& report,
                    const Progress& progress) {
    std::map<int, Pointer> known;  // By tab.
    context.with_state([&](const ContextState& state) {
        // A tab can have been used before the recording.
        for (const auto& tab : state.tabs)
            known[tab->identity().number].presses = tab->locked_state().pointer.value_or(Pointer()).presses;
    });
    while (true) {
        std::optional<std::pair<int, Pointer>> news;
        // The answer to each input event wakes this.
        context.connection().wait(progress, [&] {
            for (const auto& tab : context.locked_state().tabs) {
                const auto& now = tab->locked_state().pointer;
                if (!now) continue;
                const Pointer& old = known[tab->identity().number];
                if (now->presses != old.presses || now->at.x != old.at.x || now->at.y != old.at.y)
                    news.emplace(tab->identity().number, *now);
            }
            return news.has_value();
        });
        progress.check();
        const auto& [tab, pointer] = news.value();
        report(pointer.at, std::exchange(known[tab], pointer).presses != pointer.presses);
    }
}

}  // namespace browser_agent
