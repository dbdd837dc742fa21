// A picture of the view, of the whole page or of a part of it, with secrets and protected values painted over.
#pragma once

#include "agent/script/call.h"
#include "vision/picture.h"

namespace browser_agent::code_mode {

// Of the current tab, as a JPEG. `clip` is null or {x, y, width, height} in the document's CSS pixels.
[[nodiscard]] Picture page_picture(ProgramState& program, bool full_page, const Json& clip);

}  // namespace browser_agent::code_mode
