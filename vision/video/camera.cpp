#include "vision/video/camera.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "vision/capture/masks.h"
#include "vision/capture/screenshot.h"

namespace browser_agent {
namespace {

// A picture costs the browser about 25 ms of processor time.
constexpr Duration shortest_rest = 100ms;
constexpr Duration longest_rest = 1s;
// Less than any timeout of a Page, so that it is never the camera that stops a slow page's script or its loading.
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
    const auto tab = subject_.context.current_if_any();
    return tab ? unless_page_fails([&] { return masked_shot(tab, progress.within(shot_limit)); }) : std::nullopt;
}

std::optional<Shot> Camera::shot_for(CastFrame frame, const Progress& progress) {
    const bool has_something_to_hide = needs_masks(frame.tab, subject_.redactor, progress);
    if (!has_something_to_hide && !had_something_to_hide_) {
        if (frame.tab->main_frame().document != frame.document) return std::nullopt;
        return Shot{{PictureFormat::Jpeg, frame.size, std::move(frame.jpeg)}};
    }
    // The frame can be older than the answer, so it is trusted again only after a screenshot of the harmless page.
    had_something_to_hide_ = true;
    auto shot = masked_shot(frame.tab, progress);
    if (shot) had_something_to_hide_ = has_something_to_hide;
    return shot;
}

std::optional<Shot> Camera::masked_shot(const std::shared_ptr<Page>& tab, const Progress& progress) const {
    // Half a secret matches nothing, so a page that echoes it as it is typed would show it.
    const int typing = subject_.secret_typing;
    if (typing % 2 == 1) return std::nullopt;
    auto shot = watched_screenshot(tab, subject_.redactor, progress);
    if (subject_.secret_typing != typing) shot.reset();
    return shot;
}

}  // namespace browser_agent
