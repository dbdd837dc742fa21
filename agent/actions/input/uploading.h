// Gets files to a page: through a file input, the chooser that a button opens, or a drop.
#pragma once

#include <cstdint>

#include "agent/actions/action_scope.h"
#include "agent/actions/uploads.h"

namespace browser_agent {

// DroppedOnPage: only the page as a whole cancelled the drop, as it may do just to keep the browser from leaving.
enum class UploadRoute : std::uint8_t { Chosen, Dropped, DroppedOnPage };

// Throws InvalidAction if the target takes another number or kind of files, and NotActionable if it takes none or if
// the browser cannot read them.
UploadRoute deliver_files(ActionScope& scope, const Target& target, const Upload& upload);

// After a click that has settled. Without hooks, a script's first file picker can only be cancelled. This clicks again,
// as a person who had cancelled it would, unless the first click sent something.
bool click_again_for_picker(ActionScope& scope, const Target& target, const Click& click = {});

}  // namespace browser_agent
