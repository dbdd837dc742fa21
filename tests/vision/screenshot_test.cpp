#include "vision/capture/screenshot.h"

#include <doctest/doctest.h>

#include "base/error.h"
#include "tests/support/browsing.h"
#include "vision/capture/annotations.h"

namespace browser_agent::testing {
namespace {

constexpr Colour black{0, 0, 0};
constexpr Colour white{255, 255, 255};

Observation with_control(const ViewRect& box) {
    return {.in_view = {{.kind = Line::Kind::Control, .index = 18, .point = ViewPoint{}, .box = box}}};
}

int count_of(const Bitmap& bitmap, Colour colour) {
    int count = 0;
    for (int y = 0; y < bitmap.size().height; ++y) {
        for (int x = 0; x < bitmap.size().width; ++x) count += bitmap.at(x, y) == colour ? 1 : 0;
    }
    return count;
}

}  // namespace

TEST_CASE_FIXTURE(Browsing, "a screenshot shows the scrolled view in CSS pixels") {
    open(
        "<body style='margin:0'><p style='margin:1000px 0;height:50px;background:red'><script>scroll(0, 900)</script>");
    const Bitmap bitmap = Bitmap::decode(driver().screenshot(PictureFormat::Png, progress).value_or(Picture{}));
    CHECK(bitmap.size().width == 1280);
    CHECK(bitmap.size().height == 720);
    CHECK(bitmap.at(600, 99) == white);
    CHECK(bitmap.at(600, 100) == Colour{255, 0, 0});
}

TEST_CASE("a close-up is four times as large, and its grid counts in the reader's points, even in a corner") {
    Bitmap view({800, 400});
    view.fill(0, 0, view.size(), white);
    // It begins at the point (980,960) of a reader who counts in thousandths.
    view.fill(784, 384, {6, 6}, black);
    const Bitmap part =
        Bitmap::decode(close_up(view.encode(PictureFormat::Png), 1000, 1000, {1000, 1000}, PictureFormat::Png));
    REQUIRE(part.size() == view.size());
    const int left = 50 + (784 - 613) * 4;
    const int top = 18 + (384 - 305) * 4;
    CHECK(part.at(left + 3, top + 3) == black);
    CHECK(part.at(left + 20, top + 20) == black);
    CHECK(part.at(left + 28, top + 12) == white);
    CHECK(part.at(left - 4, top - 4) == white);
    CHECK(part.at(left, top - 4) != white);
    CHECK(part.at(left - 4, top) != white);
}

TEST_CASE("a numbered box outlines its control and leaves the inside alone") {
    Bitmap bitmap({200, 100});
    draw_indices(bitmap, with_control({60, 30, 160, 70}));
    CHECK(bitmap.at(100, 30) != black);
    CHECK(bitmap.at(159, 50) != black);
    CHECK(bitmap.at(100, 50) == black);
    CHECK(bitmap.at(161, 50) == black);
}

TEST_CASE("the number of a control at the picture's edge is drawn whole") {
    const auto digit_dots = [](const ViewRect& box) {
        Bitmap bitmap({200, 100});
        draw_indices(bitmap, with_control(box));
        return count_of(bitmap, white);
    };
    const int whole = digit_dots({60, 30, 160, 70});
    CHECK(whole > 0);
    CHECK(digit_dots({-50, -50, 20, 20}) == whole);
    CHECK(digit_dots({150, 95, 900, 900}) == whole);
}

TEST_CASE("a picture survives encoding and shrinking, and a damaged one is an error") {
    Bitmap bitmap({4, 2});
    bitmap.fill(1, 0, {9, 9}, white);
    CHECK(count_of(Bitmap::decode(bitmap.encode(PictureFormat::Png)), white) == 6);
    CHECK(Bitmap::decode(bitmap.encode(PictureFormat::Jpeg)).size().width == 4);
    CHECK(bitmap.resized({2, 1}).at(0, 0) == Colour{127, 127, 127});
    for (const PictureFormat format : {PictureFormat::Png, PictureFormat::Jpeg}) {
        CHECK_THROWS_AS((void)Bitmap::decode({format, {4, 2}, "not a picture"}), Error);
    }
}

}  // namespace browser_agent::testing
