// An element of a page, reached through the page script.
#pragma once

#include <optional>

#include "vision/page_script.h"

namespace browser_agent {

struct Element {
    World world;
    int handle = 0;

    // Calls one of main.js's functions on elements. Throws StaleElement if the element is gone.
    Json call(std::string_view function, World::Arguments arguments, const Progress& progress) const;
    // For reading back after input: nothing if the element is gone or the page cannot answer.
    [[nodiscard]] std::optional<Json> try_call(std::string_view function, World::Arguments arguments,
                                               const Progress& progress) const;

    // The frame that this element holds, if it is an iframe.
    [[nodiscard]] std::optional<Frame> content_frame(const Progress& progress) const;
};

// 'button "Sign in"', from a page script's role and name.
[[nodiscard]] std::string summary_of(const Json& described);

}  // namespace browser_agent
