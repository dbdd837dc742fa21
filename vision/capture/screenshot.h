// Every screenshot of a page is taken here, in CSS pixels, and none leaves without its masks. `needs_masks` is the one
// test of whether there are any.
#pragma once

#include <memory>
#include <optional>

#include "cdp/page.h"
#include "credentials/redaction/redactor.h"
#include "vision/capture/masks.h"
#include "vision/observation/observation.h"
#include "vision/picture.h"

namespace browser_agent {

enum class Indices : std::uint8_t { None, Drawn };

// The view, with secrets and private values painted over. Nothing if it cannot be told where they are, or if the page
// cannot draw: a dialog is open, or it has frozen or crashed. `shown` has the indices.
[[nodiscard]] std::optional<Picture> masked_screenshot(const std::shared_ptr<Page>& tab, const Observation& shown,
                                                       const Redactor& redactor, PictureFormat format, Indices indices,
                                                       const Progress& progress);

struct RegionRequest {
    bool whole_page = false;         // Else the view.
    std::optional<PageRegion> clip;  // In place of either.
    int longest_side = 0;            // A larger picture is scaled down.
};

// The same for any part of the page, as a JPEG. Throws PageChanged in place of giving nothing, and InvalidAction if
// the part lies outside the page or is too large to mask.
[[nodiscard]] Picture masked_region(const std::shared_ptr<Page>& tab, const Observation& shown,
                                    const Redactor& redactor, const RegionRequest& request, Indices indices,
                                    const Progress& progress);

struct Shot {
    Picture picture;
    Masks masks;  // Still to be painted.
};

// For a page that may be moving: the view as a JPEG, and masks that held for all that was drawn meanwhile, or else
// nothing. Throws if the page cannot answer.
[[nodiscard]] std::optional<Shot> watched_screenshot(const std::shared_ptr<Page>& tab, const Redactor& redactor,
                                                     const Progress& progress);

}  // namespace browser_agent
