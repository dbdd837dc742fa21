#include "cdp/geometry.h"

#include <algorithm>
#include <array>

namespace browser_agent {
namespace {

template <Space To, Space From, typename Map>
Rect<To> bounds_of_corners(const Rect<From>& rect, Map map) {
    const std::array<Point<To>, 4> corners{map({rect.left, rect.top}), map({rect.right, rect.top}),
                                           map({rect.left, rect.bottom}), map({rect.right, rect.bottom})};
    const auto [left, right] = std::ranges::minmax(corners, {}, &Point<To>::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point<To>::y);
    return {left.x, top.y, right.x, bottom.y};
}

ViewPoint unit_step(ViewPoint from, ViewPoint to, double length) {
    length = std::max(length, 1.0);
    return {(to.x - from.x) / length, (to.y - from.y) / length};
}

}  // namespace

FrameTransform::FrameTransform(ViewPoint top_left, ViewPoint top_right, ViewPoint bottom_left, double width,
                               double height)
    : origin_(top_left),
      x_axis_(unit_step(top_left, top_right, width)),
      y_axis_(unit_step(top_left, bottom_left, height)) {}

ViewPoint FrameTransform::to_view(FramePoint point) const {
    return {origin_.x + point.x * x_axis_.x + point.y * y_axis_.x,
            origin_.y + point.x * x_axis_.y + point.y * y_axis_.y};
}

FramePoint FrameTransform::to_frame(ViewPoint point) const {
    const double determinant = x_axis_.x * y_axis_.y - y_axis_.x * x_axis_.y;
    if (determinant == 0) return {-1, -1};  // A flattened frame holds no point.
    const double x = point.x - origin_.x;
    const double y = point.y - origin_.y;
    return {(x * y_axis_.y - y * y_axis_.x) / determinant, (y * x_axis_.x - x * x_axis_.y) / determinant};
}

ViewRect FrameTransform::to_view(const FrameRect& rect) const {
    return bounds_of_corners<Space::View>(rect, [this](FramePoint corner) { return to_view(corner); });
}

FrameRect FrameTransform::to_frame(const ViewRect& rect) const {
    return bounds_of_corners<Space::Frame>(rect, [this](ViewPoint corner) { return to_frame(corner); });
}

}  // namespace browser_agent
