// Pictures of the page: encoded as they travel, or as pixels while they are drawn on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/size.h"

namespace browser_agent {

enum class PictureFormat : std::uint8_t { Jpeg, Png };

struct Picture {
    PictureFormat format = PictureFormat::Jpeg;
    Size size;
    std::string bytes;
};

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend bool operator==(Colour, Colour) = default;
};

class Bitmap {
public:
    explicit Bitmap(Size size) : size_(size), pixels_(static_cast<std::size_t>(size.width) * size.height) {}

    // Throws BrowserUnavailable if the bytes are no picture: they always come from the browser.
    [[nodiscard]] static Bitmap decode(const Picture& picture);
    [[nodiscard]] Picture encode(PictureFormat format) const;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Colour at(int x, int y) const { return pixels_[offset(x, y)]; }
    // Row by row.
    [[nodiscard]] const std::vector<Colour>& pixels() const { return pixels_; }

    // Paints the part of the rectangle that lies inside the bitmap.
    void fill(int left, int top, Size size, Colour colour);
    // Mixes the colour into a pixel, if that lies inside the bitmap. `opacity` runs from 0 to 1.
    void blend(int x, int y, Colour colour, double opacity);
    [[nodiscard]] Bitmap resized(Size size) const;

private:
    [[nodiscard]] std::size_t offset(int x, int y) const { return static_cast<std::size_t>(y) * size_.width + x; }

    Size size_;
    std::vector<Colour> pixels_;
};

inline constexpr int jpeg_quality = 75;

}  // namespace browser_agent
