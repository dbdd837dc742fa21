// Points and rectangles in CSS pixels, typed by the space that they are measured in.
#pragma once

#include <cstdint>

#include "base/size.h"

namespace browser_agent {

enum class Space : std::uint8_t {
    View,   // The tab's viewport, where input and screenshots are.
    Frame,  // One frame's own viewport, where its scripts measure.
};

template <Space>
struct Point {
    double x = 0;
    double y = 0;
};

template <Space>
struct Rect {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
};

using ViewPoint = Point<Space::View>;
using ViewRect = Rect<Space::View>;
using FramePoint = Point<Space::Frame>;
using FrameRect = Rect<Space::Frame>;

// Whole pixels of the main document, from its top left corner, wherever it is scrolled to.
struct PageRegion {
    int left = 0;
    int top = 0;
    Size size;
};

// Where a frame lies in the view, under any mix of moving, scaling, turning and skewing. The default is the identity.
class FrameTransform {
public:
    FrameTransform() = default;
    // From where the corners of a frame of this size land.
    FrameTransform(ViewPoint top_left, ViewPoint top_right, ViewPoint bottom_left, double width, double height);

    [[nodiscard]] ViewPoint to_view(FramePoint point) const;
    [[nodiscard]] FramePoint to_frame(ViewPoint point) const;
    // Rectangles map to the bounds of their corners.
    [[nodiscard]] ViewRect to_view(const FrameRect& rect) const;
    [[nodiscard]] FrameRect to_frame(const ViewRect& rect) const;

private:
    ViewPoint origin_;
    ViewPoint x_axis_{1, 0};
    ViewPoint y_axis_{0, 1};
};

}  // namespace browser_agent
