#include "vision/video/text_renderer.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "tests/config/dice.h"

namespace browser_agent::testing {
namespace {

constexpr int line_height = 30;

struct Rendering {
    [[nodiscard]] RenderedText line(std::string_view text) const { return renderer.render(text, 2000, 1); }

    TextRenderer renderer = TextRenderer::of_system(22, line_height).value();
};

}  // namespace

TEST_CASE_FIXTURE(Rendering, "caption text joins Arabic letters, and runs each script in its own direction") {
    // Three of the letter beh, against its initial, medial and final forms.
    CHECK(line("\u0628\u0628\u0628").pixels == line("\uFE91\uFE92\uFE90").pixels);
    CHECK(line("\u0628\u0628\u0628").pixels != line("\uFE8F\uFE8F\uFE8F").pixels);
    // Alef and bet, against the two in the other order with a left-to-right mark between.
    CHECK(line("a \u05D0\u05D1 z").pixels == line("a \u05D1\u200E\u05D0 z").pixels);
    CHECK(line("a \u05D0\u05D1 z").pixels != line("a \u05D1\u05D0 z").pixels);
}

TEST_CASE_FIXTURE(Rendering, "caption text is never markup, and may be any bytes") {
    CHECK(line("<b>x</b>").size.width > 5 * line("x").size.width);
    CHECK(line("&amp;").size.width > 3 * line("&").size.width);
    CHECK(line("a\xFFz").pixels == line("a\uFFFDz").pixels);
    CHECK(line("").size.width == 0);
}

TEST_CASE_FIXTURE(Rendering, "caption text breaks between words, and is drawn in white where it is put") {
    const RenderedText text = renderer.render("Add two lanterns", line("Add two lant").size.width, 2);
    CHECK(text.size.height == 2 * line_height);
    CHECK(text.size.width == std::max(line("Add two").size.width, line("lanterns").size.width));

    Bitmap bitmap({200, 200});
    text.draw(bitmap, 50, 100);
    const auto middle = bitmap.pixels().begin() + std::ssize(bitmap.pixels()) / 2;
    CHECK(std::count(bitmap.pixels().begin(), middle, Colour{}) == 200 * 100);
    CHECK(std::count(middle, bitmap.pixels().end(), Colour{255, 255, 255}) > 100);
}

TEST_CASE_FIXTURE(Rendering, "caption text fits its box, and has an ellipsis if it cannot be whole") {
    const RenderedText cut = renderer.render("HHHHHHHH", line("HHHHH").size.width + 1, 1);
    CHECK(cut.size.height == line_height);
    CHECK(cut.size.width > line("HHH").size.width);
    for (const char* start : {"HHHH", "HHHHH"}) CHECK(cut.pixels != line(start).pixels);

    Dice dice(3);
    for (int round = 0; round < 300; ++round) {
        const std::string text = dice.text("iiWm.é語Ж😀بאकि\u0301\u2028\n  ", 0, 80);
        const auto width = static_cast<int>(60 + dice.below(400));
        INFO(text, " in ", width);
        const RenderedText rendered = renderer.render(text, width, 2);
        REQUIRE(rendered.size.height <= 2 * line_height);
        REQUIRE(rendered.size.width <= width);
    }
}

}  // namespace browser_agent::testing
