#include "vision/video/overlay.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr Colour overlay_white{255, 255, 255};
constexpr Colour ink{17, 24, 39};
constexpr Colour accent{59, 130, 246};
// By Caption::Tone.
constexpr std::array<Colour, 3> label_colours{{{37, 99, 235}, {21, 128, 61}, {161, 98, 7}}};

constexpr double font_size = 22;
constexpr double line_height = 30;
constexpr double padding = 10;
constexpr double label_padding = 11;
constexpr double gap = 13;
constexpr double overlay_margin = 24;
constexpr double widest_caption = 1040;
constexpr int most_caption_lines = 2;

// From its tip.
constexpr std::array<ViewPoint, 7> arrow{
    {{0, 0}, {0, 22}, {5.2, 17.2}, {9, 26}, {12.8, 24.3}, {9.1, 15.8}, {16, 15.8}}};

ViewRect grown(const ViewRect& box, double by) {
    return {box.left - by, box.top - by, box.right + by, box.bottom + by};
}

// A shape is the distance from its edge, negative inside. `softness` is the width over which the edge fades.
template <typename Shape>
void paint(Bitmap& frame, const ViewRect& bounds, const Shape& shape, Colour colour, double opacity,
           double softness = 1) {
    const ViewRect box = grown(bounds, softness);
    const auto within = [](double position, int length) {
        return static_cast<int>(std::clamp<double>(position, 0, length - 1));
    };
    const Size size = frame.size();
    for (int y = within(box.top, size.height); y <= within(box.bottom, size.height); ++y) {
        for (int x = within(box.left, size.width); x <= within(box.right, size.width); ++x) {
            const double coverage = std::clamp(0.5 - shape(ViewPoint{x + 0.5, y + 0.5}) / softness, 0.0, 1.0);
            frame.blend(x, y, colour, coverage * opacity);
        }
    }
}

auto rounded(const ViewRect& box, double radius) {
    return [core = grown(box, -radius), radius](ViewPoint point) {
        const double across = std::max({core.left - point.x, point.x - core.right, 0.0});
        const double down = std::max({core.top - point.y, point.y - core.bottom, 0.0});
        return std::sqrt(across * across + down * down) - radius;
    };
}

double distance_from_arrow(ViewPoint point) {
    double nearest = std::numeric_limits<double>::max();
    bool is_inside = false;
    ViewPoint from = arrow.back();
    for (const ViewPoint to : arrow) {
        const ViewPoint edge{to.x - from.x, to.y - from.y};
        const ViewPoint offset{point.x - from.x, point.y - from.y};
        const double along =
            std::clamp((offset.x * edge.x + offset.y * edge.y) / (edge.x * edge.x + edge.y * edge.y), 0.0, 1.0);
        nearest = std::min(nearest, std::hypot(offset.x - edge.x * along, offset.y - edge.y * along));
        if ((from.y > point.y) != (to.y > point.y) && offset.x < edge.x * offset.y / edge.y) is_inside = !is_inside;
        from = to;
    }
    return is_inside ? -nearest : nearest;
}

void draw_arrow(Bitmap& frame, ViewPoint tip, double scale) {
    const auto shape = [=](double outline, double lowered) {
        return [=](ViewPoint point) {
            return (distance_from_arrow({(point.x - tip.x) / scale, (point.y - tip.y) / scale - lowered}) - outline) *
                   scale;
        };
    };
    const ViewRect bounds = grown({tip.x, tip.y, tip.x + 16 * scale, tip.y + 28 * scale}, 2 * scale);
    paint(frame, bounds, shape(2, 2), ink, 0.3, 5 * scale);
    paint(frame, bounds, shape(1.8, 0), overlay_white, 1);
    paint(frame, bounds, shape(0, 0), ink, 1);
}

void draw_ripple(Bitmap& frame, const Ripple& ripple, double scale) {
    const double left = 1 - ripple.age;
    const double radius = (38 - 28 * left * left) * scale;
    const ViewRect disc = grown({ripple.centre.x, ripple.centre.y, ripple.centre.x, ripple.centre.y}, radius);
    const auto inside = rounded(disc, radius);
    const auto ring = [&](ViewPoint point) { return std::abs(inside(point)) - 1.5 * scale; };
    paint(frame, disc, inside, accent, 0.35 * left);
    paint(frame, grown(disc, 2 * scale), ring, accent, std::min(1.0, 1.5 * left));
}

int whole_pixels(double length) {
    return static_cast<int>(std::lround(length));
}

}  // namespace

Overlay::Overlay(Size size)
    : scale_(std::max(0.6, std::min(size.width / 1280.0, size.height / 720.0))),
      size_(size),
      text_renderer_(TextRenderer::of_system(font_size * scale_, whole_pixels(line_height * scale_))) {}

void Overlay::set_caption(const Caption& caption) {
    if (!text_renderer_) return;
    const int width = whole_pixels(std::min(widest_caption * scale_, size_.width - 2 * overlay_margin * scale_) -
                                   (padding + 2 * label_padding + 2 * gap) * scale_);
    tone_ = caption.tone;
    label_ = text_renderer_->render(caption.label, width, 1);
    text_ = text_renderer_->render(trim(caption.text), width - label_.size.width, most_caption_lines);
}

void Overlay::draw(Bitmap& frame, const PointerPose& pointer) const {
    if (text_.size.width > 0) draw_caption(frame, pointer.at);
    const double scale = std::max(1.0, scale_);
    for (const Ripple& ripple : pointer.ripples) draw_ripple(frame, ripple, scale);
    draw_arrow(frame, pointer.at, scale);
}

void Overlay::draw_caption(Bitmap& frame, ViewPoint pointer) const {
    const double label_width = label_.size.width + 2 * label_padding * scale_;
    const double width = label_width + text_.size.width + (padding + 2 * gap + 4) * scale_;
    const double height = text_.size.height + 2 * padding * scale_;
    const double left = std::round((size_.width - width) / 2);

    // It goes to the top while it would hide what is being pointed at.
    const double usual_top = size_.height - overlay_margin * scale_ - height;
    const bool is_in_the_way = rounded({left, usual_top, left + width, 1.0 * size_.height}, 0)(pointer) < gap * scale_;
    const double top = std::round(is_in_the_way ? overlay_margin * scale_ : usual_top);

    const ViewRect plate{left, top, left + width, top + height};
    const auto plate_shape = rounded(plate, 14 * scale_);
    // The light rim parts it from a dark page.
    paint(frame, grown(plate, 1), [&](ViewPoint point) { return plate_shape(point) - 1; }, overlay_white, 0.35);
    paint(frame, plate, plate_shape, ink, 0.94);

    const double label_top = std::round(top + (height - label_.size.height) / 2);
    const double label_left = left + padding * scale_;
    const ViewRect label{label_left, label_top, label_left + label_width, label_top + label_.size.height};
    paint(frame, label, rounded(label, 8 * scale_), label_colours.at(static_cast<std::size_t>(tone_)), 1);
    label_.draw(frame, whole_pixels(label.left + label_padding * scale_), whole_pixels(label.top));
    text_.draw(frame, whole_pixels(label.right + gap * scale_), whole_pixels(top + padding * scale_));
}

}  // namespace browser_agent
