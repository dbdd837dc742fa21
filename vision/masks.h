// Keeps secrets out of what is seen of a page: out of its text as that comes in, and out of its pictures.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cdp/geometry.h"
#include "cdp/tab.h"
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

void paint_masks(Bitmap& bitmap, const Masks& masks);

}  // namespace browser_agent
