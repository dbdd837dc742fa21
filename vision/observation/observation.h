// What is on the screen at one moment, as data. observation_text.h turns it into what a model reads.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/size.h"
#include "cdp/geometry.h"
#include "cdp/page.h"
#include "vision/observation/under_way.h"

namespace browser_agent {

struct Line {
    enum class Kind : std::uint8_t { Text, Control, DialogStart, DialogEnd, FrameStart, FrameEnd };

    Kind kind = Kind::Text;
    std::string text;     // The page's words: the text, or the name of a control, dialog or frame.
    Json states;          // In order. True stands for a bare word, and strings are the page's.
    bool is_new = false;  // It was not in the observation before, and most of the rest was.

    // Of a control only.
    int index = 0;
    std::string role;
    std::optional<ViewPoint> point;  // Nothing if it is out of view.
    ViewRect box;
    std::string owner;       // The words of its row or section, if others have its name.
    bool is_in_row = false;  // The text line before it is the table's row that it stands in.
};

struct TabSummary {
    int number = 0;
    std::string title;
    std::string url;
    bool is_current = false;
};

struct Observation {
    int tab = 0;
    int document = 0;  // As in Frame.
    Size viewport;
    std::string url;
    std::string title;
    std::vector<TabSummary> tabs;  // Empty unless there are several.
    std::optional<Dialog> dialog;
    std::string problem;  // Why the page is not what was asked for, or cannot be read.
    UnderWay under_way;

    Json remaining_scroll;  // In pixels: above, below, left, right.
    std::vector<Line> in_view;
    std::vector<Line> offscreen;  // All that is out of view, or else the nearest controls.
    bool leaves_out = false;      // The latter.
    int covered_controls = 0;
    bool has_covered_text = false;
    Json cover;  // The role and name of what covers them.

    bool is_mostly_pictorial = false;
    std::int64_t look = 0;      // A hash of how the page has styled what is in view.
    bool is_unchanged = false;  // Its text and controls, since the observation before.
    bool is_restyled = false;   // Likewise.
    // Something happened since then that only a picture shows: the look or a slider changed, and no word did.
    bool changed_only_in_looks = false;

    // Null if no control has this index.
    [[nodiscard]] const Line* control(int index) const;
    [[nodiscard]] std::vector<const Line*> controls() const;
};

// What the page says, a line at a time, without what changes when nothing happened: indices and the focus.
[[nodiscard]] std::string gist_of(const Line& line);
[[nodiscard]] std::vector<std::string> gist_of(const Observation& observation);

}  // namespace browser_agent
