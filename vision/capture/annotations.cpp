#include "vision/capture/annotations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace browser_agent {
namespace {

constexpr std::array<Colour, 6> palette{
    {{200, 30, 30}, {20, 90, 200}, {10, 120, 60}, {150, 40, 170}, {170, 90, 0}, {0, 110, 130}}};
constexpr Colour white{255, 255, 255};

// Seven rows of five dots for each digit.
constexpr std::array<std::array<std::uint8_t, 7>, 10> digit_rows{{{14, 17, 17, 17, 17, 17, 14},
                                                                  {4, 12, 4, 4, 4, 4, 14},
                                                                  {14, 17, 1, 2, 4, 8, 31},
                                                                  {30, 1, 1, 14, 1, 1, 30},
                                                                  {2, 6, 10, 18, 31, 2, 2},
                                                                  {31, 16, 30, 1, 1, 17, 14},
                                                                  {6, 8, 16, 30, 17, 17, 14},
                                                                  {31, 1, 2, 4, 8, 8, 8},
                                                                  {14, 17, 17, 14, 17, 17, 14},
                                                                  {14, 17, 17, 15, 1, 2, 12}}};
constexpr int dot = 2;
constexpr int digit_advance = 6 * dot;
constexpr int label_height = 9 * dot;

void draw_label(Bitmap& bitmap, int left, int top, const std::string& digits, Colour colour) {
    bitmap.fill(left, top, {static_cast<int>(digits.size()) * digit_advance + dot, label_height}, colour);
    for (const char digit : digits) {
        for (int row = 0; row < 7; ++row) {
            for (int column = 0; column < 5; ++column) {
                if ((digit_rows.at(digit - '0').at(row) & (16 >> column)) == 0) continue;
                bitmap.fill(left + (column + 1) * dot, top + (row + 1) * dot, {dot, dot}, white);
            }
        }
        left += digit_advance;
    }
}

constexpr int magnification = 4;
constexpr int points_between_marks = 20;
constexpr int ruler_width = 4 * digit_advance + dot;
constexpr Colour ruler_colour{40, 40, 40};
constexpr Colour grid_colour{0, 150, 255};
constexpr double grid_opacity = 0.3;

// One direction of a close-up, which shows the view from `first` on, after the ruler.
struct Axis {
    int ruler = 0;
    int length = 0;
    double pixels_per_point = 1;
    int first = 0;

    // The pixel of the view that is shown there, with the way to the next as its fraction.
    [[nodiscard]] double source_of(int position) const {
        return std::clamp(first + (position - ruler + 0.5) / magnification - 0.5, 0.0, length - 1.0);
    }
    [[nodiscard]] int position_of(int point) const {
        return ruler + static_cast<int>(std::lround((point * pixels_per_point - first) * magnification));
    }
};

Axis axis_around(double point, int points, int length, int ruler) {
    const double scale = static_cast<double>(length) / points;
    const int shown = (length - ruler) / magnification;
    return {ruler, length, scale, std::clamp(static_cast<int>(point * scale) - shown / 2, 0, length - shown)};
}

Colour mixed(Colour from, Colour to, double share) {
    const auto mix = [share](int start, int end) { return static_cast<std::uint8_t>(start + (end - start) * share); };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Colour colour_between_pixels(const Bitmap& bitmap, double x, double y) {
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const int right = std::min(left + 1, bitmap.size().width - 1);
    const auto in_row = [&](int row) { return mixed(bitmap.at(left, row), bitmap.at(right, row), x - left); };
    return mixed(in_row(top), in_row(std::min(top + 1, bitmap.size().height - 1)), y - top);
}

void draw_rulers(Bitmap& bitmap, const Axis& across, const Axis& down) {
    for (int point = 0; across.position_of(point) < across.length; point += points_between_marks) {
        const int x = across.position_of(point);
        if (x < across.ruler) continue;
        for (int y = down.ruler; y < down.length; ++y) bitmap.blend(x, y, grid_colour, grid_opacity);
        const std::string digits = std::to_string(point);
        draw_label(bitmap, x - static_cast<int>(digits.size()) * digit_advance / 2, 0, digits, ruler_colour);
    }
    for (int point = 0; down.position_of(point) < down.length; point += points_between_marks) {
        const int y = down.position_of(point);
        if (y < down.ruler) continue;
        for (int x = across.ruler; x < across.length; ++x) bitmap.blend(x, y, grid_colour, grid_opacity);
        draw_label(bitmap, 0, y - label_height / 2, std::to_string(point), ruler_colour);
    }
}

}  // namespace

void draw_indices(Bitmap& bitmap, const Observation& observation) {
    const auto inside = [](double position, int length) {
        return static_cast<int>(std::clamp<double>(position, 0, length));
    };
    for (const Line* control : observation.controls()) {
        if (!control->point) continue;
        const Colour colour = palette.at(control->index % palette.size());
        const int left = inside(control->box.left, bitmap.size().width);
        const int top = inside(control->box.top, bitmap.size().height);
        const int width = inside(control->box.right, bitmap.size().width) - left;
        const int height = inside(control->box.bottom, bitmap.size().height) - top;
        for (const int x : {left, left + width - dot}) bitmap.fill(x, top, {dot, height}, colour);
        for (const int y : {top, top + height - dot}) bitmap.fill(left, y, {width, dot}, colour);
        // Beside the control where there is room, so that it hides none of its text.
        const std::string digits = std::to_string(control->index);
        const int label_left = left - static_cast<int>(digits.size()) * digit_advance - dot;
        const bool is_beside = label_left >= 0;
        const int label_top =
            inside(is_beside ? top : top - label_height, std::max(0, bitmap.size().height - label_height));
        draw_label(bitmap, is_beside ? label_left : left, label_top, digits, colour);
    }
}

Picture close_up(const Picture& view, double x, double y, Size points, PictureFormat format) {
    const Bitmap whole = Bitmap::decode(view);
    const Size size = whole.size();
    const Axis across = axis_around(x, points.width, size.width, ruler_width);
    const Axis down = axis_around(y, points.height, size.height, label_height);
    Bitmap part(size);
    part.fill(0, 0, size, ruler_colour);
    for (int row = down.ruler; row < size.height; ++row) {
        for (int column = across.ruler; column < size.width; ++column)
            part.fill(column, row, {1, 1}, colour_between_pixels(whole, across.source_of(column), down.source_of(row)));
    }
    draw_rulers(part, across, down);
    return part.encode(format);
}

}  // namespace browser_agent
