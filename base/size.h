// A width and height in whole pixels.
#pragma once

namespace browser_agent {

struct Size {
    int width = 0;
    int height = 0;

    friend bool operator==(Size, Size) = default;
};

}  // namespace browser_agent
