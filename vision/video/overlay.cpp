#include "vision/video/overlay.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr Colour white{255, 255, 255};
constexpr Colour ink{17, 24, 39};
constexpr Colour accent{59, 130, 246};
// By Caption::Tone.
constexpr std::array<Colour, 3> label_colours{{{37, 99, 235}, {21, 128, 61}, {161, 98, 7}}};

constexpr double font_size = 22;
constexpr double line_height = 30;
constexpr double padding = 10;
constexpr double label_padding = 11;
constexpr double gap = 13;
constexpr double margin = 24;
constexpr double widest_caption = 1040;
constexpr std::size_t most_caption_lines = 2;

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
    paint(frame, bounds, shape(1.8, 0), white, 1);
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

// The longest start of the text that fits, and at least a character.
std::string_view fitting(std::string_view text, const Typeface& typeface, double width) {
    std::size_t length = 0;
    for (const auto character : characters(text)) {
        width -= typeface.width_of(character);
        if (width < 0 && length > 0) break;
        length += character.size();
    }
    return text.substr(0, length);
}

}  // namespace

std::vector<std::string> wrapped(std::string_view text, const Typeface& typeface, double width,
                                 std::size_t most_lines) {
    std::vector<std::string> lines;
    for (text = trim(text); !text.empty() && lines.size() < most_lines;) {
        std::string_view line = fitting(text, typeface, width);
        const bool is_cut_short = line != text && lines.size() + 1 == most_lines;
        if (is_cut_short) line = fitting(text, typeface, width - typeface.width_of("…"));
        if (const auto space = text.rfind(' ', line.size()); line != text && space != std::string_view::npos)
            line = text.substr(0, space);
        lines.push_back(std::string(line) + (is_cut_short ? "…" : ""));
        text = trim(text.substr(line.size()));
    }
    return lines;
}

Overlay::Overlay(Size size)
    : scale_(std::max(0.6, std::min(size.width / 1280.0, size.height / 720.0))),
      size_(size),
      typeface_(Typeface::of_system(static_cast<int>(std::lround(font_size * scale_)))) {}

void Overlay::set_caption(Caption caption) {
    if (!typeface_) return;
    caption_ = std::move(caption);
    const double room = std::min(widest_caption * scale_, size_.width - 2 * margin * scale_) -
                        (padding + 2 * label_padding + 2 * gap) * scale_ - typeface_->width_of(caption_.label);
    lines_ = wrapped(caption_.text, *typeface_, room, most_caption_lines);
}

void Overlay::draw(Bitmap& frame, const PointerPose& pointer) const {
    if (typeface_ && !lines_.empty()) draw_caption(frame, *typeface_, pointer.at);
    const double scale = std::max(1.0, scale_);
    for (const Ripple& ripple : pointer.ripples) draw_ripple(frame, ripple, scale);
    draw_arrow(frame, pointer.at, scale);
}

void Overlay::draw_caption(Bitmap& frame, const Typeface& typeface, ViewPoint pointer) const {
    double text_width = 0;
    for (const std::string& line : lines_) text_width = std::max(text_width, typeface.width_of(line));
    const double label_width = typeface.width_of(caption_.label) + 2 * label_padding * scale_;
    const double width = label_width + text_width + (padding + 2 * gap + 4) * scale_;
    const double height = (static_cast<double>(lines_.size()) * line_height + 2 * padding) * scale_;
    const double left = std::round((size_.width - width) / 2);

    // It goes to the top while it would hide what is being pointed at.
    const double usual_top = size_.height - margin * scale_ - height;
    const bool is_in_the_way = rounded({left, usual_top, left + width, 1.0 * size_.height}, 0)(pointer) < gap * scale_;
    const double top = std::round(is_in_the_way ? margin * scale_ : usual_top);

    const ViewRect plate{left, top, left + width, top + height};
    const auto plate_shape = rounded(plate, 14 * scale_);
    // The light rim parts it from a dark page.
    paint(frame, grown(plate, 1), [&](ViewPoint point) { return plate_shape(point) - 1; }, white, 0.35);
    paint(frame, plate, plate_shape, ink, 0.94);

    const auto write = [&](std::string_view text, double x, double line_top) {
        const double baseline = line_top + (line_height / 2 + font_size * 0.34) * scale_;
        typeface.draw(frame, text, x, static_cast<int>(std::lround(baseline)), white);
    };
    const double label_top = std::round(top + (height - line_height * scale_) / 2);
    const double label_left = left + padding * scale_;
    const ViewRect label{label_left, label_top, label_left + label_width, label_top + line_height * scale_};
    paint(frame, label, rounded(label, 8 * scale_), label_colours.at(static_cast<std::size_t>(caption_.tone)), 1);
    write(caption_.label, label.left + label_padding * scale_, label.top);
    double line_top = top + padding * scale_;
    for (const std::string& line : lines_) {
        write(line, label.right + gap * scale_, line_top);
        line_top += line_height * scale_;
    }
}

}  // namespace browser_agent
