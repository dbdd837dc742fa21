// An element of a page, and the page script (vision/page/main.js) through which it is reached.
#pragma once

#include <optional>

#include "cdp/geometry.h"
#include "cdp/world.h"

namespace browser_agent {

[[nodiscard]] World page_world(const std::shared_ptr<Tab>& tab, const Frame& frame, const Progress& progress);

// Runs `visit` in each of the tab's documents, parents first, until it returns true.
// A frame that goes away or does not answer is passed over.
void for_each_document(const std::shared_ptr<Tab>& tab, const Progress& progress,
                       const std::function<bool(const World&)>& visit);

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

// Has the page script walk what is in `visible`, closed shadow roots included, for its next call to use.
// Returns the protocol's ids of the elements that it asked about.
Json survey(const World& world, const FrameRect& visible, const Progress& progress);
// Shows the page script the closed shadow roots of the whole document.
void reveal_closed_roots(const World& world, const Progress& progress);

// Page scripts write our own marks (cell borders, bullets, heading levels) as invisible characters, so that a secret
// which they part is still found. This draws them.
[[nodiscard]] std::string with_marks_drawn(std::string_view text);

}  // namespace browser_agent
