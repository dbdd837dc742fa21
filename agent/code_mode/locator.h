// From a locator's steps to what they find, across the frames that they name. vision/page/locate/ does the rest.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "agent/code_mode/call.h"
#include "vision/element.h"

namespace browser_agent::code_mode {

// Calls a function of vision/page/main.js in the tab's main frame. Nothing while the page is changing documents.
[[nodiscard]] Attempt ask_main_frame(Call& call, std::string_view function);

enum class Take : std::uint8_t {
    Count,
    Each,
    One,
    OneVisible,  // Of several, the only one that is visible will do.
};

struct Found {
    int count = 0;
    Json value;                  // Of the reading; a list of them for Take::Each.
    std::optional<Frame> frame;  // Nothing if a frame on the way is not there.
};

// Asks about the elements of the call's locator; `reading` is one of readings.js. Nothing while the page is
// changing documents. Throws NotUnique, ProtectedControl, ResourceLimit, and InvalidAction for a bad selector.
[[nodiscard]] std::optional<Found> find(Call& call, Take take, std::string_view reading = "");

// The same for one element that is waited for. Throws NotFound when the time is up.
[[nodiscard]] std::optional<Found> find_one(Call& call, Take take, std::string_view reading);
[[nodiscard]] std::optional<Element> find_element(Call& call, Take take);

}  // namespace browser_agent::code_mode
