// Shortcuts on a Mac. They are written with Control everywhere, so that one prompt and one flow suit every browser.
#pragma once

#include <string>

#include "cdp/input/keys.h"

namespace browser_agent {

// The keys that do the same there: Command in place of Control, but for the few that a Mac spells otherwise.
[[nodiscard]] Chord on_mac(Chord chord);

// The editing command that the keys stand for, in either spelling. Empty if there is none.
// A Mac's menus and text system turn keys into these, and key events from the protocol pass through neither.
[[nodiscard]] std::string editing_command(const Chord& chord);

}  // namespace browser_agent
