#include "vision/capture/screenshot.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "vision/capture/annotations.h"
#include "vision/page_script.h"

namespace browser_agent {
namespace {

// The largest surface that Chromium draws in one piece, and a bound on the bitmap's memory.
constexpr int longest_masked_side = 16'384;
constexpr double most_masked_pixels = 32e6;

std::optional<Picture> capture(Page& tab, PictureFormat format, const Progress& progress) {
    CaptureRequest request;
    if (format == PictureFormat::Jpeg) request.jpeg_quality = jpeg_quality;
    // A navigation that commits during the capture fails it, and the next document will do.
    for (int attempt = 0; attempt < 2 && tab.can_answer(); ++attempt) {
        try {
            Picture picture{format, tab.viewport(), tab.capture_unmasked(request, progress)};
            // It comes in device pixels, and points and masks are in CSS pixels.
            return tab.scale() == 1 ? picture : Bitmap::decode(picture).resized(tab.viewport()).encode(format);
        } catch (const Error& error) {
            if (error.ends_run()) throw;
            if (error.code() == Code::Timeout) break;
        }
    }
    return std::nullopt;
}

bool holds(const PageRegion& outer, const PageRegion& inner) {
    return inner.left >= outer.left && inner.top >= outer.top &&
           inner.left + inner.size.width <= outer.left + outer.size.width &&
           inner.top + inner.size.height <= outer.top + outer.size.height;
}

PageRegion clipped(const PageRegion& clip, Size page) {
    const int left = std::max(clip.left, 0);
    const int top = std::max(clip.top, 0);
    const Size size{std::min(clip.left + clip.size.width, page.width) - left,
                    std::min(clip.top + clip.size.height, page.height) - top};
    if (size.width > 0 && size.height > 0) return {left, top, size};
    throw Error(Code::InvalidAction, "clip needs x, y, width and height, within the page's {} by {} pixels.",
                page.width, page.height);
}

Bitmap cropped(const std::optional<Picture>& picture, const PageRegion& view, const PageRegion& region) {
    if (!picture) throw Error(Code::PageChanged, "The page cannot be drawn now.");
    const Bitmap whole = Bitmap::decode(*picture);
    Bitmap part(region.size);
    for (int y = 0; y < region.size.height; ++y) {
        for (int x = 0; x < region.size.width; ++x) {
            const int from_x = std::clamp(region.left - view.left + x, 0, whole.size().width - 1);
            const int from_y = std::clamp(region.top - view.top + y, 0, whole.size().height - 1);
            part.fill(x, y, {1, 1}, whole.at(from_x, from_y));
        }
    }
    return part;
}

// Masks are found only for what is in view, so the view is made to hold the region while `take` runs.
Bitmap with_region_in_view(const std::shared_ptr<Page>& tab, const PageRegion& view, const PageRegion& region,
                           const std::function<Bitmap(const PageRegion& view)>& take, const Progress& progress) {
    const Size enlarged{std::max(view.size.width, region.size.width), std::max(view.size.height, region.size.height)};
    if (std::max(enlarged.width, enlarged.height) > longest_masked_side ||
        1.0 * enlarged.width * enlarged.height > most_masked_pixels) {
        throw Error(Code::InvalidAction,
                    "That is too much of the page to hide secrets in. Take parts of it with clip.");
    }
    const World world = page_world(tab, tab->main_frame(), progress);
    const auto show = [&](const PageRegion& shown) {
        tab->resize(shown.size, progress);
        world.call("scrollTo", {shown.left, shown.top}, progress);
    };
    std::optional<Bitmap> bitmap;
    try {
        show({region.left, region.top, enlarged});
        bitmap = take(tab->layout(progress).view);
    } catch (const Error&) {
        show(view);
        throw;
    }
    show(view);
    return std::move(*bitmap);
}

}  // namespace

std::optional<Picture> masked_screenshot(const std::shared_ptr<Page>& tab, const Observation& shown,
                                         const Redactor& redactor, PictureFormat format, Indices indices,
                                         const Progress& progress) {
    // The page can move during the capture, so what is hidden is found both before and after it.
    const auto before = find_masks(tab, redactor, progress);
    auto taken = before ? capture(*tab, format, progress) : std::nullopt;
    const auto after = taken ? find_masks(tab, redactor, progress) : std::nullopt;
    if (!after) return std::nullopt;
    if (before->empty() && after->empty() && indices == Indices::None) return taken;

    Bitmap bitmap = Bitmap::decode(*taken);
    paint_masks(bitmap, *before);
    paint_masks(bitmap, *after);
    if (indices == Indices::Drawn) draw_indices(bitmap, shown);
    return bitmap.encode(format);
}

Picture masked_region(const std::shared_ptr<Page>& tab, const Observation& shown, const Redactor& redactor,
                      const RegionRequest& request, Indices indices, const Progress& progress) {
    const PageLayout layout = tab->layout(progress);
    const PageRegion unclipped = request.whole_page ? layout.whole : layout.view;
    const PageRegion region = request.clip ? clipped(*request.clip, layout.whole.size) : unclipped;
    const double scale = std::min(1.0, 1.0 * request.longest_side / std::max(region.size.width, region.size.height));
    const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
    const auto finished = [size = Size{scaled(region.size.width), scaled(region.size.height)}](const Bitmap& bitmap) {
        return (bitmap.size() == size ? bitmap : bitmap.resized(size)).encode(PictureFormat::Jpeg);
    };
    const auto from_view = [&](const PageRegion& view) {
        return cropped(masked_screenshot(tab, shown, redactor, PictureFormat::Png, indices, progress), view, region);
    };
    if (holds(layout.view, region)) return finished(from_view(layout.view));
    if (!needs_masks(tab, redactor, progress, Reach::WholePage)) {
        // This leaves the page's layout alone, also what depends on the height of the view.
        std::string bytes = tab->capture_unmasked({.region = region, .region_scale = scale}, progress);
        // As with masks, the page is asked both before and after.
        if (!needs_masks(tab, redactor, progress, Reach::WholePage))
            return finished(Bitmap::decode({PictureFormat::Png, region.size, std::move(bytes)}));
    }
    return finished(with_region_in_view(tab, layout.view, region, from_view, progress));
}

std::optional<Shot> watched_screenshot(const std::shared_ptr<Page>& tab, const Redactor& redactor,
                                       const Progress& progress) {
    const MaskWatch watch(tab, redactor, progress);
    auto picture = capture(*tab, PictureFormat::Jpeg, progress);
    if (!watch.end(progress) || !picture) return std::nullopt;
    return Shot{std::move(*picture), watch.masks()};
}

}  // namespace browser_agent
