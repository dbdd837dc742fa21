// The script that reads and works a document (vision/page/main.js), and what it needs from the browser to see all of
// it.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cdp/geometry.h"
#include "cdp/world.h"

namespace browser_agent {

// Each frame that is read takes a script of its own, and some tens of milliseconds.
inline constexpr int most_frames_in_view = 40;

[[nodiscard]] World page_world(const std::shared_ptr<Page>& tab, const Frame& frame, const Progress& progress);

// Runs `visit` in each of the tab's documents, parents first, until it returns true.
// A frame that goes away or does not answer is passed over.
void for_each_document(const std::shared_ptr<Page>& tab, const Progress& progress,
                       const std::function<bool(const World&)>& visit);

// As the page script takes a rectangle.
[[nodiscard]] Json page_box(const FrameRect& rect);

// Has the page script walk what is in `visible`, closed shadow roots included, for its next call to use.
// Returns the NodeIds of the elements that it asked about.
Json survey(const World& world, const FrameRect& visible, const Progress& progress);
// Shows the page script the closed shadow roots of the whole document, or of what is in `visible`.
void reveal_closed_roots(const World& world, const Progress& progress);
void reveal_closed_roots(const World& world, const FrameRect& visible, const Progress& progress);
// The same, more quickly, for the custom and the empty elements in view.
void reveal_likely_closed_roots(const World& world, const Progress& progress);
// The same for the elements that the function `hosts` returns. Returns whether any root was new.
bool reveal_closed_roots_of(const World& world, std::string_view hosts, const Progress& progress);

// Page scripts write our own marks (cell borders, bullets, heading levels) as invisible characters, so that a secret
// which they part is still found. This draws them.
[[nodiscard]] std::string with_marks_drawn(std::string_view text);

}  // namespace browser_agent
