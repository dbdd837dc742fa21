#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>
#include <string>

#include "tests/base/failure.h"
#include "tests/support/browsing.h"
#include "tests/support/program.h"
#include "tests/vision/video/film.h"
#include "vision/video/encoder.h"
#include "vision/video/webm_file.h"

namespace browser_agent::testing {
namespace {

constexpr int seconds = 40;

// Each second has a colour of its own.
Colour colour_at(int second) {
    const auto level = static_cast<std::uint8_t>(second * 6);
    return {level, static_cast<std::uint8_t>(255 - level), 90};
}

// Chromium converts blue roughly.
bool is_close(Colour one, Colour other) {
    return std::abs(one.red - other.red) <= 4 && std::abs(one.green - other.green) <= 4 &&
           std::abs(one.blue - other.blue) <= 8;
}

void write_video(const fs::path& path, Size size, bool finishes) {
    WebmFile file(path, size);
    Encoder encoder(size);
    Bitmap bitmap(size);
    for (int second = 0; second < seconds; ++second) {
        bitmap.fill(0, 0, size, colour_at(second));
        file.add(encoder.encode(bitmap, second * 1s, 1s));
    }
    if (finishes) file.finish();
}

}  // namespace

TEST_CASE("ffmpeg reads the size, times and colours of a video, finished or not") {
    const ScratchDirectory folder(fs::temp_directory_path());
    for (const bool finishes : {true, false}) {
        const Size size = finishes ? Size{333, 321} : Size{320, 320};
        const fs::path path = folder.path() / fmt::format("{}.webm", finishes);
        write_video(path, size, finishes);
        const Film film(path);
        CHECK(film.complaints == "");
        CHECK(film.size == size);
        CHECK(film.duration == seconds);
        for (int second = 0; second < seconds; ++second) {
            for (const int corner : {0, 318})
                CHECK(is_close(film.at(second + 0.5).at(corner, corner), colour_at(second)));
        }
        CHECK_FAILS(WebmFile(path, size), "File exists");
    }
}

TEST_CASE_FIXTURE(Browsing, "a browser seeks back and forth in a video, finished or not") {
    options.allow_evaluate = true;
    for (const bool finishes : {true, false}) {
        const fs::path path = folder.path() / fmt::format("{}.webm", finishes);
        write_video(path, {320, 320}, finishes);
        open("<video src='data:video/webm;base64," + to_base64(read_file(path)) + R"js('></video><script>
          const video = $("video");
          async function colourAt(second) {
            if (video.readyState < 2) await new Promise((resolve) => (video.onloadeddata = resolve));
            video.currentTime = second + 0.5;
            await new Promise((resolve) => (video.onseeked = resolve));
            const canvas = new OffscreenCanvas(1, 1).getContext("2d");
            canvas.drawImage(video, 0, 0);
            return `<${[video.duration, ...canvas.getImageData(0, 0, 1, 1).data]}>`;
          }</script>)js");
        const auto shows_second = [&](int second) {
            const Outcome outcome = act({{"action", "evaluate"}, {"code", fmt::format("colourAt({})", second)}});
            REQUIRE_MESSAGE(!outcome.error, outcome_text(outcome));
            const auto numbers = split(output_text(outcome).substr(output_text(outcome).find('<')), "<,>");
            const auto level = [&](int at) { return static_cast<std::uint8_t>(std::stoi(numbers.at(at))); };
            return level(0) == seconds && is_close({level(1), level(2), level(3)}, colour_at(second));
        };
        // "seeked" can come while the frame from before is still shown.
        for (const int second : {33, 7, 39}) CHECK_MESSAGE(eventually([&] { return shows_second(second); }), second);
    }
}

}  // namespace browser_agent::testing
