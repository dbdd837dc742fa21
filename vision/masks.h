// Keeps secrets out of what is seen of a page: out of its text as that comes in, and out of its pictures.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cdp/geometry.h"
#include "cdp/tab.h"
#include "cdp/world.h"
#include "credentials/redactor.h"
#include "vision/observation.h"
#include "vision/picture.h"

namespace browser_agent {

// Null if there is nothing to redact.
[[nodiscard]] TextFilter page_text_filter(const Redactor& redactor);

using Masks = std::vector<ViewRect>;

// Whether a field in view draws a one-time code, card details or a revealed password.
[[nodiscard]] bool shows_private_value(const Observation& observation);

// Where the tab shows a secret or a private field's value. A frame that cannot tell is masked whole; nothing if the
// page itself cannot.
[[nodiscard]] std::optional<Masks> find_masks(const std::shared_ptr<Tab>& tab, const Redactor& redactor,
                                              const Progress& progress);

// Whether the page has a field that shows a private value, or would once it is filled. Of its frames, only those that
// have been read are asked. Throws if the page cannot answer.
[[nodiscard]] bool has_private_field(const std::shared_ptr<Tab>& tab, const Progress& progress);

struct WatchedDocument {
    World world;
    FrameRect visible;
    int search = 0;
};

// Masks for a picture of a page that may be moving. From when they are found, each document checks every frame it
// draws.
class MaskWatch {
public:
    // Both throw if a document that is watched cannot answer.
    MaskWatch(const std::shared_ptr<Tab>& tab, const Redactor& redactor, const Progress& progress);
    // Whether the masks covered all that had to be covered, in all that was drawn meanwhile.
    [[nodiscard]] bool end(const Progress& progress) const;

    [[nodiscard]] const Masks& masks() const { return masks_; }

private:
    const Redactor& redactor_;
    Masks masks_;
    std::vector<WatchedDocument> documents_;
};

void paint_masks(Bitmap& bitmap, const Masks& masks);

}  // namespace browser_agent
