// The viewport as a picture, in CSS pixels.
#pragma once

#include <memory>
#include <optional>

#include "cdp/tab.h"
#include "credentials/redactor.h"
#include "vision/observation.h"
#include "vision/picture.h"

namespace browser_agent {

// Nothing if the page cannot draw: a dialog is open, or it has frozen or crashed.
[[nodiscard]] std::optional<Picture> capture(Tab& tab, PictureFormat format, const Progress& progress);

// Draws a box around each control in view, with its index.
void draw_indices(Bitmap& bitmap, const Observation& observation);

// The part of a screenshot around a spot, magnified to the same size. Its rulers count in `points`, which are the
// reader's coordinates for the viewport's far corner, as `x` and `y` do.
[[nodiscard]] Picture close_up(const Picture& view, double x, double y, Size points, PictureFormat format);

enum class Indices : std::uint8_t { None, Drawn };

// A capture with secrets and private values painted over. Also nothing if it cannot be told where they are.
// `shown` has the indices.
[[nodiscard]] std::optional<Picture> masked_screenshot(const std::shared_ptr<Tab>& tab, const Observation& shown,
                                                       const Redactor& redactor, PictureFormat format, Indices indices,
                                                       const Progress& progress);

}  // namespace browser_agent
