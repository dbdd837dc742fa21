// What is drawn on a screenshot to help a model point: indices, and a close-up with rulers.
#pragma once

#include "vision/observation/observation.h"
#include "vision/picture.h"

namespace browser_agent {

// Draws a box around each control in view, with its index.
void draw_indices(Bitmap& bitmap, const Observation& observation);

// The part of a screenshot around a spot, magnified to the same size. Its rulers count in `points`, which are the
// reader's coordinates for the viewport's far corner, as `x` and `y` do.
[[nodiscard]] Picture close_up(const Picture& view, double x, double y, Size points, PictureFormat format);

}  // namespace browser_agent
