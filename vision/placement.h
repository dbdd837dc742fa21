// Where a document lies in the view, and which of its points a click would really get to.
#pragma once

#include <string>
#include <vector>

#include "cdp/geometry.h"
#include "vision/element.h"

namespace browser_agent {

class Placement {
public:
    // Measures every frame from the main one down to this document's.
    Placement(const World& world, const Progress& progress);

    [[nodiscard]] const FrameTransform& transform() const { return transform_; }

    // For each point, what an enclosing document has on top of it, or null if nothing.
    [[nodiscard]] std::vector<Json> obstacles(const std::vector<ViewPoint>& points, const Progress& progress) const;

    // The iframe elements around the document, the outermost first.
    struct Owner {
        Element element;
        FrameTransform transform;  // Of the document that the element is in.
    };
    [[nodiscard]] const std::vector<Owner>& owners() const { return owners_; }

private:
    FrameTransform transform_;
    std::vector<Owner> owners_;
};

// From the page script's [x, y] pairs, rounded to whole pixels.
[[nodiscard]] std::vector<ViewPoint> view_points(const Json& pairs, const FrameTransform& transform);
// And the other way.
[[nodiscard]] Json frame_pairs(const std::vector<ViewPoint>& points, const FrameTransform& transform);
[[nodiscard]] FrameRect frame_rect(const Json& box);

// The innermost element at a point, in whichever frame, with its role and name.
struct Hit {
    Element element;
    Json described;
};
[[nodiscard]] std::optional<Hit> hit_at(const std::shared_ptr<Page>& tab, ViewPoint point, const Progress& progress);

}  // namespace browser_agent
