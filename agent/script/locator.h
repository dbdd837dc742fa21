// From a locator's steps to what they find, across the frames that they name. page/query.js does the rest.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "agent/script/call.h"
#include "vision/element.h"

namespace browser_agent::code_mode {

// page/main.js, which is loaded into a document when this is first asked for.
[[nodiscard]] World locator_world(const std::shared_ptr<Tab>& tab, const Frame& frame, const Progress& progress);
// Calls a function of page/controls.js. Throws StaleElement.
Json work_on(const Element& element, std::string_view function, const Json& argument, const Progress& progress);

// Calls a function of page/main.js in the tab's main frame. Nothing while the page is changing documents.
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

// Asks about the elements of the call's locator; `reading` is one of page/readings.js. Nothing while the page is
// changing documents. Throws NotUnique, ProtectedControl, ResourceLimit, and InvalidAction for a bad selector.
[[nodiscard]] std::optional<Found> find(Call& call, Take take, std::string_view reading = "");

// The same for one element that is waited for. Throws NotFound when the time is up.
[[nodiscard]] std::optional<Found> find_one(Call& call, Take take, std::string_view reading);
[[nodiscard]] std::optional<Element> find_element(Call& call, Take take);

}  // namespace browser_agent::code_mode
