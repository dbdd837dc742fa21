// The viewport as a picture, in CSS pixels.
#pragma once

#include <optional>

#include "cdp/tab.h"
#include "vision/observation.h"
#include "vision/picture.h"

namespace browser_agent {

// Nothing if the page cannot draw: a dialog is open, or it has frozen or crashed.
[[nodiscard]] std::optional<Picture> capture(Tab& tab, PictureFormat format, const Progress& progress);

// Draws a box around each control in view, with its index.
void draw_indices(Bitmap& bitmap, const Observation& observation);

}  // namespace browser_agent
