// Keeps secrets out of what is seen of a page: out of its text as that comes in, and out of its pictures.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cdp/geometry.h"
#include "cdp/page.h"
#include "cdp/world.h"
#include "credentials/redaction/redactor.h"
#include "vision/picture.h"

namespace browser_agent {

// Null if there is nothing to redact.
[[nodiscard]] TextFilter page_text_filter(const Redactor& redactor);

using Masks = std::vector<ViewRect>;

// Where the tab shows a secret or a private field's value. A frame that cannot tell is masked whole; nothing if the
// page itself cannot.
[[nodiscard]] std::optional<Masks> find_masks(const std::shared_ptr<Page>& tab, const Redactor& redactor,
                                              const Progress& progress);

enum class Reach : std::uint8_t { View, WholePage };

// The one test for whether a picture needs masks: there is a secret, or a field within reach shows a private value. In
// the view, so does a field that would once it is filled. It is far cheaper than finding them. Throws if the page
// cannot answer.
[[nodiscard]] bool needs_masks(const std::shared_ptr<Page>& tab, const Redactor& redactor, const Progress& progress,
                               Reach reach = Reach::View);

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
    MaskWatch(const std::shared_ptr<Page>& tab, const Redactor& redactor, const Progress& progress);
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
