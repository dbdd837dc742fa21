#include "vision/screenshot.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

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

}  // namespace

std::optional<Picture> capture(Tab& tab, PictureFormat format, const Progress& progress) {
    Json request{{"format", "png"}, {"optimizeForSpeed", true}};
    if (format == PictureFormat::Jpeg) request.update({{"format", "jpeg"}, {"quality", jpeg_quality}});
    // A navigation that commits during the capture fails it, and the next document will do.
    for (int attempt = 0; attempt < 2 && tab.with_state([](const TabState& state) { return state.can_answer(); });
         ++attempt) {
        try {
            const Json answer = tab.call("Page.captureScreenshot", request, progress);
            if (auto bytes = from_base64(answer.at("data").get_ref<const std::string&>())) {
                Picture picture{format, tab.viewport(), std::move(*bytes)};
                // It comes in device pixels, and points and masks are in CSS pixels.
                return tab.scale() == 1 ? picture : Bitmap::decode(picture).resized(tab.viewport()).encode(format);
            }
        } catch (const Error& error) {
            if (error.ends_run()) throw;
            if (error.code() == Code::Timeout) break;
        }
    }
    return std::nullopt;
}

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

}  // namespace browser_agent
