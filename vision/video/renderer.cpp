#include "vision/video/renderer.h"

#include <algorithm>
#include <utility>

#include "vision/capture/masks.h"

namespace browser_agent {
namespace {

constexpr Duration frame_length = 40ms;
// A still picture is repeated this often, so that a file whose writer was killed has its length.
constexpr Duration longest_still = 1s;
// Up to this far behind, no frame is left out.
constexpr Duration tolerated_lag = 3s;

bool differ(const PointerPose& before, const PointerPose& now) {
    return before.at.x != now.at.x || before.at.y != now.at.y || !before.ripples.empty() || !now.ripples.empty();
}

Bitmap developed(const Shot& shot, Size size) {
    Bitmap page = Bitmap::decode(shot.picture);
    if (page.size() != size) page = page.resized(size);
    paint_masks(page, shot.masks);
    return page;
}

}  // namespace

Renderer::Renderer(Footage& footage, WebmFile& file, Size size, bool is_plain, const Log& log)
    : footage_(footage), file_(file), encoder_(size), page_(size), frame_({}) {
    page_.fill(0, 0, size, {255, 255, 255});
    if (!is_plain && !overlay_.emplace(size).has_captions())
        log.warn("Found no font, so the video has no captions. Install one (Debian: apt install fonts-liberation).");
}

bool Renderer::render_before(Duration position) {
    if (next_ >= position) return false;
    render(next_, false);
    next_ += std::clamp((position - next_ - tolerated_lag) / 4, frame_length, longest_still);
    return true;
}

void Renderer::finish_at(Duration position) {
    while (render_before(position)) {
    }
    render(std::max(position, written_.value_or(0ms) + 1ms), true);
    file_.finish();
}

void Renderer::render(Duration position, bool is_needed) {
    Moment moment = footage_.advance_to(position);
    const bool overlay_changed = overlay_ && (moment.caption || differ(pointer_, moment.pointer));
    const bool is_due = !written_ || position - *written_ >= longest_still;
    if (!is_needed && !is_due && !moment.shot && !overlay_changed) return;

    if (moment.shot) page_ = developed(*moment.shot, page_.size());
    if (overlay_) {
        if (moment.caption) overlay_->set_caption(*moment.caption);
        pointer_ = std::move(moment.pointer);
        frame_ = page_;
        overlay_->draw(frame_, pointer_);
    }
    file_.add(encoder_.encode(overlay_ ? frame_ : page_, position, frame_length));
    written_ = position;
}

}  // namespace browser_agent
