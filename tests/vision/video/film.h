// A video as ffmpeg reads it, which shares no code with its writer.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/os/files.h"
#include "cdp/geometry.h"
#include "vision/picture.h"

namespace browser_agent::testing {

using Hue = std::function<bool(Colour)>;

[[nodiscard]] bool is_red(Colour colour);
[[nodiscard]] bool is_green(Colour colour);
[[nodiscard]] bool is_dark(Colour colour);

struct Still {
    double seconds = 0;
    Size size;
    std::string pixels;

    // Both look at every other row and column.
    [[nodiscard]] Colour at(int x, int y) const;
    [[nodiscard]] int count(const Hue& hue, const ViewRect& area = {0, 0, 1e4, 1e4}) const;
};

struct Film {
    // Has no frames if there is no such file, or if it holds none yet.
    explicit Film(const fs::path& file);

    // The frame that a player shows at that time.
    [[nodiscard]] const Still& at(double seconds) const;
    // The most pixels of the hue in any frame.
    [[nodiscard]] int most(const Hue& hue, const ViewRect& area = {0, 0, 1e4, 1e4}) const;

    Size size;
    double duration = 0;
    std::vector<Still> frames;
    std::string complaints;
};

// The video.json of the only run in the folder, or null if there is none yet.
[[nodiscard]] Json video_index(const fs::path& runs);
// What has been written so far of that run's video.
[[nodiscard]] Film film_so_far(const fs::path& runs);
// Whether that comes to meet the condition.
[[nodiscard]] bool film_comes_to(const fs::path& runs, const std::function<bool(const Film&)>& condition);

}  // namespace browser_agent::testing
