#include "agent/script/page_picture.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "agent/script/limits.h"
#include "agent/script/locator.h"
#include "base/text.h"
#include "cdp/identity/emulation.h"

namespace browser_agent::code_mode {
namespace {

// The largest surface that Chromium draws in one piece, and a bound on the bitmap's memory.
constexpr int longest_masked_side = 16'384;
constexpr double most_masked_pixels = 32e6;

// In the document's CSS pixels.
struct Region {
    int left = 0;
    int top = 0;
    Size size;

    [[nodiscard]] bool holds(const Region& inner) const {
        return inner.left >= left && inner.top >= top && inner.left + inner.size.width <= left + size.width &&
               inner.top + inner.size.height <= top + size.height;
    }
};

int pixels_at(const Json& object, std::string_view key) {
    return static_cast<int>(std::lround(std::clamp(number_at(object, key), -1e8, 1e8)));
}

struct Layout {
    Region view;
    Region page;
    double zoom = 1;
};

Layout layout_of(Tab& tab, const Progress& progress) {
    const Json metrics = tab.call("Page.getLayoutMetrics", Json::object(), progress);
    const Json& view = member(metrics, "cssVisualViewport");
    const Json& content = member(metrics, "cssContentSize");
    const Size viewport = tab.viewport();
    return {{pixels_at(view, "pageX"), pixels_at(view, "pageY"), viewport},
            {0,
             0,
             {std::max(pixels_at(content, "width"), viewport.width),
              std::max(pixels_at(content, "height"), viewport.height)}},
            zoom_in(metrics)};
}

Region clipped(const Region& page, const Json& clip) {
    const int left = std::max(pixels_at(clip, "x"), 0);
    const int top = std::max(pixels_at(clip, "y"), 0);
    const Size size{std::min(pixels_at(clip, "x") + pixels_at(clip, "width"), page.size.width) - left,
                    std::min(pixels_at(clip, "y") + pixels_at(clip, "height"), page.size.height) - top};
    if (size.width > 0 && size.height > 0) return {left, top, size};
    throw Error(Code::InvalidAction, "clip needs x, y, width and height, within the page's {} by {} pixels.",
                page.size.width, page.size.height);
}

double scale_for(Size size) {
    return std::min(1.0, 1.0 * limits::image_side / std::max(size.width, size.height));
}

// The bitmap shows `size` CSS pixels, in however many of its own.
Picture within_limit(const Bitmap& bitmap, Size size) {
    const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(side * scale_for(size)))); };
    const Size wanted{scaled(size.width), scaled(size.height)};
    return (bitmap.size() == wanted ? bitmap : bitmap.resized(wanted)).encode(PictureFormat::Jpeg);
}

Error cannot_draw() {
    return {Code::PageChanged, "The page cannot be drawn now."};
}

// `region` is in view.
Picture masked_picture(ProgramState& program, const Region& view, const Region& region) {
    const auto picture = program.driver.screenshot(PictureFormat::Png, program.progress);
    if (!picture) throw cannot_draw();
    const Bitmap whole = Bitmap::decode(*picture);
    Bitmap part(region.size);
    for (int y = 0; y < region.size.height; ++y) {
        for (int x = 0; x < region.size.width; ++x) {
            const int from_x = std::clamp(region.left - view.left + x, 0, whole.size().width - 1);
            const int from_y = std::clamp(region.top - view.top + y, 0, whole.size().height - 1);
            part.fill(x, y, {1, 1}, whole.at(from_x, from_y));
        }
    }
    return within_limit(part, region.size);
}

// Masks are found only for what is in view, so the view is made to hold the region for a moment.
Picture masked_picture_beyond_view(ProgramState& program, const std::shared_ptr<Tab>& tab, const Region& view,
                                   const Region& region) {
    const Size enlarged{std::max(view.size.width, region.size.width), std::max(view.size.height, region.size.height)};
    if (std::max(enlarged.width, enlarged.height) > longest_masked_side ||
        1.0 * enlarged.width * enlarged.height > most_masked_pixels) {
        throw Error(Code::InvalidAction,
                    "That is too much of the page to hide secrets in. Take parts of it with clip.");
    }
    const World world = page_world(tab, tab->main_frame(), program.progress);
    const auto show = [&](const Region& shown) {
        tab->resize(shown.size, program.progress);
        world.call("scrollTo", {shown.left, shown.top}, program.progress);
    };
    Picture picture;
    try {
        show({region.left, region.top, enlarged});
        picture = masked_picture(program, layout_of(*tab, program.progress).view, region);
    } catch (const Error&) {
        show(view);
        throw;
    }
    show(view);
    return picture;
}

bool has_nothing_to_hide(const ProgramState& program, const std::shared_ptr<Tab>& tab) {
    if (!program.resources.secrets.redactor().empty()) return false;
    std::size_t harmless = 0;
    for_each_document(tab, program.progress, [&](const World& page) {
        reveal_closed_roots(page, program.progress);
        if (page_world(tab, page.frame(), program.progress).call("showsPrivateValue", {}, program.progress) == false)
            ++harmless;
        return false;
    });
    return harmless == tab->frames().size();
}

// It leaves the page's layout alone, also what depends on the height of the view.
Picture plain_picture(Tab& tab, const Region& region, double zoom, const Progress& progress) {
    const Json clip{{"x", region.left * zoom},
                    {"y", region.top * zoom},
                    {"width", region.size.width * zoom},
                    {"height", region.size.height * zoom},
                    {"scale", scale_for(region.size)}};
    const Json request{{"format", "png"}, {"optimizeForSpeed", true}, {"captureBeyondViewport", true}, {"clip", clip}};
    auto bytes = from_base64(text_at(tab.call("Page.captureScreenshot", request, progress), "data"));
    if (!bytes) throw cannot_draw();
    return within_limit(Bitmap::decode({PictureFormat::Png, region.size, std::move(*bytes)}), region.size);
}

}  // namespace

Picture page_picture(ProgramState& program, bool full_page, const Json& clip) {
    const auto tab = program.driver.context().current(program.progress);
    const Layout layout = layout_of(*tab, program.progress);
    const Region unclipped = full_page ? layout.page : layout.view;
    const Region region = clip.is_null() ? unclipped : clipped(layout.page, clip);
    if (layout.view.holds(region)) return masked_picture(program, layout.view, region);
    if (has_nothing_to_hide(program, tab)) return plain_picture(*tab, region, layout.zoom, program.progress);
    return masked_picture_beyond_view(program, tab, layout.view, region);
}

}  // namespace browser_agent::code_mode
